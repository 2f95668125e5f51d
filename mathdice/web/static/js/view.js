/** Showing a new view of the game, as the server drew it. */

import { all, one } from "./dom.js";
import { draft, setSum, sumField } from "./keypad.js";
import { copyAttributes, morph, parse } from "./morph.js";
import { counterPlaces, hop, tumble } from "./motion.js";

export const game = /** @type {HTMLElement} */ (document.getElementById("game"));

let jobs = 0;

/**
 * Keep the game marked as busy until the work is done.
 * @param {Promise<unknown>} work
 */
export async function busyWith(work) {
  jobs += 1;
  markBusy();
  try {
    await work;
  } finally {
    jobs -= 1;
    markBusy();
  }
}

export function isBusy() {
  return jobs > 0;
}

export function heldStill() {
  return Boolean(one("[data-hold-still]", HTMLInputElement)?.checked);
}

function markBusy() {
  game.setAttribute("aria-busy", String(isBusy()));
  for (const button of all("[name=do], [name=keypad], #again", HTMLButtonElement, game)) {
    button.setAttribute("aria-disabled", String(isBusy()));
  }
}

/**
 * @param {string} html
 * @param {string} [sent] a sum that has now been dealt with, and so leaves the field
 */
export function show(html, sent) {
  const fresh = parse(html);
  if (!(fresh instanceof HTMLElement) || fresh.id !== "game") return location.reload();
  const { prompt, roster, throws, version } = game.dataset;
  let typed = sumField()?.value ?? draft();
  if (sent && typed.startsWith(sent)) typed = typed.slice(sent.length).replace(/^[\s+−×÷]+/, "");
  const older = Number(fresh.dataset.version) < Number(version) || Number(fresh.dataset.roster) < Number(roster);
  if (older) return setSum(typed);
  const [places, couldType] = [counterPlaces(), Boolean(sumField())];
  const hadFocus = game.contains(document.activeElement);
  // The bar and keypad come only when they differ. If they were left out all the same, they are asked for next.
  if (!fresh.querySelector("#keypad")) fresh.dataset.frame = game.dataset.frame;
  copyAttributes(game, fresh);
  for (const part of [...fresh.children]) morph(document.getElementById(part.id) ?? part, part);
  setSum(game.dataset.prompt === prompt ? typed : "");
  // Focus moves only when what held it has gone, or nothing held it and the child's go has come.
  const lost = !game.contains(document.activeElement) && !document.querySelector("dialog[open]");
  if (lost && (hadFocus || !couldType)) focusNext();
  const rolled = game.dataset.throws !== throws;
  busyWith(Promise.all([hop(places), rolled && tumble("#dice .die")]));
  game.dispatchEvent(new Event("shown"));
}

export function focusNext() {
  one("#sum, #roll, #cheer", HTMLElement)?.focus({ preventScroll: true });
}

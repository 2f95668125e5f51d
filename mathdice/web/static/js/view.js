/** Showing a new view of the game, as the server drew it. */

import { all, one } from "./dom.js";
import { setSum, sumField } from "./keypad.js";
import { morph, parse } from "./morph.js";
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

function markBusy() {
  game.setAttribute("aria-busy", String(isBusy()));
  for (const button of all("[name=do], #again", HTMLButtonElement, game)) {
    button.setAttribute("aria-disabled", String(isBusy()));
  }
}

/**
 * @param {string} html
 * @param {string} [sent] a sum that has now been dealt with, and so leaves the field
 */
export function show(html, sent = "") {
  const fresh = parse(html);
  if (!(fresh instanceof HTMLElement) || fresh.id !== "game") return location.reload();
  if (Number(fresh.dataset.version) < Number(game.dataset.version)) return;
  const { moment, throws } = game.dataset;
  const [places, typed, said] = [counterPlaces(), sumField()?.value ?? "", sayings()];
  const hadFocus = game.contains(document.activeElement);
  morph(game, fresh);
  const rest = typed.startsWith(sent) ? typed.slice(sent.length).replace(sent && /^[\s+]+/, "") : typed;
  setSum(sent || game.dataset.moment === moment ? rest : "");
  if (hadFocus && !game.contains(document.activeElement)) focusNext();
  const rolled = game.dataset.throws !== throws;
  announce(said, rolled, Boolean(sent));
  busyWith(Promise.all([hop(places), rolled && tumble("#dice .die")]));
}

export function focusNext() {
  one("#sum, #roll, #again", HTMLElement)?.focus({ preventScroll: true });
}

function sayings() {
  return all("[data-say]", HTMLElement, game).map((element) => {
    const copy = /** @type {HTMLElement} */ (element.cloneNode(true));
    for (const icon of copy.querySelectorAll("[aria-hidden]")) icon.remove();
    return (copy.textContent ?? "").replace(/\s+/g, " ").trim();
  });
}

/**
 * Tell a screen reader what is new, once.
 * @param {string[]} before
 * @param {boolean} rolled
 * @param {boolean} answered whether a sum was just checked, which deserves a reply even if it is the same
 */
function announce(before, rolled, answered) {
  const dice = rolled ? [`${one("#dice", HTMLElement)?.getAttribute("aria-label")}.`] : [];
  const news = [...dice, ...sayings().filter((text) => text && (rolled || !before.includes(text)))];
  const announcer = one("#announcer", HTMLElement);
  if (announcer && (news.length || answered)) announcer.textContent = (news.length ? news : sayings()).join(" ");
}

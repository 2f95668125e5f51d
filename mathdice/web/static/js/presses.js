/** Sending the game's forms without leaving the page. */

import { one, pause } from "./dom.js";
import { pressKey, setSum, sumField } from "./keypad.js";
import { busyWith, focusNext, game, isBusy, show } from "./view.js";

// The second half of a double tap must not land on the next child's buttons.
const DOUBLE_TAP_MS = 350;
const PATIENCE_MS = 8000;

/**
 * @param {HTMLFormElement} form
 * @param {FormData} fields
 * @returns {Promise<Response | undefined>} nothing if the server could not be reached or could not save
 */
export async function post(form, fields) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), PATIENCE_MS);
  const options = { method: "POST", body: fields, headers: { "X-Fragment": "1" }, signal: giveUp.signal };
  const response = await fetch(form.action, options).catch(() => undefined);
  clearTimeout(timer);
  const failed = !response || response.status >= 500;
  one("#trouble", HTMLElement)?.toggleAttribute("hidden", !failed);
  return failed ? undefined : response;
}

/**
 * @param {HTMLFormElement} form
 * @param {string} deed
 */
async function send(form, deed) {
  const fields = new FormData(form);
  fields.set("do", deed);
  const sent = deed === "check" ? (sumField()?.value ?? "") : "";
  const response = await post(form, fields);
  if (!response) return;
  if (!response.ok) return location.reload();
  show(await response.text(), sent);
  if (deed === "roll") setSum("");
  if (document.activeElement === document.body) focusNext();
}

/** @param {SubmitEvent} event */
async function onSubmit(event) {
  const [form, button] = [event.target, event.submitter];
  if (!(form instanceof HTMLFormElement) || !form.matches("#move, #hint-form")) return;
  event.preventDefault();
  if (button instanceof HTMLButtonElement && button.name === "keypad") return pressKey(button.value);
  const deed = button instanceof HTMLButtonElement ? button.value : "check";
  if (isBusy()) {
    // A quick child may check a sum while the dice still tumble. Any other press now is a double tap.
    const [moment, typed] = [game.dataset.moment, sumField()?.value];
    if (deed !== "check" || !typed) return;
    while (isBusy()) await pause(30);
    if (game.dataset.moment !== moment || sumField()?.value !== typed) return;
  }
  await busyWith(Promise.all([send(form, deed), pause(DOUBLE_TAP_MS)]));
}

export function startPresses() {
  game.addEventListener("submit", onSubmit);
}

/** Typing a sum, on the page's keypad or a keyboard. */

import { all, one } from "./dom.js";
import { draft, keepDraft } from "./draft.js";

export function sumField() {
  return one("#sum", HTMLInputElement);
}

/** @param {string} text */
export function setSum(text) {
  const field = sumField();
  if (field && field.value !== text) field.value = text;
  if (field) keepDraft(text);
  lightDice();
}

/**
 * 5 then 4 gives "5 + 4", never "54". MoveForm.after_keypad does the same without JavaScript.
 * @param {string} key
 */
export function pressKey(key) {
  let text = (sumField()?.value ?? "").trimEnd();
  if (key === "back") text = text.slice(0, -1).replace(/\s*\+?\s*$/, "");
  else text = `${text}${text && !text.endsWith("+") ? " +" : ""} ${key === "+" ? "" : key}`.trimStart();
  onTyped(text);
}

/** @param {string} text */
function onTyped(text) {
  setSum(text);
  sumField()?.dispatchEvent(new Event("typed", { bubbles: true }));
}

/** Light one unspent die for each number typed. */
function lightDice() {
  const sides = (sumField()?.value ?? "").split("=").map((side) => [...(side.match(/\d+/g) ?? [])]);
  const typed = sides.reduce((longest, side) => (side.length > longest.length ? side : longest));
  for (const die of all("#dice .die:not(.spent)", SVGElement)) {
    const place = typed.indexOf(die.dataset.face ?? "");
    die.classList.toggle("typed", place >= 0);
    if (place >= 0) typed.splice(place, 1);
  }
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  // A held Enter must not run on into the next child's turn.
  if (event.key === "Enter" && event.repeat) return event.preventDefault();
  if (/^([\p{Nd}+=]|Backspace)$/u.test(event.key)) sumField()?.focus({ preventScroll: true });
  if (event.key === "Enter" && event.target === document.body) {
    event.preventDefault();
    one("#move .go", HTMLButtonElement)?.click();
  }
}

/** @param {MouseEvent} event */
function keepFocus(event) {
  // Otherwise Enter would press the last key that was clicked, instead of checking.
  if (event.target instanceof Element && event.target.closest(".keypad, .hints form")) event.preventDefault();
}

export function startKeypad() {
  document.addEventListener("keydown", onKey);
  document.addEventListener("mousedown", keepFocus);
  document.addEventListener("input", () => onTyped(sumField()?.value ?? ""));
  setSum(sumField()?.value || draft());
}

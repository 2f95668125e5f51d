/** The guided throws: a finger points at the next key to press, so that no reading is needed. */

import { all, one } from "./dom.js";
import { startKeypad, sumField } from "./keypad.js";
import { tumble } from "./motion.js";
import { startPresses } from "./presses.js";
import { startTelling } from "./telling.js";
import { game } from "./view.js";

function nextKey() {
  const guide = one("#guide", HTMLElement);
  if (!guide) return "#roll";
  const left = guide.dataset.keys?.split(" ").filter(Boolean) ?? [];
  if (!left.length) return ".no-way";
  for (const typed of sumField()?.value.match(/\d+/g) ?? []) {
    if (!left.includes(typed)) return ".keypad .back";
    left.splice(left.indexOf(typed), 1);
  }
  return left.length ? `.keypad [value="${left[0]}"]` : ".keypad .check";
}

function point() {
  for (const key of all(".pointed", HTMLElement)) key.classList.remove("pointed");
  one(nextKey(), HTMLElement)?.classList.add("pointed");
}

/** So that a reload comes back to this throw. */
function noteThrow() {
  const address = new URL(location.href);
  address.searchParams.set("throw", game.dataset.throws ?? "");
  history.replaceState(null, "", address);
}

startKeypad();
startPresses();
startTelling();
game.addEventListener("shown", point);
game.addEventListener("shown", noteThrow);
game.addEventListener("typed", point);
point();
noteThrow();
tumble("#dice .die");

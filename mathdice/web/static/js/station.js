/** A paired tablet that is left alone goes back to the animals. */

import { one } from "./dom.js";

const next = one("#next-child", HTMLFormElement);
let touched = Date.now(); // the wall clock, as timers stop while a tablet sleeps

function handOnIfLeft() {
  if (!next || Date.now() - touched < 1000 * Number(next.dataset.idle)) return false;
  touched = Date.now();
  next.submit();
  return true;
}

/** @param {Event} event */
function touch(event) {
  if (handOnIfLeft()) event.stopImmediatePropagation();
  touched = Date.now();
}

for (const name of ["pointerdown", "keydown"]) addEventListener(name, touch, { capture: true });
document.addEventListener("visibilitychange", handOnIfLeft);
setInterval(handOnIfLeft, 1000);

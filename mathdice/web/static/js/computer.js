/**
 * A computer player moves when a page asks it to, at a pace that a child can read. So nothing on the server
 * has to remember whose turn it is, and after a restart the game simply goes on.
 */

import { one } from "./dom.js";
import { game, heldStill } from "./view.js";

const PACE_MS = 2200;

/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

function nudge() {
  if (!document.hidden && !heldStill()) one("#computer", HTMLElement)?.click();
  wait();
}

function wait() {
  clearTimeout(timer);
  if (one("#computer", HTMLElement)) timer = setTimeout(nudge, PACE_MS);
}

export function startComputer() {
  game.addEventListener("shown", wait);
  wait();
}

/**
 * A computer player moves, and a climb throws, when a page asks, at a pace that a child can read. So nothing on the
 * server has to remember whose turn it is, and after a restart the game simply goes on.
 */

import { one } from "./dom.js";
import { game, heldStill } from "./view.js";

const COMPUTER_MS = 2200;
const THROW_MS = 1400;

/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

function due() {
  return one("#computer, [data-by-itself]", HTMLElement);
}

function nudge() {
  const button = due();
  const stillTelling = button?.id === "roll" && globalThis.speechSynthesis?.speaking;
  if (!document.hidden && !heldStill() && !stillTelling) button?.click();
  wait();
}

function wait() {
  clearTimeout(timer);
  if (due()) timer = setTimeout(nudge, due()?.id === "roll" ? THROW_MS : COMPUTER_MS);
}

export function startNudging() {
  game.addEventListener("shown", wait);
  wait();
}

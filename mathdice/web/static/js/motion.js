/** Dice that tumble and counters that hop. Each function resolves when its motion has ended. */

import { all } from "./dom.js";

const still = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {Animation[]} animations */
function finished(animations) {
  return Promise.allSettled(animations.map((animation) => animation.finished));
}

/** @returns {Map<string | undefined, DOMRect>} where each seat's counter is */
export function counterPlaces() {
  return new Map(all(".counter", SVGElement).map((piece) => [piece.dataset.seat, piece.getBoundingClientRect()]));
}

/** @param {ReturnType<typeof counterPlaces>} before */
export function hop(before) {
  const hops = all(".counter", SVGElement).flatMap((piece) => {
    const from = before.get(piece.dataset.seat);
    const to = piece.getBoundingClientRect();
    if (!from || still.matches) return [];
    const [x, y] = [from.x - to.x, from.y - to.y];
    if (Math.hypot(x, y) < 2) return [];
    const peak = Math.abs(x) > to.width * 0.8 ? Math.min(y, 0) - to.height * 0.8 : y / 2;
    const path = [`translate(${x}px, ${y}px)`, `translate(${x / 2}px, ${peak}px)`, "none"];
    return piece.animate({ transform: path, easing: ["ease-out", "ease-in"] }, 400);
  });
  return finished(hops);
}

/** @param {string} selector the dice */
export function tumble(selector) {
  const dice = still.matches ? [] : all(selector, SVGElement);
  return finished(
    dice.map((die, place) => {
      const turn = place % 2 ? 1 : -1;
      const frames = [
        { transform: `translate(-70%, -70%) rotate(${turn * 400}deg) scale(0.5)`, opacity: 0, offset: 0 },
        { transform: `translate(-12%, 6%) rotate(${turn * 90}deg)`, opacity: 1, offset: 0.55 },
        { transform: `translate(-4%, -14%) rotate(${turn * 25}deg)`, offset: 0.78 },
      ];
      return die.animate(frames, { duration: 450, delay: Math.min(place, 12) * 50, fill: "backwards" });
    }),
  );
}

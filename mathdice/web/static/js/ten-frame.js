/** The ten-frame fills with the dice that have been typed. */

import { all } from "./dom.js";

/** @param {number[]} faces */
export function fillFrame(faces) {
  const dots = faces.flatMap((face, place) => Array(face).fill(`die-${place}`));
  all("#ten-frame[data-typed] i", HTMLElement).forEach((cell, place) => (cell.className = dots[place] ?? ""));
}

/** Gentle sounds, made in the browser. A wrong try and a miss have none. */

import { choose, chosen } from "./choices.js";
import { one } from "./dom.js";

/** @type {Record<string, number[]>} notes, in hertz */
const TUNES = {
  rolled: [196, 247, 220],
  correct: [523, 659],
  right_pass: [392, 523],
  won: [523, 659, 784, 1047, 784, 1047],
};
const NOTE_SECONDS = 0.11;

/** @type {AudioContext | undefined} */
let audio;

function button() {
  return one("#sound", HTMLElement);
}

/** A home and a class are remembered apart, so that a tablet unmuted at one is still quiet at the other. */
function setting() {
  return `sounds ${button()?.dataset.usually}`;
}

function isOn() {
  return chosen(setting(), button()?.dataset.usually === "true");
}

export function showSoundButton() {
  button()?.setAttribute("aria-pressed", String(isOn()));
}

/** @param {string} name */
export function play(name) {
  if (!audio || !isOn()) return;
  for (const [place, hertz] of (TUNES[name] ?? []).entries()) {
    const [note, volume] = [audio.createOscillator(), audio.createGain()];
    const at = audio.currentTime + place * NOTE_SECONDS;
    note.frequency.value = hertz;
    volume.gain.setValueAtTime(0, at);
    volume.gain.linearRampToValueAtTime(0.12, at + 0.01);
    volume.gain.exponentialRampToValueAtTime(0.001, at + 3 * NOTE_SECONDS);
    note.connect(volume).connect(audio.destination);
    note.start(at);
    note.stop(at + 3 * NOTE_SECONDS);
  }
}

export function startSounds() {
  showSoundButton();
  document.addEventListener("click", (event) => {
    const toggled = event.target === button();
    if (toggled) choose(setting(), !isOn());
    // Browsers allow sound only after a press.
    if (isOn()) (audio ??= new AudioContext()).resume();
    showSoundButton();
    if (toggled) play("correct");
  });
}

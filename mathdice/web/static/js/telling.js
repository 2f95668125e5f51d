/** Telling what is new in a view, once: to a screen reader, aloud and in sound. */

import { choose, chosen } from "./choices.js";
import { one } from "./dom.js";
import { play, showSoundButton, startSounds } from "./sounds.js";
import { sayings, showSpeechButton, speak, startSpeech } from "./speech.js";
import { game } from "./view.js";

let told = sayings();
let throws = game.dataset.throws;

function readsAloud() {
  return game.dataset.readAloud === "true" || chosen("read aloud", false);
}

function showControls() {
  showSoundButton();
  showSpeechButton();
  const tick = one("#read-aloud", HTMLInputElement);
  if (tick) Object.assign(tick, { checked: readsAloud(), disabled: game.dataset.readAloud === "true" });
}

function tell() {
  const rolled = game.dataset.throws !== throws;
  const news = sayings(rolled).filter(({ text }) => rolled || !told.some((old) => old.text === text));
  [told, throws] = [sayings(), game.dataset.throws];
  showControls();
  if (!news.length) return;
  const spans = news.map(({ text, language }) =>
    Object.assign(document.createElement("span"), { textContent: `${text} `, lang: language }),
  );
  one("#announcer", HTMLElement)?.replaceChildren(...spans);
  if (readsAloud()) speak(news);
  play(rolled ? "rolled" : (game.dataset.verdict ?? ""));
}

export function startTelling() {
  document.documentElement.classList.add("scripted");
  startSounds();
  startSpeech();
  showControls();
  game.addEventListener("shown", tell);
  one("#read-aloud", HTMLInputElement)?.addEventListener("change", (event) => {
    choose("read aloud", /** @type {HTMLInputElement} */ (event.target).checked);
    if (readsAloud()) speak(sayings(true));
  });
  if (readsAloud()) speak(sayings(true));
}

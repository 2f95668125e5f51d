/** Reading aloud, with a voice on the device itself: any other would send children's names to its maker. */

import { all, one } from "./dom.js";

/** @typedef {{ text: string, language: string, element: Element }} Saying */

/** @param {Element} element */
function languageOf(element) {
  return element.closest("[lang]")?.getAttribute("lang") ?? "en";
}

/** @param {string} language */
function voiceFor(language) {
  const voices = globalThis.speechSynthesis?.getVoices() ?? [];
  const local = voices.filter((voice) => voice.localService && voice.lang.split(/[-_]/)[0] === language);
  return local.find((voice) => voice.default) ?? local[0];
}

/** @returns {Saying[]} what the page asks and tells, and first its dice if `withDice` */
export function sayings(withDice = false) {
  const dice = withDice ? all("#dice", HTMLElement) : [];
  return [...dice, ...all("[data-say]", HTMLElement)].flatMap((element) => {
    const copy = /** @type {HTMLElement} */ (element.cloneNode(true));
    for (const icon of copy.querySelectorAll("[aria-hidden]")) icon.remove();
    const label = element.getAttribute("aria-label");
    const text = (label ? `${label}.` : (copy.textContent ?? "")).replace(/\s+/g, " ").trim();
    return text ? [{ text, language: languageOf(element), element }] : [];
  });
}

/** @param {Saying[]} said */
export function speak(said) {
  if (said.length) globalThis.speechSynthesis?.cancel();
  for (const { text, language } of said) {
    const voice = voiceFor(language);
    if (!voice) continue;
    const utterance = new SpeechSynthesisUtterance(text);
    Object.assign(utterance, { voice, lang: voice.lang, rate: 0.9 });
    speechSynthesis.speak(utterance);
  }
}

export function showSpeechButton() {
  const button = one("#say-again", HTMLElement);
  document.documentElement.classList.toggle("voiced", Boolean(button && voiceFor(languageOf(button))));
}

export function startSpeech() {
  showSpeechButton();
  globalThis.speechSynthesis?.addEventListener?.("voiceschanged", showSpeechButton);
  document.addEventListener("click", (event) => {
    if (event.target instanceof Element && event.target.closest("#say-again")) speak(sayings(true));
  });
}

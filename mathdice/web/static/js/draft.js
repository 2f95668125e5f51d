/** A half-typed sum, kept for the prompt that it was typed at, through a reload or a pause. */

const NAME = "draft";

function place() {
  return `${location.pathname} ${document.getElementById("game")?.dataset.prompt} `;
}

/** @param {string} text */
export function keepDraft(text) {
  try {
    sessionStorage.setItem(NAME, place() + text);
  } catch {
    // Storage can be switched off, and the game goes on without it.
  }
}

export function draft() {
  try {
    const kept = sessionStorage.getItem(NAME) ?? "";
    return kept.startsWith(place()) ? kept.slice(place().length) : "";
  } catch {
    return "";
  }
}

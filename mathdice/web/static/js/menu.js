/** The menu closes on Escape, or a tap anywhere else. */

import { one } from "./dom.js";

export function startMenu() {
  const menu = one("#menu", HTMLDetailsElement);
  if (!menu) return;
  document.addEventListener("click", (event) => {
    if (!event.composedPath().includes(menu)) menu.open = false;
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !menu.open) return;
    menu.open = false;
    one("summary", HTMLElement, menu)?.focus();
  });
}

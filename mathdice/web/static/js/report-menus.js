/** Menus close on Escape or a press elsewhere, and a link to a folded section opens it. */

import { all } from "./dom.js";

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  for (const menu of all(".drop[open]", HTMLDetailsElement)) menu.open = menu.contains(target);
  const section = target.closest("a[href^='#']")?.getAttribute("href");
  if (section) for (const folded of all(section, HTMLDetailsElement)) folded.open = true;
});

document.addEventListener("keydown", ({ key }) => {
  for (const menu of key === "Escape" ? all(".drop[open]", HTMLDetailsElement) : []) {
    menu.open = false;
    menu.querySelector("summary")?.focus();
  }
});

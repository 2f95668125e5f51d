/** The hint switch opens the gate over the game, so that a half-typed sum stays. */

import { one } from "./dom.js";
import "./gate.js";
import { post } from "./presses.js";
import { busyWith, focusNext, game, show } from "./view.js";

export function startHintSwitch() {
  const dialog = one("#gate", HTMLDialogElement);
  const form = one("#gate form", HTMLFormElement);
  const wrong = one("[data-wrong]", HTMLElement);
  if (!dialog || !form || !wrong) return;

  game.addEventListener("submit", (event) => {
    if (event.submitter?.getAttribute("role") !== "switch") return;
    event.preventDefault();
    form.reset();
    one("[name=on]", HTMLInputElement, form)?.setAttribute("value", event.submitter.getAttribute("value") ?? "");
    wrong.hidden = true;
    dialog.showModal();
  });

  const send = async () => {
    const reply = await post(form, new FormData(form));
    form.reset();
    wrong.hidden = !reply || reply.status === 200;
    if (!wrong.hidden) return;
    dialog.close();
    focusNext();
    if (reply) show(reply.html);
  };

  form.addEventListener("submit", (event) => {
    if (event.submitter?.getAttribute("formmethod") === "dialog") return;
    event.preventDefault();
    busyWith(send());
  });
}

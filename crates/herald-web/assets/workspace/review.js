// Turning tools on, which takes a review, and off, which does not.

import { Refusal, call, view } from "../api.js";
import { find, onCommand, on } from "../dom.js";
import { explain } from "../forms.js";
import { watchGuarded } from "../guard.js";
import { morph } from "../html.js";
import { dialog } from "../modals.js";
import { path, refresh } from "./view.js";

onCommand("review", (button) => review(bodyOf(button)));

on("click", "[data-command=switch-tool]", async (/** @type {HTMLInputElement} */ box, event) => {
  const isWantedOn = box.checked;
  // It moves when the daemon says that the tool has.
  event.preventDefault();
  if (isWantedOn) return review(bodyOf(box));
  await call(`POST ${path("tools", bodyOf(box).name, "disable")}`);
  return refresh();
});

onCommand("rule", async (button) => {
  if (button.ariaBusy) return;
  const ruling = bodyOf(button);
  button.ariaBusy = "true";
  try {
    await call("POST /person/tool/rule", ruling);
    dialog("review").close();
    await refresh();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const { workspace, name, batch } = ruling;
    if (error.code === "conflict") await review({ workspace, name, batch });
    Object.assign(find("#review-problem"), { textContent: explain(error), hidden: false });
    find("[data-command=close-dialog]", dialog("review")).focus();
  } finally {
    button.ariaBusy = null;
  }
});

/** @param {import("../api.js").Input} request */
async function review(request) {
  morph(find("#review-terms"), await view("tool-review", request));
  find("#review-problem").hidden = true;
  dialog("review").showModal();
  dialog("review").scrollTop = 0;
  watchGuarded(true);
}

/** @param {HTMLElement} control */
function bodyOf(control) {
  return JSON.parse(control.dataset.body ?? "{}");
}

// Now: the live banners, and answering them.

import { onCalled } from "../calls.js";
import { on, onCommand } from "../dom.js";
import { guardUnsaved, hasEdits } from "../forms.js";
import { liveView, main, start } from "../page.js";

start(() => liveView(main, "now"));
guardUnsaved(() => hasEdits(main));

// Here rather than by the daemon, which may be on another machine.
onCalled(({ link }) => link && open(link, "_blank", "noreferrer"));

onCommand("discard", (button) => button.closest("[data-gone]")?.remove());

on("keydown", "textarea", (/** @type {HTMLTextAreaElement} */ field, event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  field.form?.requestSubmit();
});

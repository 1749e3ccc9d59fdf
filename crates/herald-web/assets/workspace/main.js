// A workspace's pages: custom tools, alerts, the Inbox, activity, keys and settings.

import { dialog } from "../modals.js";
import { onSubmit } from "../submitting.js";
import "./connect.js";
import "./editor.js";
import "./import.js";
import "./inbox.js";
import "./review.js";
import "./trial.js";
import "./webhooks.js";
import { call } from "../api.js";
import { find, findAll, on, onCommand } from "../dom.js";
import { clearErrors, controlsOf, guardUnsaved, hasEdits, valuesOf } from "../forms.js";
import { markSaved } from "../html.js";
import { start } from "../page.js";
import { followLinks } from "../places.js";
import { refresh, show, showView } from "./view.js";

const isUnsaved = () =>
  document.querySelector("#tool[data-held]") !== null || findAll("#webhook").some(hasEdits);

start(() => {
  showView();
  followLinks(refresh, isUnsaved);
});
guardUnsaved(isUnsaved);

on("change", "[data-filters]", (form) => {
  const controls = controlsOf(form);
  // So that Back shows the filters that its address has.
  controls.forEach(markSaved);
  return show({ ...valuesOf(controls), pages: null });
});

onCommand("new-workspace", () => {
  /** @type {HTMLFormElement} */
  const form = find("#new-workspace form");
  form.reset();
  clearErrors(form);
  dialog("new-workspace").showModal();
});

onSubmit("#new-workspace form", async (form) => {
  const { workspace } = await call("POST /v1/workspaces", valuesOf(controlsOf(form)));
  dialog("new-workspace").close();
  location.assign(`/ui/tools?workspace=${workspace.id}`);
});

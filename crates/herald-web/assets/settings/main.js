// Settings. Most controls need no script of their own; these are the rest.

import "./cloud.js";
import "./forwarding.js";
import "./icons.js";
import "./installs.js";
import "./port.js";
import { call } from "../api.js";
import { onCalled, submit } from "../calls.js";
import { findAll, on, onCommand } from "../dom.js";
import { controlsOf, guardUnsaved, hasEdits, showError, valuesOf } from "../forms.js";
import { liveView, main, query, start } from "../page.js";
import { followLinks } from "../places.js";

/** A value that is still on its way to the daemon is as good as saved, and a trial is no setting. */
const isUnsaved = () => findAll("form:not([aria-busy], #trial)", main).some(hasEdits);

start(() => {
  const refresh = liveView(main, "settings", query);
  followLinks(refresh, isUnsaved);
  onCommand("refresh", refresh);
  // Adding or deleting a window sends the saved schedule, without the edits that an error held up.
  onCalled(async (_, source) => {
    if (source?.matches("#schedule")) return;
    await refresh();
    for (const form of main.querySelectorAll("form")) {
      if (form.id === "schedule" && hasEdits(form)) saveSchedule(form);
    }
  });
});
guardUnsaved(isUnsaved);

// A sound is heard as it is chosen, where there is anything to hear it on.
onCalled(({ applied, app }) => {
  if (applied?.includes("sound"))
    call("POST /person/sound", { sound: app.settings.sound }).catch(() => {});
});

// Sent as a setting is, its text would count as saved, and the next view would replace it.
on("submit", "#trial", (form) => call("POST /person/voice", valuesOf(controlsOf(form))));

on("input", ".slider", (slider, { target }) => {
  if (target instanceof HTMLInputElement && slider.lastElementChild)
    slider.lastElementChild.textContent = `${target.valueAsNumber.toFixed(2)}×`;
});

on("change", "#schedule", saveSchedule);

/** @param {HTMLFormElement} form */
function saveSchedule(form) {
  // To the daemon, no days at all means every day.
  const dayless = findAll(".quiet-days", form).find((days) => !days.querySelector(":checked"));
  if (dayless)
    showError(form, { message: "choose at least one day" }, controlsOf(dayless).slice(0, 1));
  else submit(form);
}

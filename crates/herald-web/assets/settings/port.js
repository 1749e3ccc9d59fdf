// Changing the port, after which this page has to follow the daemon.

import { Refusal, call } from "../api.js";
import { toast } from "../dialogs.js";
import { find, on } from "../dom.js";
import { clearErrors, showError, valuesOf } from "../forms.js";
import { markSaved } from "../html.js";

on("submit", "#port", async (form, { submitter }) => {
  /** @type {HTMLInputElement} */
  const field = find("input", form);
  field.value = submitter?.getAttribute("value") ?? field.value;
  const { listening, isPinned } = form.dataset;
  // A credential belongs to its port, and the old one will not be there to give a new one.
  const { code } = await call("POST /owner/code");
  try {
    const { settings, note } = await call("PUT /v1/settings", valuesOf([field]));
    clearErrors(form);
    markSaved(field);
    const hasMoved = isPinned === undefined && String(settings.port) !== listening;
    // Through a tunnel the page's port is another, and only the person can move that.
    if (!hasMoved || location.port !== listening) return toast(note);
    location.replace(`//${location.hostname}:${settings.port}${location.pathname}#login=${code}`);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    showError(form, error);
  }
});

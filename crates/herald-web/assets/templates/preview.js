// What to draw of a template that is being edited.

import { withLabels } from "../compose/values.js";
import { find } from "../dom.js";

/** @typedef {import("../compose/values.js").Draft} Draft */

const TEXTS = ["title", "subtitle", "body", "url"];

/**
 * The request for its picture.
 * @param {Draft} draft
 */
export function previewOf(draft) {
  const buttons = withLabels(draft.buttons);
  // The notification's own would beat whatever the template says, and hide it.
  const supplied = [...TEXTS, "image", "accentColor", "snooze", "reminder"].filter(
    (key) => key in draft,
  );
  if (buttons?.length) supplied.push("buttons", "actionIds");
  const isFromLast = /** @type {HTMLInputElement} */ (find("#from-last")).checked;
  return {
    template: { ...draft, name: "draft", buttons },
    data: isFromLast ? "last" : sampleFor(draft),
    overrides: Object.fromEntries(supplied.map((key) => [key, null])),
  };
}

/**
 * A placeholder of which the app's manifest has no sample stands for itself.
 * @param {Draft} draft
 */
function sampleFor(draft) {
  const sample = JSON.parse(find("#compose").dataset.sample ?? "{}");
  const found = TEXTS.flatMap((key) => [...(draft[key] ?? "").matchAll(/\{([^{}\s]+)\}/g)]);
  const unknown = found.filter(([, name]) => !(name in sample));
  const standIns = Object.fromEntries(unknown.map(([whole, name]) => [name, whole]));
  return { ...sample, metadata: { ...standIns, ...sample.metadata } };
}

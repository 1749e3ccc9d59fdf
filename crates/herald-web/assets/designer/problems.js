// Leads from an issue to the control that it is about.

import { toast } from "../dialogs.js";
import { findAll } from "../dom.js";
import { define } from "./commands.js";
import { editor } from "./editor.js";
import { setOptions } from "./options.js";
import { caughtUp } from "./view.js";

/** @typedef {{ severity: string, path: string, cellId?: string, message: string }} Issue */

define({ reveal });

/**
 * Shows the first error that stands in the way, if there is one.
 * @param {(issue: Issue) => boolean} [matters]
 */
export async function isBlocked(matters = () => true) {
  await caughtUp();
  const [refusedKey] = findAll("[data-renames][aria-invalid]");
  refusedKey?.focus();
  if (refusedKey) return true;
  /** @type {Issue[]} */
  const issues = findAll("#problems .issue").map(({ dataset }) => JSON.parse(dataset.body ?? ""));
  const first = issues.find((issue) => issue.severity === "error" && matters(issue));
  if (!first) return false;
  toast(`${first.cellId ?? first.path}: ${first.message}`, "problem");
  await reveal(first);
  return true;
}

/** @param {Issue} issue */
async function reveal({ path, cellId }) {
  const byId = editor.draft.cells.findIndex(({ id }) => cellId !== undefined && id === cellId);
  const cell = Number(/^cells\[(\d+)/.exec(path)?.[1] ?? byId);
  if (cell >= 0) editor.selectCell(cell);
  const tab = /^(actionRules|followUp|extra)/.test(path) ? "actions" : "template";
  if (path !== "name") setOptions({ tab: cell >= 0 ? "cell" : tab });
  await caughtUp();
  // The template's own buttons are written in one field.
  const name = path.replace(/^buttons\[.*/, "buttons");
  const control = findAll(".designer [name]").find((it) => it.getAttribute("name") === name);
  for (const fold of findAll("#properties details.fold")) {
    if (control && fold.contains(control)) fold.setAttribute("open", "");
  }
  control?.focus();
}

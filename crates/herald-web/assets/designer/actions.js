// The form for an action, whose edits are kept or dropped as one, and the order of the buttons.

import { find, on } from "../dom.js";
import { ask, define } from "./commands.js";
import { freeName, setAt, valueAt } from "./draft.js";
import { editor } from "./editor.js";
import { setOptions } from "./options.js";
import { reorder } from "./rules.js";
import { caughtUp, defineOnView } from "./view.js";

/**
 * @typedef {{ id?: string, label?: string }} Action
 * @typedef {object} Opening
 * @property {import("./draft.js").Path} path
 * @property {Action} [fresh] What to put there first.
 * @property {string[]} [taken] The ids of the other actions.
 */

defineOnView({
  reorder: ([natural, wanted]) => editor.edit((draft) => reorder(draft, natural, wanted)),

  async "edit-action"(/** @type {Opening} */ { path, fresh, taken = [] }) {
    const finish = editor.beginBatch();
    const firstId = fresh && idFor(fresh, taken);
    if (fresh) editor.edit((draft) => setAt(draft, path, { ...fresh, id: firstId }));
    setOptions({ action: path });
    let answer = "cancel";
    try {
      await caughtUp();
      answer = await ask("#action-form");
      if (answer !== "cancel") complete(path, answer, firstId, taken);
    } finally {
      finish(answer !== "cancel");
      setOptions({ action: undefined, ...(fresh && answer !== "cancel" && { tab: "actions" }) });
    }
  },
});

on("keydown", "#action-form input", (_, event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  find('[data-command="finish-action"]').click();
});

define({
  async "finish-action"(/** @type {string} */ plainLabel) {
    await caughtUp();
    /** @type {HTMLDialogElement} */
    const dialog = find("#action-form");
    const error = dialog.querySelector(".error");
    if (!error) return dialog.close(JSON.stringify({ plainLabel }));
    error.closest("details")?.setAttribute("open", "");
    find("[name]", error.parentElement ?? dialog).focus();
  },
});

/**
 * Gives it a label if it has none, and an id after its label unless the person chose one.
 * @type {(path: Opening["path"], answer: any, firstId: unknown, taken: string[]) => void}
 */
function complete(path, { plainLabel }, firstId, taken) {
  editor.edit((draft) => {
    const action = /** @type {Action} */ (valueAt(draft, path));
    action.label ??= plainLabel;
    if (!action.id || action.id === firstId) action.id = idFor(action, taken);
  });
}

/** @type {(action: Action, taken: string[]) => string} */
function idFor({ label = "" }, taken) {
  const words = label.toLowerCase().match(/[a-z0-9]+/g) ?? ["action"];
  return freeName(words.join("-"), taken);
}

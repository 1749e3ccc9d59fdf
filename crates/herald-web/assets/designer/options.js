// Where the person is in the Designer: everything that the page shows and undo leaves alone.

import { on } from "../dom.js";

export const options = {
  /** @type {string | undefined} The name that the draft is saved under. */
  openedAs: undefined,
  wasVersion1: false,
  isOutdated: false,
  tab: "cell",
  appearance: matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light",
  usesLast: false,
  /** @type {string[]} The fields that the preview does without. */
  absent: [],
  /** @type {string[]} */
  customFields: [],
  isSending: false,
  /** @type {import("./draft.js").Path | undefined} The action whose form is open. */
  action: undefined,
  /** @type {object | undefined} What is in the bundle that waits to be imported. */
  bundle: undefined,
};

/** @type {(() => void)[]} */
const watchers = [];

/** @param {Partial<typeof options>} changes */
export function setOptions(changes) {
  Object.assign(options, changes);
  for (const watcher of watchers) watcher();
}

/** @param {() => void} watcher */
export function watchOptions(watcher) {
  watchers.push(watcher);
}

on("change", "input[data-option]", (/** @type {HTMLInputElement} */ { name, value }) => {
  setOptions({ [name]: JSON.parse(value) });
});

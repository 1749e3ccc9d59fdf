// Answers that are begun. They are stored, since a phone discards an app that is out of view.

/** @import { Given } from "./types.js" */

const PREFIX = "draft:";

/**
 * @param {string} id
 * @returns {Given | undefined}
 */
export function draftOf(id) {
  return JSON.parse(localStorage.getItem(PREFIX + id) ?? "null") ?? undefined;
}

/**
 * @param {string} id
 * @param {Given} draft
 */
export function saveDraft(id, draft) {
  if (draft.text || draft.choices.length) localStorage.setItem(PREFIX + id, JSON.stringify(draft));
  else localStorage.removeItem(PREFIX + id);
}

/** @param {string[]} ids */
export function keepDraftsOf(ids) {
  const isStale = (/** @type {string} */ key) =>
    key.startsWith(PREFIX) && !ids.includes(key.slice(PREFIX.length));
  for (const key of Object.keys(localStorage).filter(isStale)) localStorage.removeItem(key);
}

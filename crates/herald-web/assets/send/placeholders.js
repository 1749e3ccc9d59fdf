// Fills `{placeholders}` from the metadata. The daemon does so only for a template's text.

/** @typedef {import("../compose/values.js").Draft} Draft */

/**
 * The notification as it is sent. Braces around anything but a key stay as they are.
 * @param {Draft} draft
 * @returns {Draft}
 */
export function filled(draft) {
  const values = new Map(Object.entries(draft.metadata ?? {}));
  /** @type {(text?: string, encode?: (value: string, at: number) => string) => string | undefined} */
  const fill = (text, encode = (value) => value) =>
    text?.replace(/\{([^{}]+)\}/g, (whole, key, at) =>
      values.has(key) ? encode(values.get(key), at) : whole,
    );
  // Only a value at the very start may be a whole link itself.
  const fillLink = (/** @type {string | undefined} */ link) =>
    fill(link?.trim(), (value, at) => (at === 0 ? value : encodeURIComponent(value)));
  return {
    ...draft,
    title: fill(draft.title),
    subtitle: fill(draft.subtitle),
    body: fill(draft.body),
    url: fillLink(draft.url),
    buttons: draft.buttons?.map((/** @type {Draft} */ button) => ({
      ...button,
      label: fill(button.label),
      url: fillLink(button.url),
    })),
  };
}

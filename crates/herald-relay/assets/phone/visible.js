// Spells out the characters with which text could hide something, as the desktop's banners do.

/** Controls, blanks other than the space, whatever draws nothing, and a long run of spaces. */
const HIDDEN =
  /( {9,}|(?! )[\p{Cc}\p{White_Space}\p{Default_Ignorable_Code_Point}\u2800\ufff9-\ufffc])/u;
const REORDERING = /[\u202a-\u202e\u2066-\u2069]/g;
/** @type {Record<string, string>} */
const SHORT_ESCAPES = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };

/**
 * @param {string} text
 * @returns {{text: string, isEscape: boolean}[]}
 */
export function spellOut(text) {
  const parts = text.split(HIDDEN);
  return parts.map((part, index) =>
    index % 2 ? { text: escapeOf(part), isEscape: true } : { text: part, isEscape: false },
  );
}

/** @param {string} hidden */
function escapeOf(hidden) {
  if (hidden.startsWith(" ")) return `[${hidden.length} spaces]`;
  return SHORT_ESCAPES[hidden] ?? `\\u{${hidden.codePointAt(0)?.toString(16)}}`;
}

/**
 * Prose, less what could make it read as something else.
 * @param {string} text
 */
export function plain(text) {
  return text.replace(REORDERING, "");
}

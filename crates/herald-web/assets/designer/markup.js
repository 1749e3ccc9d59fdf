// The buttons that write into a text field: styles around its selection, and tokens.

/** @typedef {HTMLInputElement | HTMLTextAreaElement} TextField */

/** The type of their input, which is undone apart from the typing around it. */
export const BY_BUTTON = "insertReplacementText";

/**
 * Markup ends with its line, so each selected line gets its own. Markup that is there already is
 * taken away.
 * @type {(field: TextField, open: string, close: string) => void}
 */
export function wrap(field, open, close) {
  const { value } = field;
  let [start, end] = [field.selectionStart ?? 0, field.selectionEnd ?? 0];
  const [from, to] = [start + open.length, end - close.length];
  const holdsMarkup = from < to && isWrapped(value.slice(0, from), value.slice(to), open, close);
  if (holdsMarkup && !value.slice(from, to).includes(close)) [start, end] = [from, to];
  const selected = value.slice(start, end);
  if (isWrapped(value.slice(0, start), value.slice(end), open, close)) {
    [start, end] = [start - open.length, end + close.length];
    return write(field, selected, [start, end], [start, start + selected.length]);
  }
  const lines = selected.split("\n");
  const text = lines.map((line) => (line || !selected ? open + line + close : "")).join("\n");
  write(field, text, [start, end], [start + open.length, start + text.length - close.length]);
}

/** @type {(before: string, after: string, open: string, close: string) => boolean} */
function isWrapped(before, after, open, close) {
  // The stars of bold are not those of italic.
  const isOnlyBold = open === "*" && /(?<!\*)\*\*$/.test(before);
  return before.endsWith(open) && after.startsWith(close) && !isOnlyBold;
}

/** @type {(field: TextField, text: string) => void} */
export function insert(field, text) {
  const [start, end] = [field.selectionStart ?? 0, field.selectionEnd ?? 0];
  write(field, text, [start, end], [start + text.length, start + text.length]);
}

/**
 * @param {TextField} field
 * @param {string} text
 * @param {[number, number]} replaced
 * @param {[number, number]} selected
 */
function write(field, text, replaced, selected) {
  field.focus();
  field.setRangeText(text, ...replaced);
  field.setSelectionRange(...selected);
  field.dispatchEvent(new InputEvent("input", { bubbles: true, inputType: BY_BUTTON }));
}

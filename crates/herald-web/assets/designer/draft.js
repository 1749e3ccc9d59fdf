// A template as it is being written. It holds whatever was typed, so any number may be text.

/**
 * @typedef {{ type: string, [key: string]: unknown }} Component
 * @typedef {{ row: number, col: number, rowSpan: number, colSpan: number }} Area
 * @typedef {Area & { id?: string, align?: string, padding?: number, component: Component }} Cell
 * @typedef {string | number} TrackSize
 * @typedef {object} Grid
 * @property {number} rows
 * @property {number} cols
 * @property {TrackSize[]} rowSizes
 * @property {TrackSize[]} colSizes
 * @property {unknown} [gap]
 * @property {unknown} [padding]
 * @property {unknown} [width]
 * @typedef {{ match?: string, hide?: boolean, position?: number, add?: object }} Rule
 * @typedef {object} Draft
 * @property {string} [name]
 * @property {string} app
 * @property {Grid} grid
 * @property {Cell[]} cells
 * @property {Rule[]} [actionRules]
 * @property {Record<string, string>} [extra]
 * @typedef {(string | number)[]} Path
 * @typedef {[Path, unknown]} Change
 * @typedef {Record<string | number, unknown>} Branch
 */

/** These mean nothing when they are empty, so they go with their last entry. */
const OPTIONAL = [
  "actionRules",
  "colors",
  "effect",
  "extra",
  "include",
  "inputBindings",
  "reminder",
  "symbol",
];

/** @type {(app: string, name: string) => Draft} */
export const blankDraft = (app, name) => ({
  name,
  app,
  grid: {
    rows: 3,
    cols: 4,
    rowSizes: ["auto", "auto", "auto"],
    colSizes: [72, "fill", "fill", 56],
  },
  cells: [],
});

/** @type {(value: unknown) => value is Branch} */
const isBranch = (value) => typeof value === "object" && value !== null;

/** @type {(root: unknown, path: Path) => unknown} */
export const valueAt = (root, path) => path.reduce(childOf, root);

/** @type {(held: unknown, key: string | number) => unknown} */
function childOf(held, key) {
  // A symbol may be written as its name alone.
  if (typeof held === "string" && key === "name") return held;
  return isBranch(held) && Object.hasOwn(held, key) ? held[key] : undefined;
}

/**
 * Sets a value, and makes whatever must hold it. Null removes it.
 * @param {object} root
 * @param {Path} path
 * @param {unknown} value
 */
export function setAt(root, [key = "", ...rest], value) {
  if (value === null && valueAt(root, [key, ...rest]) === undefined) return;
  const child = rest.length > 0 ? changed(valueAt(root, [key]), key, rest, value) : value;
  if (child !== null) {
    // An author's key may be called `__proto__`.
    const place = Array.isArray(root) ? Math.min(Number(key), root.length) : key;
    const plain = { writable: true, enumerable: true, configurable: true };
    Object.defineProperty(root, place, { value: child, ...plain });
  } else if (Array.isArray(root)) {
    root.splice(Number(key), 1);
  } else {
    Reflect.deleteProperty(root, key);
  }
}

/**
 * What stands under `key` once `path` within it is set.
 * @type {(held: unknown, key: string | number, path: Path, value: unknown) => unknown}
 */
function changed(held, key, path, value) {
  const isSymbol = key === "symbol";
  const empty = typeof path[0] === "number" ? [] : {};
  const branch = isBranch(held) ? held : isSymbol && held ? { name: held } : empty;
  setAt(branch, path, value);
  const keys = Object.keys(branch).join();
  if (isSymbol && keys === "name") return valueAt(branch, ["name"]);
  return keys === "" && OPTIONAL.includes(String(key)) ? null : branch;
}

/**
 * Renames the key that `path` ends in. False if the name is taken.
 * @type {(root: object, path: Path, name: string) => boolean}
 */
export function renameAt(root, path, name) {
  const renamed = [...path.slice(0, -1), name];
  if (valueAt(root, renamed) !== undefined) return name === path.at(-1);
  setAt(root, renamed, valueAt(root, path));
  setAt(root, path, null);
  return true;
}

/**
 * Whatever the order of their keys.
 * @type {(one: unknown, other: unknown) => boolean}
 */
export function areEqual(one, other) {
  if (!isBranch(one) || !isBranch(other)) return one === other;
  const keys = Object.keys(one);
  const agree = (/** @type {string} */ key) => areEqual(one[key], valueAt(other, [key]));
  return keys.length === Object.keys(other).length && keys.every(agree);
}

/**
 * `stem`, or else the first of `stem-2`, `stem-3` and so on that is not taken.
 * @type {(stem: string, taken: (string | undefined)[]) => string}
 */
export function freeName(stem, taken) {
  let name = stem;
  for (let repeat = 2; taken.includes(name); repeat++) name = `${stem}-${repeat}`;
  return name;
}

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

/** @type {(typed: unknown, fallback: number) => number} */
export const numberOr = (typed, fallback) => (typeof typed === "number" ? typed : fallback);

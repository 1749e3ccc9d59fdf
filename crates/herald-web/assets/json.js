// JSON whose long whole numbers, such as the ids in a callback's payload, keep every digit.

/** Missing from older browsers, which round such a number. */
const { rawJSON, isRawJSON } = /** @type {any} */ (JSON);

/**
 * @param {string} text
 * @returns {any}
 */
export function parseExactly(text) {
  /** @type {(key: string, value: unknown, context?: {source?: string}) => unknown} */
  const revive = (_, value, context) => {
    const isRounded = Number.isInteger(value) && !Number.isSafeInteger(value);
    return isRounded && context?.source ? rawJSON(context.source) : value;
  };
  return JSON.parse(text, revive);
}

/**
 * Whether it is a number that `parseExactly` has kept as text.
 * @param {unknown} value
 * @returns {boolean}
 */
export function isLongNumber(value) {
  return isRawJSON?.(value) ?? false;
}

/**
 * @param {unknown} one
 * @param {unknown} other
 */
export function isSame(one, other) {
  return JSON.stringify(one) === JSON.stringify(other);
}

// JSON whose large integers can be shown as they were sent. Parsing rounds those above 2^53.

const LONG_INTEGER = /[:,[]\s*-?\d{16}/;

/** @type {WeakMap<object, Map<string, string>>} The digits of the rounded numbers, by their holder and their key. */
const digits = new WeakMap();

/**
 * @this {object}
 * @param {string} key
 * @param {unknown} value
 * @param {{ source?: string }} [context] Older browsers give none.
 */
function noteDigits(key, value, context) {
  const isRounded = Number.isInteger(value) && !Number.isSafeInteger(value);
  if (isRounded && context?.source) digits.set(this, (digits.get(this) ?? new Map()).set(key, context.source));
  return value;
}

/**
 * Parses JSON into plain values, and remembers the digits of the numbers that this rounds.
 * @param {string} text
 */
export const parseJson = (text) => JSON.parse(text, LONG_INTEGER.test(text) ? noteDigits : undefined);

/**
 * The digits of a member, if `parseJson` has rounded it.
 * @param {object} holder
 * @param {string} key
 */
export const digitsOf = (holder, key) => digits.get(holder)?.get(key);

/**
 * @this {object}
 * @param {string} key
 * @param {unknown} value
 */
function withDigits(key, value) {
  const source = digitsOf(this, key);
  return source ? JSON.rawJSON(source) : value;
}

/**
 * A value from `parseJson` as JSON text, with all its digits.
 * @param {unknown} value
 * @param {number} [indent]
 */
export const exactJson = (value, indent) => JSON.stringify(value, withDigits, indent);

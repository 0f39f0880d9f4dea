// Helpers for values of unknown shape: tool arguments and raw events are whatever a model or a plugin wrote.

/** @param {unknown} value */
export const asObject = (value) =>
  /** @type {Record<string, unknown>} */ (value && typeof value === "object" && !Array.isArray(value) ? value : {});

/** @param {unknown} value */
export const asArray = (value) => /** @type {unknown[]} */ (Array.isArray(value) ? value : []);

/** @param {unknown} value */
export const asObjects = (value) => asArray(value).map(asObject);

/** @param {unknown} value */
export const asText = (value) => (typeof value === "string" ? value : "");

/**
 * Every string and number in a value.
 * @param {unknown} value
 * @returns {string}
 */
export function allText(value) {
  if (value && typeof value === "object") return Object.values(value).map(allText).join("\n");
  return value == null ? "" : String(value);
}

/**
 * Case folding, as near to the server's as JavaScript gets.
 * @param {string} text
 */
export const caseFolded = (text) => text.toUpperCase().toLowerCase().replaceAll("ς", "σ");

/**
 * The words of what was typed in a filter, case-folded.
 * @param {string} text
 */
export const filterWords = (text) => caseFolded(text).split(/\s+/).filter(Boolean);

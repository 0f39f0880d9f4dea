// An inline extension of marked, made from two patterns.

/** @import { Extension, Token } from "marked" */

/** marked asks where an extension may next apply at every token; looking only so far keeps that linear. */
const LOOKAHEAD = 1000;

/**
 * @param {string} name
 * @param {RegExp} opening
 * @param {RegExp} whole
 * @param {(match: RegExpExecArray) => Omit<Token, "raw"> | false} token
 * @returns {Extension}
 */
export function inline(name, opening, whole, token) {
  return {
    name,
    level: "inline",
    start(source) {
      const at = source.slice(0, LOOKAHEAD + 80).search(opening);
      if (at >= 0) return at;
      return source.length > LOOKAHEAD ? LOOKAHEAD : undefined; // marked asks again from there
    },
    tokenizer(source) {
      const match = whole.exec(source);
      const fields = match && token(match);
      return fields ? { ...fields, raw: match[0] } : undefined;
    },
  };
}

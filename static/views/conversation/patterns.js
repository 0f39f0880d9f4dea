// A search's terms as patterns for case-folded text. They find what the server's search finds.

import { caseFolded } from "render/values.js";

/** How well a match stands with the other terms. The same ranks as in lib/search/snippets.py. */
export const CLOSENESS = { alone: 1, near: 2, together: 3 };
const BETWEEN_TOGETHER = String.raw`[^\p{L}\p{N}]{0,4}?`;
const BETWEEN_NEAR = ".{0,40}?";

/** @param {string} text */
const literal = (text) => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");

/** @param {string} character As JSON's \u escapes. */
function asEscapes(character) {
  const units = character.split("").map((unit) => unit.charCodeAt(0).toString(16).padStart(4, "0"));
  return units.map((hex) => `\\\\u${hex}`).join("");
}

/** @param {string} character Output may hold it as JSON writes it. */
function characterPattern(character) {
  if (`\\"/`.includes(character)) return `\\\\?${literal(character)}`;
  if (/[a-z0-9]/.test(character)) return character;
  const escapes = new Set([character, character.toUpperCase()].map(asEscapes));
  return `(?:${literal(character)}|${[...escapes].join("|")})`;
}

/** @param {string} spelling Rendering may drop white space, so that is optional. */
function spellingPattern(spelling) {
  const words = spelling.trim().split(/\s+/);
  const patterns = words.map((word) => [...word].map(characterPattern).join(""));
  return patterns.join(String.raw`(?:\s|\\[nrt])*`) || String.raw`\s+`;
}

/** @param {string} term In either of Unicode's normal forms. */
function termPattern(term) {
  const spellings = new Set([term, caseFolded(term.normalize("NFC")), caseFolded(term.normalize("NFD"))]);
  return `(?:${[...spellings].map(spellingPattern).join("|")})`;
}

export class Patterns {
  #together;
  #near;

  /** @param {string[]} terms Case-folded. */
  constructor(terms) {
    const longestFirst = terms.toSorted((a, b) => b.length - a.length); // so that a term wins over its own prefix
    const anyTerm = longestFirst.map(termPattern).join("|");
    /** One for each term. */
    this.each = terms.map((term) => new RegExp(termPattern(term), "u"));
    this.any = new RegExp(anyTerm, "gu");
    this.#together = new RegExp(terms.map(termPattern).join(BETWEEN_TOGETHER), "uy");
    this.#near = new RegExp(`(${anyTerm})${BETWEEN_NEAR}(?!\\1)(?:${anyTerm})`, "suy");
  }

  /**
   * @param {string} folded
   * @param {number} start Where a match starts in it.
   */
  closenessAt(folded, start) {
    this.#together.lastIndex = start;
    this.#near.lastIndex = start;
    if (this.#together.test(folded)) return CLOSENESS.together;
    return this.#near.test(folded) ? CLOSENESS.near : CLOSENESS.alone;
  }
}

// Marks a search's terms in log text.

import { t } from "i18n";
import { callText, nestedCard } from "render/calls.js";
import { buildBody, el, textNodes } from "render/dom.js";
import { within } from "render/sync.js";
import { allText, caseFolded } from "render/values.js";

/** @import { Item } from "render/items.js" */

/** @typedef {HTMLElement[]} Match Its `<mark>` elements: several where it crosses bold text or coloured code. */

const MAX_MATCHES = 1000;
export const MAX_CARDS = 100;
const NOT_LOG_TEXT = [
  "button, .gutter, .katex, .block-label, .thought > h3, .card-number, .card-time, .badge, dt, [hidden]",
  ".aside > summary, .removal, .entry-link, .with-icon",
].join(", ");

/** @param {string} text Its letters and digits, case-folded. */
const lettersOf = (text) => caseFolded(text).replace(/[^\p{L}\p{N}]/gu, "");

/**
 * A pattern for any of the terms. Rendering may drop white space, so that is optional.
 * @param {string[]} terms
 */
function patternOf(terms) {
  const alternatives = terms.map((term) => {
    const escaped = term.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
    return escaped.replace(/\s+/g, "\\s*");
  });
  alternatives.sort((a, b) => b.length - a.length); // so that a term wins over its own prefix
  return new RegExp(alternatives.join("|"), "g");
}

/**
 * For each character of the case-folded text, the offset of the character that it came from.
 * @param {string} text
 */
function originalOffsets(text) {
  const offsets = [];
  for (let offset = 0; offset < text.length; offset++) {
    const { length } = caseFolded(text[offset]);
    for (let i = 0; i < length; i++) offsets.push(offset);
  }
  return offsets;
}

/**
 * Where the pattern matches in a text, whatever its case.
 * @param {string} text
 * @param {RegExp} pattern
 */
function spansIn(text, pattern) {
  const folded = caseFolded(text);
  // Case folding can lengthen a character (ß becomes ss), which shifts all that follows.
  const offsets = folded.length === text.length ? [] : originalOffsets(text);
  const found = [...folded.matchAll(pattern)].slice(0, MAX_MATCHES);
  return found.map((match) => {
    const first = match.index;
    const last = first + match[0].length - 1;
    return { start: offsets[first] ?? first, end: (offsets[last] ?? last) + 1 };
  });
}

/**
 * Wraps the part of a text node that lies between two offsets.
 * @param {Text} node
 * @param {number} start
 * @param {number} end
 */
function wrap(node, start, end) {
  const range = new Range();
  range.setStart(node, Math.max(0, start));
  range.setEnd(node, Math.min(node.length, end));
  const highlight = el("mark");
  range.surroundContents(highlight);
  return highlight;
}

/**
 * Highlights the matches in the log text below an element.
 * @param {Element} root
 * @param {RegExp} pattern
 * @returns {Match[]}
 */
function highlight(root, pattern) {
  const nodes = textNodes(root).filter((node) => !node.parentElement?.closest(NOT_LOG_TEXT));
  let text = "";
  const starts = [0]; // where each node starts in the text, and where the last one ends
  for (const node of nodes) {
    text += node.data;
    starts.push(text.length);
  }

  // Wrapping splits a node. Going backwards keeps the offsets of what is still to do valid.
  const matches = [];
  let lastNode = nodes.length - 1;
  for (const { start, end } of spansIn(text, pattern).reverse()) {
    while (starts[lastNode] >= end) lastNode--;
    const pieces = [];
    for (let index = lastNode; index >= 0 && starts[index + 1] > start; index--) {
      pieces.unshift(wrap(nodes[index], start - starts[index], end - starts[index]));
    }
    matches.push(pieces);
  }
  return matches.reverse();
}

/** @param {Element} root */
function buildFolds(root) {
  for (const fold of within(root, "details")) buildBody(/** @type {HTMLDetailsElement} */ (fold));
}

/** Marks a search's terms in elements, which need not be in the DOM, and takes the marks away again. */
export class Marker {
  /** @type {Element[]} */
  #roots = [];
  #terms;
  #pattern;

  /** @param {string[]} terms Case-folded. */
  constructor(terms) {
    this.#terms = terms;
    this.#pattern = patternOf(terms);
  }

  /** @param {string} text */
  isIn(text) {
    return caseFolded(text).search(this.#pattern) >= 0;
  }

  /**
   * Whether an item is worth building to look for the terms. Markup may stand in the middle of one.
   * @param {Item} item
   */
  mayBeIn(item) {
    const letters = lettersOf(allText(item));
    return this.#terms.some((term) => letters.includes(lettersOf(term)));
  }

  /** @param {Api.Call} call */
  isInCall(call) {
    return this.#terms.some((term) => callText(call, { withOutput: true }).includes(term));
  }

  /** @param {Element} root Its folds are built, so that what they hide is found too. */
  mark(root) {
    this.#roots.push(root);
    buildFolds(root);
    return highlight(root, this.#pattern);
  }

  /** @param {{ call: Api.Call, card: HTMLDetailsElement }[]} found */
  markCalls(found) {
    return found.slice(0, MAX_CARDS).flatMap(({ call, card }) => this.#markCard(call, card));
  }

  clear() {
    for (const root of this.#roots) {
      for (const added of within(root, ".match-count, .for-matches")) added.remove();
      for (const piece of root.querySelectorAll("mark")) piece.replaceWith(...piece.childNodes);
    }
  }

  /**
   * Marks the matches in a card, and shows their number on its line.
   * @param {Api.Call} call
   * @param {HTMLDetailsElement} card
   */
  #markCard(call, card) {
    this.#roots.push(card);
    buildBody(card);
    for (const nested of call.calls) {
      if (this.isInCall(nested)) buildBody(nestedCard(card, nested));
    }
    const body = /** @type {Element} */ (card.lastElementChild);
    let matches = highlight(body, this.#pattern);
    // The term is otherwise in the card's own line, or in raw data that has not been built yet.
    if (matches.length === 0) matches = this.mark(card);
    const count = el("span", { class: "badge match-count" }, t("search.matches", { n: matches.length }));
    card.querySelector(".card-time")?.before(count);
    return matches;
  }
}

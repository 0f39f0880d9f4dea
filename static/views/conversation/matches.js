// Highlights a search's terms in the shown answer.

import { t } from "i18n";
import { callText, nestedCard } from "render/calls.js";
import { buildBody, el, textNodes, unfold } from "render/dom.js";
import { caseFolded } from "render/values.js";

/** @import { AnswerView } from "render/answer.js" */

/** @typedef {HTMLElement[]} Match Its `<mark>` elements: several where it crosses bold text or coloured code. */

const MAX_MATCHES = 1000;
const MAX_CARDS = 100;
const NOT_LOG_TEXT =
  "button, .gutter, .katex, .block-label, .thought > h3, .card-number, .card-time, .badge, dt, .raw > summary, [hidden]";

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

/**
 * @param {AnswerView} view
 * @param {string} selector
 * @param {RegExp} pattern
 */
function highlightParts(view, selector, pattern) {
  const parts = [...view.element.querySelectorAll(selector)];
  return parts.flatMap((part) => highlight(part, pattern));
}

/**
 * @param {AnswerView} view
 * @param {RegExp} pattern
 */
function highlightAnswer(view, pattern) {
  const matches = highlightParts(view, ".answer", pattern);
  const onlyInSource = matches.length === 0 && caseFolded(view.answer.answer).search(pattern) >= 0;
  if (!onlyInSource) return matches;
  view.showSource(true); // the match is in a link's address, in maths or in the markup itself
  return highlightParts(view, ".answer", pattern);
}

/**
 * Highlights the matches in a card, and shows their number on its line.
 * @param {HTMLDetailsElement} card Its body is built.
 * @param {RegExp} pattern
 */
function highlightCard(card, pattern) {
  const body = /** @type {Element} */ (card.lastElementChild);
  let matches = highlight(body, pattern);
  if (matches.length === 0) {
    // The term is then in the card's own line, or in raw data that has not been built yet.
    for (const details of card.querySelectorAll("details")) buildBody(details);
    matches = highlight(card, pattern);
  }
  const count = el("span", { class: "badge match-count" }, t("search.matches", { n: matches.length }));
  card.querySelector(".card-time")?.before(count);
  return matches;
}

/**
 * @param {AnswerView} view
 * @param {string[]} terms
 * @param {RegExp} pattern
 */
async function highlightCalls(view, terms, pattern) {
  /** @param {Api.Call} call */
  const holdsATerm = (call) => terms.some((term) => callText(call, { withOutput: true }).includes(term));
  const found = await view.calls.cardsOf(holdsATerm);
  return found.slice(0, MAX_CARDS).flatMap(({ call, card }) => {
    buildBody(card);
    for (const nested of call.calls.filter(holdsATerm)) buildBody(nestedCard(card, nested));
    return highlightCard(card, pattern);
  });
}

/**
 * Highlights the terms in the parts of an answer that a search's scope covers.
 * @param {AnswerView} view
 * @param {string[]} terms Case-folded.
 * @param {string} scope
 * @returns {Promise<Match[]>}
 */
export async function highlightMatches(view, terms, scope) {
  const pattern = patternOf(terms);
  if (scope === "tools") return highlightCalls(view, terms, pattern);
  if (scope === "reasoning") {
    unfold(view.reasoning);
    return highlightParts(view, ".thought", pattern);
  }
  const inQuestion = scope === "a" ? [] : highlightParts(view, ".question .verbatim", pattern);
  const inAnswer = scope === "q" ? [] : highlightAnswer(view, pattern);
  return [...inQuestion, ...inAnswer];
}

/** @param {Element} root */
export function removeHighlights(root) {
  for (const count of root.querySelectorAll(".match-count")) count.remove();
  for (const piece of root.querySelectorAll("mark")) piece.replaceWith(...piece.childNodes);
}

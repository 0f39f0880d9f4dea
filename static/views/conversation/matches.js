// Marks a search's terms in log text.

import { t } from "i18n";
import { callText, nestedCard } from "render/calls.js";
import { buildBody, el, nextFrame, textNodes } from "render/dom.js";
import { sourceOf } from "render/markdown.js";
import { within } from "render/sync.js";
import { allText, asObject, asText, caseFolded } from "render/values.js";

/**
 * @typedef {object} Match
 * @property {HTMLElement[]} marks The match's marks: several where it crosses bold text or coloured code.
 * @property {number} closeness Higher where it stands closer to the other terms.
 * @property {number} [call] The number of the call whose card holds it.
 */

/** @typedef {{ each: RegExp[], any: RegExp, byCloseness: RegExp[] }} Patterns */

/** The most matches that are marked in one text or card. */
const MAX_MATCHES = 1000;
const CARDS_PER_FRAME = 50;
const NOT_LOG_TEXT = [
  "button, .gutter, .katex, .block-label, .thought > h3, .card-number, .card-time, .badge, dt, [hidden]",
  ".aside > summary, .removal, .entry-link, .with-icon",
].join(", ");
const LINK_ADDRESS = /\]\((?:[^()\s]|\([^()\s]*\))*(?: "[^"]*")?\)|\]\[[^[\]]*\]|&\w+;/g;

/**
 * A text's letters and digits, case-folded.
 * @param {string} text
 */
const lettersOf = (text) => caseFolded(text.normalize("NFC")).replace(/[^\p{L}\p{N}]/gu, "");

/** @param {Element} root */
const logTextNodes = (root) => textNodes(root).filter((node) => !node.parentElement?.closest(NOT_LOG_TEXT));

/**
 * The command or code that a call runs, if any.
 * @param {Api.Call} call
 */
function commandOf(call) {
  const { command, code } = asObject(call.arguments);
  return asText(call.name === "run_code" ? code : command);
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
 * Where the terms match in a text, whatever its case.
 * @param {string} text
 * @param {Patterns} patterns
 */
function spansIn(text, patterns) {
  const folded = caseFolded(text);
  // Case folding can lengthen a character (ß becomes ss), which shifts all that follows.
  const offsets = folded.length === text.length ? [] : originalOffsets(text);
  return [...folded.matchAll(patterns.any)].map((match) => {
    const first = match.index;
    const last = first + match[0].length - 1;
    const rank = patterns.byCloseness.findIndex((pattern) => {
      pattern.lastIndex = first;
      return pattern.test(folded);
    });
    return { start: offsets[first] ?? first, end: (offsets[last] ?? last) + 1, closeness: -rank };
  });
}

/** @typedef {ReturnType<typeof spansIn>[number]} Span */

/**
 * Cuts too many spans down to MAX_MATCHES: the first ones, and the best wherever it stands.
 * @param {Span[]} spans
 */
function fewerSpans(spans) {
  const best = spans.reduce((a, b) => (b.closeness > a.closeness ? b : a));
  const first = spans.slice(0, MAX_MATCHES);
  return first.includes(best) ? first : [...first.slice(0, -1), best];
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
 * Marks spans of the text that some nodes have together.
 * @param {Text[]} nodes
 * @param {Span[]} spans
 * @returns {Match[]}
 */
function markSpans(nodes, spans) {
  const starts = [0]; // where each node starts in the text, and where the last one ends
  for (const node of nodes) starts.push(starts[starts.length - 1] + node.length);

  // Wrapping splits a node. Going backwards keeps the offsets of what is still to do valid.
  const matches = [];
  let lastNode = nodes.length - 1;
  for (const { start, end, closeness } of spans.toReversed()) {
    while (starts[lastNode] >= end) lastNode--;
    const marks = [];
    for (let index = lastNode; index >= 0 && starts[index + 1] > start; index--) {
      marks.unshift(wrap(nodes[index], start - starts[index], end - starts[index]));
    }
    matches.push({ marks, closeness });
  }
  return matches.reverse();
}

/** @param {Element} root */
function buildFolds(root) {
  for (const fold of within(root, "details")) buildBody(/** @type {HTMLDetailsElement} */ (fold));
}

/** Marks a search's terms in elements, which need not be in the DOM, and takes the marks away again. */
export class Marker {
  /** Whether some text has more matches than are marked. */
  hasLeftSomeOut = false;
  /** @type {Element[]} */
  #roots = [];
  #isCleared = false;
  #terms;
  #patterns;
  #markdownTools;

  /**
   * @param {string[]} terms Case-folded.
   * @param {Api.Patterns} patterns What the server says matches them.
   */
  constructor(terms, patterns) {
    this.#terms = terms;
    this.#markdownTools = patterns.markdown_tools;
    this.#patterns = {
      each: patterns.each.map((source) => new RegExp(source, "su")),
      any: new RegExp(patterns.any, "gsu"),
      byCloseness: patterns.by_closeness.map((source) => new RegExp(source, "suy")),
    };
  }

  /** @param {string} text */
  #isIn(text) {
    return caseFolded(text).search(this.#patterns.any) >= 0;
  }

  /**
   * Whether something is worth building to look for the terms. Markup may stand in the middle of one.
   * @param {unknown} value
   */
  mayBeIn(value) {
    const text = allText(value);
    if (this.#isIn(text)) return true;
    const letters = lettersOf(text.replace(LINK_ADDRESS, ""));
    return this.#terms.some((term) => letters.includes(lettersOf(term)));
  }

  /**
   * @param {Api.Call} call
   * @param {string} scope
   * @returns {boolean}
   */
  isInCall(call, scope) {
    if (call.calls.some((nested) => this.isInCall(nested, scope))) return true;
    if (scope === "commands") return this.#isIn(commandOf(call));
    if (callText(call, { withOutput: true }).search(this.#patterns.any) >= 0) return true;
    if (this.#markdownTools.includes(call.name ?? "") && this.mayBeIn([call.arguments, call.output])) return true;
    const reasons = call.approvals.map((approval) => approval.reason);
    const names = call.images.map((image) => image.name);
    return this.#isIn(allText([call.output, reasons, names, call.unknown_blocks]));
  }

  /**
   * Marks the terms in an element. Its folds are built first, so that what they hide is found too.
   * @param {Element} root
   */
  mark(root) {
    this.#roots.push(root);
    buildFolds(root);
    return this.#highlight(root);
  }

  /**
   * Marks some cards at a time, so that a thousand do not freeze the page.
   * @param {{ call: Api.Call, card: HTMLDetailsElement }[]} found
   * @param {string} scope
   */
  async markCalls(found, scope) {
    const matches = [];
    for (const { call, card } of found) {
      if (this.#roots.length % CARDS_PER_FRAME === CARDS_PER_FRAME - 1) await nextFrame();
      if (this.#isCleared) break;
      for (const match of this.#markCard(call, card, scope)) matches.push({ ...match, call: call.number });
    }
    return matches;
  }

  clear() {
    this.#isCleared = true;
    for (const root of this.#roots) {
      for (const added of within(root, ".match-count, .for-matches")) added.remove();
      for (const piece of root.querySelectorAll("mark")) piece.replaceWith(...piece.childNodes);
    }
  }

  /** @param {Element} root */
  #highlight(root) {
    for (const prose of root.querySelectorAll(".prose")) this.#showSourceIfNeeded(prose);
    for (const image of root.querySelectorAll("img")) this.#showNameIfNeeded(image);
    const nodes = logTextNodes(root);
    const spans = spansIn(nodes.map((node) => node.data).join(""), this.#patterns);
    if (spans.length <= MAX_MATCHES) return markSpans(nodes, spans);
    this.hasLeftSomeOut = true;
    return markSpans(nodes, fewerSpans(spans));
  }

  /**
   * Below rendered Markdown, adds the paragraphs in which a term does not show: in a link's address, maths or a mark.
   * @param {Element} prose
   */
  #showSourceIfNeeded(prose) {
    if (prose.closest("[hidden]") || prose.nextElementSibling?.matches(".for-matches")) return;
    const texts = logTextNodes(prose).map((node) => node.data);
    const shown = caseFolded(texts.join(""));
    const unseen = this.#patterns.each.filter((pattern) => !pattern.test(shown));
    /** @param {string} text */
    const hasUnseen = (text) => unseen.some((pattern) => pattern.test(caseFolded(text)));
    const source = sourceOf(prose);
    if (!hasUnseen(source)) return;
    const paragraphs = source.split("\n\n").filter(hasUnseen);
    prose.after(el("pre", { class: "source for-matches" }, paragraphs.join("\n\n") || source));
  }

  /**
   * Shows an image's name if it matches, since it is otherwise no text on the page.
   * @param {HTMLImageElement} image
   */
  #showNameIfNeeded(image) {
    const frame = image.closest(".gallery > .image");
    if (!frame || frame.nextElementSibling?.matches(".for-matches") || !this.#isIn(image.alt)) return;
    frame.after(el("span", { class: "chip for-matches" }, image.alt));
  }

  /**
   * Marks the matches in a card, and shows their number on its line.
   * @param {Api.Call} call
   * @param {HTMLDetailsElement} card
   * @param {string} scope
   */
  #markCard(call, card, scope) {
    this.#roots.push(card);
    buildBody(card);
    const nestedCards = call.calls.filter((each) => this.isInCall(each, scope)).map((each) => nestedCard(card, each));
    for (const nested of nestedCards) buildBody(nested);
    // A card's first block is what it ran.
    const parts =
      scope === "commands"
        ? [card, ...nestedCards].map((each) => each.querySelector(".block"))
        : [card.lastElementChild];
    let matches = parts.flatMap((part) => (part ? this.#highlight(part) : []));
    if (matches.length === 0) {
      // The term is in the card's own line, or in raw data that has not been built yet.
      buildFolds(card);
      matches = this.#highlight(card);
    }
    const count = el("span", { class: "badge match-count" }, t("search.matches", { n: matches.length }));
    if (matches.length > 0) card.querySelector(".card-time")?.before(count);
    return matches;
  }
}

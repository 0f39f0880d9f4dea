// Lands on a search's matches in the shown answer: marks them, unfolds what holds them, and steps through them.

import { t } from "i18n";
import { callText } from "render/calls.js";
import { buildBody, byId, el, setChildren, textNodes, unfold } from "render/dom.js";
import { asArray, asText, folded } from "render/values.js";
import { iconButton } from "render/widgets.js";

/** @import { AnswerView } from "render/answer.js" */

const MAX_MARKS = 1000;
const MAX_CARDS = 100;
const NOT_LOG_TEXT =
  "button, .gutter, .katex, .block-label, .thought > h3, .card-number, .card-time, .badge, dt, .raw > summary, [hidden]";

/**
 * Where the terms stand in a text. Folding can lengthen a character (ß is ss), so offsets may need mapping back.
 * @param {string} text
 * @param {RegExp} pattern
 */
function spansIn(text, pattern) {
  const haystack = folded(text);
  /** @type {number[]} */
  const origins = [];
  if (haystack.length !== text.length) {
    for (let at = 0; at < text.length; at++) origins.push(...Array(folded(text[at]).length).fill(at));
  }
  /** @param {number} at */
  const original = (at) => origins[at] ?? at;
  return [...haystack.matchAll(pattern)]
    .slice(0, MAX_MARKS)
    .map((m) => [original(m.index), original(m.index + m[0].length - 1) + 1]);
}

/**
 * Wraps each match in marks: several where it crosses bold text or highlighted code.
 * @param {Element} root
 * @param {RegExp} pattern
 */
function mark(root, pattern) {
  const nodes = textNodes(root).filter((node) => !node.parentElement?.closest(NOT_LOG_TEXT));
  const starts = [0];
  for (const node of nodes) starts.push(starts[starts.length - 1] + node.length);
  let index = nodes.length - 1;
  const spans = spansIn(nodes.map((node) => node.data).join(""), pattern);
  // From the end, so that splitting a node leaves the earlier offsets true.
  const matches = spans.reverse().map(([start, end]) => {
    while (starts[index] >= end) index--;
    /** @type {HTMLElement[]} */
    const pieces = [];
    for (let at = index; at >= 0 && starts[at + 1] > start; at--) {
      const range = new Range();
      range.setStart(nodes[at], Math.max(0, start - starts[at]));
      range.setEnd(nodes[at], Math.min(nodes[at].length, end - starts[at]));
      pieces.unshift(el("mark"));
      range.surroundContents(pieces[0]);
    }
    return pieces;
  });
  return matches.reverse();
}

/**
 * @param {AnswerView} view
 * @param {string[]} terms
 * @param {RegExp} pattern
 */
async function markInCalls(view, terms, pattern) {
  /** @param {Api.Call} call */
  const holdsATerm = (call) => terms.some((word) => callText(call, true).includes(word));
  const cards = (await view.calls.cardsOf(holdsATerm)).slice(0, MAX_CARDS);
  return cards.flatMap(({ call, card }) => {
    buildBody(card);
    for (const nested of call.calls.filter(holdsATerm)) {
      buildBody(/** @type {HTMLDetailsElement} */ (card.querySelector(`.card[data-call="${nested.number}"]`)));
    }
    const body = /** @type {Element} */ (card.lastElementChild);
    let matches = mark(body, pattern);
    if (!matches.length) {
      for (const raw of card.querySelectorAll("details")) buildBody(raw);
      matches = mark(card, pattern);
    }
    card
      .querySelector(".card-time")
      ?.before(el("span", { class: "badge match-count" }, t("search.matches", { n: matches.length })));
    return matches;
  });
}

/**
 * @param {AnswerView} view
 * @param {string[]} terms
 * @param {string} scope
 */
async function markAll(view, terms, scope) {
  const escaped = terms.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replace(/\s+/g, "\\s*"));
  const pattern = new RegExp(escaped.sort((a, b) => b.length - a.length).join("|"), "g");
  /** @param {string} selector */
  const markIn = (selector) => [...view.element.querySelectorAll(selector)].flatMap((part) => mark(part, pattern));
  if (scope === "tools") return markInCalls(view, terms, pattern);
  if (scope === "reasoning") {
    unfold(view.reasoning);
    return markIn(".thought");
  }
  const inQuestion = scope === "a" ? [] : markIn(".question .verbatim");
  let inAnswer = scope === "q" ? [] : markIn(".answer");
  if (scope !== "q" && !inAnswer.length && folded(view.answer.answer).search(pattern) >= 0) {
    view.showSource(true); // the match is in a link's address, in maths or in the markup itself
    inAnswer = markIn(".answer");
  }
  return [...inQuestion, ...inAnswer];
}

/** @param {HTMLElement} element */
export function bringIntoView(element) {
  for (let at = element.parentElement; at; at = at.parentElement) {
    if (at instanceof HTMLDetailsElement) unfold(at);
    else if (at.matches(".block")) at.dispatchEvent(new Event("reveal"));
  }
  element.scrollIntoView({ block: "center", inline: "nearest" });
}

/** @type {((direction: number) => void) | null} */
let step = null;

/** @param {1 | -1} direction */
export const stepMatch = (direction) => step?.(direction);

export function closeFind() {
  step = null;
  byId("find").hidden = true;
  for (const count of byId("reader").querySelectorAll(".match-count")) count.remove();
  for (const each of byId("reader").querySelectorAll("mark")) each.replaceWith(...each.childNodes);
}

/** @param {string} find The address's list of terms as JSON, or else one phrase. */
function termsOf(find) {
  try {
    const terms = asArray(JSON.parse(find)).map(asText).filter(Boolean);
    return terms.length ? terms : [find];
  } catch {
    return [find];
  }
}

/**
 * @param {AnswerView} view
 * @param {string} find
 * @param {string} scope
 */
export async function showFind(view, find, scope) {
  const terms = termsOf(find).map(folded);
  const matches = await markAll(view, terms, scope);
  if (!view.element.isConnected) return;
  const position = el("span", { class: "muted", role: "status" }, t("find.none"));
  let at = 0;
  step = (direction) => {
    if (!matches.length) return;
    for (const piece of matches[at]) piece.classList.remove("current");
    at = (at + direction + matches.length) % matches.length;
    for (const piece of matches[at]) piece.classList.add("current");
    position.textContent = t("n_of_m", { n: at + 1, m: matches.length });
    bringIntoView(matches[at][0]);
  };
  setChildren(
    byId("find"),
    el("span", { class: "line" }, terms.join(" ")),
    position,
    iconButton("up", t("find.previous"), () => stepMatch(-1)),
    iconButton("down", t("find.next"), () => stepMatch(1)),
    iconButton("close", t("close"), closeFind),
  );
  byId("find").hidden = false;
  step(0);
}

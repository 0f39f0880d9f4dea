// The Answer mode: one question at a time, with its answer, and its reasoning and calls folded.

import { byId, el, setChildren, unfold } from "render/dom.js";
import { keyOf } from "render/sync.js";
import { api, Latest } from "../../core/api.js";
import { scrollToEnd, topInView } from "../../core/scrolling.js";
import { openQuestions, setQuestion } from "../../core/store.js";
import { changed, unfoldDiffs } from "../files/changed-files.js";
import { showFind } from "./find.js";
import { foldsIn, restoreFolds } from "./folds.js";
import { isWaitingAtEnd, scrollToSpot, spotInView } from "./place.js";
import { answerRevision, correctAddress } from "./questions.js";
import { ShownAnswer } from "./shown-answer.js";
import { forkKey } from "./surroundings.js";
import { coversCalls, markTarget, pointsAtSomething } from "./target.js";

/** @import { AnswerView } from "render/answer.js" */
/** @import { Marker, Match } from "./matches.js" */
/** @import { Target } from "./target.js" */

/**
 * @typedef {object} Bookmark
 * @property {import("./place.js").Spot | "end"} spot
 * @property {import("./folds.js").Folds} folds
 * @property {import("render/calls.js").CallFilter} filter
 * @property {boolean} source
 */

const ASIDES = ".message, .command, .undelivered";

/** The parts of an answer that each scope covers, besides its calls. */
const PARTS = new Map([
  ["all", `:scope > :is(.question, .answer, ${ASIDES})`],
  ["q", `:scope > :is(.question, ${ASIDES})`],
  ["a", `:scope > :is(.answer, ${ASIDES})`],
  ["reasoning", ".thought, .thinking"],
  ["everything", `:scope > :is(.question, .answer, .reasoning, .compaction, .callout, .stack, .outcome, ${ASIDES})`],
]);

/**
 * Marks a search's terms in the parts of an answer that its scope covers.
 * @param {AnswerView} view
 * @param {Marker} marker
 * @param {string} scope
 * @returns {Promise<Match[]>}
 */
async function markMatches(view, marker, scope) {
  if (scope === "reasoning") unfold(view.reasoning);
  const selector = PARTS.get(scope) ?? (coversCalls(scope) ? null : PARTS.get("all"));
  const parts = selector ? [...view.element.querySelectorAll(selector)] : [];
  const inParts = parts.flatMap((part) => marker.mark(part));
  if (!coversCalls(scope) || view.answer.call_count === 0) return inParts;

  const wereCallsOpen = view.calls.element.open;
  const cards = await view.calls.cardsOf((call) => marker.isInCall(call, scope));
  if (cards.length === 0) view.calls.element.open = wereCallsOpen;
  return [...inParts, ...(await marker.markCalls(cards, scope))];
}

/**
 * Scrolls to what an address points at.
 * @param {Element | null | undefined} element
 */
function land(element) {
  markTarget(element);
  element?.scrollIntoView({ block: "start" });
}

export class AnswerMode {
  element = el("div");
  #sid;
  #latest = new Latest();
  /** @type {ShownAnswer | null} */
  #shown = null;
  /** Whether the shown question was the session's last one when it was loaded. */
  #wasLast = false;
  /** @type {{ seq: Key | undefined, bookmark: Bookmark | null } | null} The question that was shown before this one. */
  #left = null;

  /** @param {string} sid */
  constructor(sid) {
    this.#sid = sid;
  }

  /**
   * @param {Api.QuestionRow} question
   * @param {Target} target
   * @param {Bookmark} [visited] Where the reader was, if this is a return through the browser's history.
   */
  async show(question, target, visited) {
    const isCurrent = this.#latest.start();
    const isAnother = question.seq !== this.#shown?.seq;
    setQuestion(question);
    const answer = await this.#answerTo(question);
    if (!isCurrent()) return;
    // One step too many must not cost the reader their place.
    const isStepBack = isAnother && question.seq === this.#left?.seq && !pointsAtSomething(target);
    const bookmark = visited ?? (isStepBack ? this.#left?.bookmark : null);
    if (isAnother) this.#left = { seq: this.shownSeq, bookmark: this.bookmark() };
    const shown = this.#put(question, answer);
    shown.follows = false;
    await shown.draw();

    const filesLoaded = shown.loadFiles().catch(() => {}); // the answer can be read without its list of files
    if (bookmark || target.file || target.fork) await filesLoaded;
    if (bookmark) await this.#reopen(shown.view, bookmark);
    if (!isCurrent()) return;

    await this.#land(shown, target);
    if (!isCurrent()) return;
    if (bookmark && bookmark.spot !== "end") {
      scrollToSpot(shown.view.element, bookmark.spot);
    } else if (bookmark || (isAnother && question.running && !pointsAtSomething(target))) {
      scrollToEnd();
      shown.follows = question.running;
    }
  }

  /** @param {Api.QuestionRow} current The chosen question, as the list now has it. */
  async refresh(current) {
    const isCurrent = this.#latest.start();
    const last = openQuestions().at(-1) ?? current;
    // Only someone who is waiting at the end of the last answer is taken along to what follows.
    const wanted = () => (this.#wasLast && isWaitingAtEnd() ? last : current);
    let question = wanted();
    let answer = await this.#answerTo(question);
    if (question !== current && wanted() === current) {
      question = current; // a card was opened meanwhile
      answer = await this.#answerTo(current);
    }
    if (!isCurrent()) return;

    const isAnother = question.seq !== this.#shown?.seq;
    const hasGrown = this.#wasLast && answerRevision(question) !== this.#shown?.revision;
    if (isAnother) correctAddress(this.#sid, question);
    setQuestion(question);
    const shown = this.#put(question, answer);
    shown.follows ||= hasGrown;
    const drawn = shown.draw();
    if (question !== current) scrollToEnd();
    await drawn;
    shown.loadFiles().catch(() => {});
  }

  /** Draws again what depends on the list of sessions. */
  redraw() {
    this.#shown?.draw();
  }

  /** @returns {Bookmark | null} */
  bookmark() {
    if (!this.#shown) return null;
    const { view, answer } = this.#shown;
    const spot = answer.running && isWaitingAtEnd() ? "end" : spotInView(view.element);
    return { spot, folds: foldsIn(view.element), filter: { ...view.calls.filter }, source: view.showsSource };
  }

  /** The question that is on screen. While another one is loading, that is not the chosen one. */
  get shownSeq() {
    return this.#shown?.seq;
  }

  /** How many of the question's calls the reader has scrolled past. */
  callsPassed() {
    const cards = [...this.element.querySelectorAll(".calls[open] > .cards > .card")];
    return cards.findLastIndex((card) => card.checkVisibility() && topInView(card) < 0) + 1;
  }

  dispose() {
    this.#latest.cancel();
  }

  /**
   * A question's answer, which is fetched unless the one on screen is up to date.
   * @param {Api.QuestionRow} question
   */
  async #answerTo(question) {
    if (this.#shown?.revision === answerRevision(question)) return this.#shown.answer;
    return api("GET /api/turn/{sid}/{seq}", { sid: this.#sid, seq: question.seq });
  }

  /**
   * Makes an answer the shown one. The same question keeps its elements, and so the selection and the open cards.
   * @param {Api.QuestionRow} question
   * @param {Api.Answer} answer
   */
  #put(question, answer) {
    if (this.#shown?.seq !== answer.seq) {
      this.#shown = new ShownAnswer(this.#sid, answer);
      setChildren(this.element, this.#shown.view.element);
      byId("reader").scrollTop = 0;
    }
    this.#shown.answer = answer;
    this.#shown.revision = answerRevision(question);
    this.#wasLast = question.number === openQuestions().length;
    return this.#shown;
  }

  /**
   * @param {AnswerView} view
   * @param {Bookmark} bookmark
   */
  async #reopen(view, { folds, filter, source }) {
    view.showSource(source);
    restoreFolds(view.element, folds);
    if (!view.calls.element.open) return;
    await view.calls.cardsOf(() => false);
    view.calls.setFilter(filter);
    restoreFolds(view.element, folds);
  }

  /**
   * Opens what an address points at, and scrolls to it.
   * @param {ShownAnswer} shown
   * @param {Target} target
   */
  async #land({ view, files }, target) {
    const file = files.find((each) => each.path === target.file);
    if (target.find && (await showFind(target, { mark: (marker) => markMatches(view, marker, target.scope) }))) return;
    if (file) {
      const found = await view.calls.cardsOf((call) => changed(call, file));
      for (const { call, card } of found) unfoldDiffs(card, call, file);
      if (view.element.isConnected) land(found[0]?.card);
    } else if (target.call !== null) {
      const [found] = await view.calls.cardsOf((call) => call.number === target.call);
      if (found) unfold(found.card);
      if (view.element.isConnected) land(found?.card);
    } else if (target.fork || target.end) {
      const key = target.fork ? forkKey(target.fork) : "outcome";
      land([...view.element.children].find((part) => keyOf(part) === key));
    }
  }
}

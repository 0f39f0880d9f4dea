// The In order mode: the whole session as one scroll. A question is fetched when it comes near the viewport.

import { byId, unfold } from "render/dom.js";
import { entryRow } from "render/in-order.js";
import { keyOf } from "render/sync.js";
import { Latest } from "../../core/api.js";
import { isAtEnd } from "../../core/scrolling.js";
import { openQuestions, setQuestion, state } from "../../core/store.js";
import { changed, unfoldDiffs } from "../files/changed-files.js";
import { AnchoredList } from "./anchored-list.js";
import { showFind } from "./find.js";
import { foldsIn, restoreFolds } from "./folds.js";
import { markItems } from "./order-matches.js";
import { OrderedQuestion } from "./ordered-question.js";
import { isWaitingAtEnd } from "./place.js";
import { loadForPaper, printout, waitUntilPrintable } from "./printout.js";
import { answerRevision, correctAddress } from "./questions.js";
import { childrenOf, forkKey, forkParts, noticeParts } from "./surroundings.js";
import { markTarget, mayPointAtCall, pointsAtSomething } from "./target.js";

/** @import { OrderedExchange } from "render/in-order.js" */
/** @import { Entry } from "render/items.js" */
/** @import { Row } from "./ordered-question.js" */
/** @import { Target } from "./target.js" */

/**
 * @typedef {object} Bookmark
 * @property {import("./anchored-list.js").Anchor | "end"} place
 * @property {{ seq: Key, runs: [number, boolean][] }[]} questions Those in view, and which of their runs are open.
 * @property {Record<string, import("./folds.js").Folds>} folds By the row's key.
 */

/** The bar covers this much of the view's top. */
const BAR_PIXELS = 36;
/** The question at this depth of the view is the chosen one. */
const READING_LINE_PIXELS = 110;
/** What an address points at lands this far down, so that what led to it shows too. */
const LANDING_PIXELS = 140;
/** The most fetches at once. Dragging the scrollbar passes hundreds of questions, which must not delay the last one. */
const MAX_LOADS = 3;
/** How long the address lags behind the scroll, since browsers limit how often it may change. */
const ADDRESS_DELAY_MS = 150;

export class OrderMode {
  /** @type {AnchoredList<Row>} */
  #list = new AnchoredList(byId("reader"), (drawn, hasScrolled) => this.#afterDraw(drawn, hasScrolled));
  element = this.#list.element;
  /** @type {Map<Key, OrderedQuestion>} The questions by seq, in the session's order. */
  #questions = new Map();
  /** @type {Row[]} */
  #drawn = [];
  #loads = 0;
  #latest = new Latest();
  #addressTimer = 0;
  /** The revision of the session's last question, which tells whether the session has grown. */
  #endRevision = "";
  /** @type {HTMLElement | null} The copy for paper, while there is one. */
  #printout = null;
  #isLoadingAll = false;
  #sid;
  #onDraw;

  /**
   * @param {string} sid
   * @param {(isQuestionAbove: boolean) => void} onDraw Told whether the chosen question's text has scrolled away.
   */
  constructor(sid, onDraw) {
    this.#sid = sid;
    this.#onDraw = onDraw;
    this.element.classList.add("transcript");
  }

  /**
   * @param {Api.QuestionRow} question
   * @param {Target} target
   * @param {Bookmark} [bookmark] Where the reader was, if this is a return.
   */
  async show(question, target, bookmark) {
    const isCurrent = this.#latest.start();
    const isFirstShow = this.#questions.size === 0;
    clearTimeout(this.#addressTimer);
    setQuestion(question);
    if (isFirstShow || !this.#questions.has(question.seq)) this.#takeQuestions();
    const ordered = /** @type {OrderedQuestion} */ (this.#questions.get(question.seq));
    const rows = this.#rows();
    // Notices that belong to no question stand above the first one.
    const start =
      question.number === 1 ? { key: rows[0].key, top: BAR_PIXELS } : { key: ordered.rows()[0].key, top: 0 };
    const loading = ordered.load();
    const isAimed = bookmark !== undefined || pointsAtSomething(target);
    if (isFirstShow || !isAimed) this.#list.setRows(rows, start);
    // One of the last questions cannot rise to the top, so the eye needs help to find it.
    if (!isFirstShow && !isAimed) markTarget(this.#list.drawnElement(ordered.rows()[0].key));

    await loading;
    if (mayPointAtCall(target)) await ordered.loadCalls();
    if (bookmark) await this.#reopen(bookmark);
    if (!isCurrent()) return;

    if (isAimed) this.#list.goTo(start);
    if (ordered.exchange) await this.#land(ordered, ordered.exchange, target);
    if (!isCurrent()) return;
    if (bookmark) this.#list.goTo(bookmark.place);
    else if (isFirstShow && question.running && !isAimed) this.#list.goTo("end");
  }

  /** @param {Api.QuestionRow} current The chosen question, as the list now has it. */
  async refresh(current) {
    const endBefore = this.#endRevision;
    this.#takeQuestions();
    for (const ordered of this.#questions.values()) ordered.retry();
    const isFollowing = this.#endRevision !== endBefore && isWaitingAtEnd();
    if (this.#endRevision !== endBefore) this.#list.release();
    this.#choose(isFollowing ? (openQuestions().at(-1) ?? current) : current);
    this.#list.setRows(this.#rows(), isFollowing ? "end" : undefined);
    // The next refresh waits for this one, so that a slow server is not asked faster than it answers.
    await Promise.all(this.#drawnQuestions().map((ordered) => ordered.load()));
    await this.#loadDrawnCalls();
  }

  /**
   * Jumps to the start or the end. The browser would glide there, and miss it as the rows on the way are measured.
   * @param {"start" | "end"} edge
   */
  goToEdge(edge) {
    const questions = openQuestions();
    this.#choose(questions[edge === "end" ? questions.length - 1 : 0]);
    this.#list.goTo(edge === "end" ? "end" : { key: this.#rows()[0].key, top: BAR_PIXELS });
  }

  /**
   * Loads the whole session, and makes its copy for paper.
   * @param {(done: number, total: number) => void} onProgress
   * @returns {Promise<boolean>} False if the reader has left meanwhile, or if this is under way already.
   */
  async prepareToPrintAll(onProgress) {
    if (this.#isLoadingAll) return false;
    const questions = [...this.#questions.values()];
    this.#isLoadingAll = true;
    try {
      await loadForPaper(questions, (done) => {
        onProgress(done, questions.length);
        return this.element.isConnected;
      });
      if (!this.element.isConnected) return false;
      this.#list.setRows(this.#rows());
      this.removePrintout();
      await waitUntilPrintable(this.addPrintout());
      return this.element.isConnected;
    } finally {
      this.#isLoadingAll = false;
    }
  }

  /** Makes the copy for paper from what has been loaded, unless there is one. */
  addPrintout() {
    this.#printout ??= printout(
      this.#rows((ordered) => ordered.rowsForPaper()),
      this.#list.kept,
    );
    this.element.before(this.#printout);
    return this.#printout;
  }

  removePrintout() {
    this.#printout?.remove();
    this.#printout = null;
  }

  /** Draws again what depends on the list of sessions. */
  redraw() {
    for (const ordered of this.#questions.values()) ordered.forgetRows();
    this.#list.setRows(this.#rows());
  }

  /** @returns {Bookmark | null} */
  bookmark() {
    const anchor = this.#list.anchor();
    if (!anchor) return null;
    const isFollowing = openQuestions().at(-1)?.running && isWaitingAtEnd();
    const inView = this.#drawnQuestions();
    const questions = inView.map(({ question, exchange }) => ({
      seq: question.seq,
      runs: [...(exchange?.openRuns ?? [])],
    }));
    /** @type {Bookmark["folds"]} */
    const folds = {};
    for (const { key } of inView.flatMap((ordered) => ordered.rows())) {
      const element = this.#list.kept.get(key);
      if (element) folds[key] = foldsIn(element);
    }
    return { place: isFollowing ? "end" : anchor, questions, folds };
  }

  get shownSeq() {
    return state.question?.seq;
  }

  /** How many of the chosen question's calls the reader has scrolled past. */
  callsPassed() {
    const top = this.#list.rowAt(BAR_PIXELS);
    if (!top?.owner.exchange || top.owner.question.seq !== state.question?.seq) return 0;
    const rows = top.owner.rows();
    const topIndex = rows.findIndex((row) => row.key === top.key);
    return rows.slice(topIndex).find((row) => row.call !== undefined)?.call ?? top.owner.question.call_count;
  }

  dispose() {
    this.#latest.cancel();
    this.#list.dispose();
    this.removePrintout();
    clearTimeout(this.#addressTimer);
  }

  /** Takes over the open session's questions, keeping what has been loaded of each. */
  #takeQuestions() {
    const known = this.#questions;
    const questions = openQuestions();
    this.#questions = new Map();
    for (const question of questions) {
      const ordered =
        known.get(question.seq) ?? new OrderedQuestion(this.#sid, question, (each) => this.#afterChange(each));
      ordered.question = question;
      this.#questions.set(question.seq, ordered);
    }
    this.#endRevision = answerRevision(questions[questions.length - 1]);
  }

  /** @param {(ordered: OrderedQuestion) => Row[]} [rowsOf] */
  #rows(rowsOf = (ordered) => ordered.rows()) {
    const children = childrenOf(this.#sid);
    const withNotices = new Set(state.session?.list?.notices.map((notice) => notice.question));
    /** @type {Row[]} */
    const rows = [];
    for (const owner of this.#questions.values()) {
      const { seq, number } = owner.question;
      /** @param {import("render/sync.js").Part} part */
      const asRow = (part) => ({ ...entryRow(part.key, "is-notice", part), owner });
      if (number === 1) rows.push(...noticeParts(this.#sid, null).map(asRow));
      for (const row of rowsOf(owner)) rows.push(row);
      if (withNotices.has(seq)) rows.push(...noticeParts(this.#sid, seq).map(asRow));
      rows.push(...forkParts(children, number).map(asRow));
    }
    return rows;
  }

  #drawnQuestions() {
    return [...new Set(this.#drawn.map((row) => row.owner))];
  }

  /**
   * Redraws after a question has loaded something, or a run in it was opened or closed.
   * @param {OrderedQuestion} ordered
   */
  #afterChange(ordered) {
    const { exchange } = ordered;
    const isOnlyForPaper = this.#isLoadingAll && !this.#drawnQuestions().includes(ordered);
    if (!this.element.isConnected || isOnlyForPaper) return;
    // A further call may turn single calls into a run, which must not swallow a card that is being read.
    exchange?.openNewRunsWith(({ index }) => !!this.#list.kept.get(exchange.keyOf(index))?.querySelector("[open]"));
    this.#list.setRows(this.#rows());
  }

  /**
   * @param {Row[]} drawn
   * @param {boolean} hasScrolled
   */
  #afterDraw(drawn, hasScrolled) {
    this.#drawn = drawn;
    if (hasScrolled) {
      // The last questions may be too short ever to reach the reading line.
      const isPastAll = isAtEnd() && byId("reader").scrollTop > 0;
      const row = isPastAll ? drawn.at(-1) : this.#list.rowAt(READING_LINE_PIXELS);
      if (row && row.owner.question.seq !== state.question?.seq) this.#choose(row.owner.question);
    }
    this.#loadDrawn();
    const top = this.#list.rowAt(BAR_PIXELS);
    const chosenSeq = state.question?.seq;
    const isOpening = top?.key === `${chosenSeq} head` || top?.key === `${chosenSeq} question`;
    this.#onDraw(top?.owner.question.seq === chosenSeq && !isOpening && byId("reader").scrollTop > 0);
  }

  /** Fetches what the drawn rows lack, starting nearest to the chosen question. */
  #loadDrawn() {
    const chosen = state.question?.number ?? 0;
    /** @param {OrderedQuestion} ordered */
    const distance = (ordered) => Math.abs(ordered.question.number - chosen);
    const lacking = this.#drawnQuestions().filter((ordered) => ordered.needsLoading);
    lacking.sort((a, b) => distance(a) - distance(b));
    for (const ordered of lacking.slice(0, MAX_LOADS - this.#loads)) this.#load(ordered);
    this.#loadDrawnCalls();
  }

  #loadDrawnCalls() {
    const withCards = new Set(this.#drawn.filter((row) => row.isCard).map((row) => row.owner));
    return Promise.all([...withCards].map((ordered) => ordered.loadCalls()));
  }

  /** @param {OrderedQuestion} ordered */
  async #load(ordered) {
    this.#loads += 1;
    await ordered.load();
    this.#loads -= 1;
    if (this.element.isConnected) this.#loadDrawn();
  }

  /** @param {Api.QuestionRow} question */
  #choose(question) {
    if (question.seq !== state.question?.seq) {
      clearTimeout(this.#addressTimer);
      this.#addressTimer = setTimeout(() => correctAddress(this.#sid, question), ADDRESS_DELAY_MS);
    }
    setQuestion(question);
  }

  /** @param {Bookmark} bookmark */
  async #reopen({ questions, folds }) {
    const loads = questions.map(async ({ seq, runs }) => {
      const ordered = this.#questions.get(seq);
      await ordered?.load();
      if (!ordered?.exchange) return;
      ordered.exchange.openRuns = new Map(runs);
      ordered.forgetRows();
      if (ordered.rows().some((row) => row.isCard)) await ordered.loadCalls();
    });
    await Promise.all(loads);
    this.#list.setRows(this.#rows());
    for (const [key, foldsOfRow] of Object.entries(folds)) {
      const element = this.#list.keep(key);
      if (element) restoreFolds(element, foldsOfRow);
    }
  }

  /**
   * Builds the rows of some items, opening the runs that hide them.
   * @param {OrderedQuestion} ordered
   * @param {OrderedExchange} exchange
   * @param {Entry[]} entries
   */
  #rowsOf(ordered, exchange, entries) {
    const wanted = new Set(entries);
    exchange.openRunsWith((entry) => wanted.has(entry));
    ordered.forgetRows();
    this.#list.setRows(this.#rows());
    return entries.map(({ index }) => this.#list.keep(exchange.keyOf(index)));
  }

  /**
   * Opens what an address points at, and scrolls to it.
   * @param {OrderedQuestion} ordered
   * @param {OrderedExchange} exchange
   * @param {Target} target
   */
  async #land(ordered, exchange, target) {
    const file = ordered.files.find((each) => each.path === target.file);
    /** @param {Entry} entry */
    const callOf = ({ item }) => (item.kind === "call" ? exchange.calls[item.call] : undefined);
    /** @param {Entry} entry */
    const isTarget = (entry) => {
      const call = callOf(entry);
      if (file) return !!call && changed(call, file);
      return entry.index === target.item || call?.number === target.call;
    };

    if (target.find && (await this.#showFind(ordered, exchange, target))) return;
    if (target.fork || target.end) {
      this.#landOn(target.fork ? forkKey(target.fork) : exchange.keyOf("end"));
    } else {
      const entries = exchange.entries.filter(isTarget);
      if (entries.length === 0) return;
      for (const [index, row] of this.#rowsOf(ordered, exchange, entries).entries()) {
        const fold = row?.querySelector(".entry-content > details");
        const call = callOf(entries[index]);
        if (!(fold instanceof HTMLDetailsElement)) continue;
        if (file && call) unfoldDiffs(fold, call, file);
        else unfold(fold);
      }
      this.#landOn(exchange.keyOf(entries[0].index));
    }
  }

  /** @param {string} key */
  #landOn(key) {
    markTarget(this.#list.keep(key));
    this.#list.goTo({ key, top: LANDING_PIXELS });
  }

  /**
   * @param {OrderedQuestion} ordered
   * @param {OrderedExchange} exchange
   * @param {Target} target
   */
  #showFind(ordered, exchange, target) {
    const { scope } = target;
    return showFind(target, {
      mark: async (marker) => {
        /** @param {"question" | "end"} name */
        const markRow = (name) => {
          const row = this.#list.keep(exchange.keyOf(name));
          return row ? marker.mark(row) : [];
        };
        const inQuestion = ["all", "q", "everything"].includes(scope) ? markRow("question") : [];
        const inEnding = scope === "everything" ? markRow("end") : [];
        const inItems = await markItems(exchange, marker, scope, (entries) => this.#rowsOf(ordered, exchange, entries));
        return [...inQuestion, ...inItems, ...inEnding];
      },
      reach: (mark, scroll) => {
        const row = mark.closest(".entry");
        if (!row) return; // it is in the session's title
        const key = keyOf(row) ?? "";
        // Its run may have been closed since.
        this.#rowsOf(
          ordered,
          exchange,
          exchange.entries.filter(({ index }) => exchange.keyOf(index) === key),
        );
        this.#list.goInto(key, scroll);
      },
    });
  }
}

// The Conversation tab: decides which question the address names, and has one of the two modes show it.

import { t } from "i18n";
import { byId, el, setChildren } from "render/dom.js";
import { itemPart } from "render/items.js";
import { SAID, unfoldForPaper } from "render/paper.js";
import { sync } from "render/sync.js";
import { emptyState } from "render/widgets.js";
import { currentPlace, eventsHref, go, historyEntryId, questionHref } from "../../core/address.js";
import { api, Latest } from "../../core/api.js";
import { isInView } from "../../core/scrolling.js";
import { remember, settings } from "../../core/settings.js";
import { on, renderContext, setQuestion, state } from "../../core/store.js";
import { AnswerMode } from "./answer-mode.js";
import { hasFailure, nearestFailure, TURN_END } from "./failures.js";
import { closeFind, showFind } from "./find.js";
import { ModeBar } from "./mode-bar.js";
import { OrderMode } from "./order-mode.js";
import { watchWaitingReader } from "./place.js";
import { correctAddress, defaultQuestion, findQuestion } from "./questions.js";
import { familyRevision, noticeParts } from "./surroundings.js";
import { markedTarget, markTarget, targetOf } from "./target.js";
import { saveVisit, visitOf } from "./visits.js";

/** @import { Visit } from "./visits.js" */

/** @type {ConversationView | null} */
let openView = null;

/** The Conversation tab, if it is the one that is open. */
export const openConversation = () => openView;

/** @implements {View} */
export class ConversationView {
  element = el("div", { class: "conversation" });
  #bar = new ModeBar({ setInOrder: (inOrder) => this.setInOrder(inOrder), nextFailure: () => this.stepFailure(1) });
  /** What shows when there is no question. */
  #instead = el("div", { class: "exchange" });
  /** @type {AnswerMode | OrderMode | null} */
  #mode = null;
  inOrder = settings.inOrder;
  #sid;
  #latest = new Latest();
  #listening = new AbortController();
  /** The entry of the browser's history that is being shown. */
  #entryId = 0;
  /** Whether the mode has got to where the address, or the reader's earlier visit, sends it. */
  #hasArrived = false;
  /** What the view last showed of the session's subagents and forks. */
  #family;

  /** @param {string} sid */
  constructor(sid) {
    this.#sid = sid;
    this.#family = familyRevision(sid);
    const { signal } = this.#listening;
    on(["chats"], () => this.#followFamily(), signal);
    addEventListener("pagehide", () => this.#saveVisit(), { signal });
    addEventListener("click", (event) => this.#jumpAgain(event), { signal });
    addEventListener("beforeprint", () => this.#beforePrint(), { signal });
    addEventListener("afterprint", () => this.#mode instanceof OrderMode && this.#mode.removePrintout(), { signal });
    watchWaitingReader(signal);
  }

  /** The open session's list of questions. It is never null here, since a view exists only while there is one. */
  get #list() {
    return /** @type {Api.QuestionList} */ (state.session?.list);
  }

  /** @param {Place} place */
  async show({ key, params }) {
    openView = this;
    const visit = this.#enterHistoryEntry();
    const isCurrent = this.#latest.start();
    this.#hasArrived = false;

    // A link from a subagent names that subagent, and only the server knows which question started it.
    const child = params.get("child");
    const origin = child ? await this.#originOf(child) : null;
    if (!isCurrent()) return;

    const { questions } = this.#list;
    const seq = origin ? String(origin.seq) : key;
    const named =
      seq === null
        ? defaultQuestion(questions, params.get("at") === "latest")
        : findQuestion(questions, seq, params.get("m"));
    const target = targetOf(params);
    if (origin) target.call = origin.call;
    closeFind();
    markTarget(null);
    if (!named) {
      await this.#showNoQuestion(key, target);
      return;
    }

    if (target.item !== null || visit?.byLink) this.inOrder = true; // only that mode has a row for every item
    // In order, the address lags a moment behind the scroll.
    const visited = visit?.inOrder === this.inOrder ? questions.find((each) => each.seq === visit.seq) : undefined;
    const isReturn = visited !== undefined && (this.inOrder || visited === named);
    const question = isReturn ? visited : named;
    if (question !== named) correctAddress(this.#sid, question);
    else if (String(question.seq) !== key) correctAddress(this.#sid, question, Object.fromEntries(params));

    await this.#useMode().show(question, target, isReturn ? visit?.bookmark : undefined);
    if (isCurrent()) this.#hasArrived = true;
  }

  async refresh() {
    const before = state.question;
    const current = before && findQuestion(this.#list.questions, String(before.seq), before.message_id);
    if (!current || this.#mode?.shownSeq === undefined) {
      await this.show(currentPlace());
      return;
    }
    await this.#useMode().refresh(current);
  }

  dispose() {
    this.#saveVisit();
    this.#latest.cancel();
    this.#listening.abort();
    this.#mode?.dispose();
    if (openView === this) openView = null;
  }

  /** @param {boolean} inOrder */
  setInOrder(inOrder) {
    const { question, place } = state;
    remember({ inOrder });
    if (inOrder === this.inOrder || !question) return;
    this.inOrder = inOrder;
    // Both modes can show a search's matches and a call, if the reader is still looking at those.
    const { find, scope, part, call } = targetOf(place.params);
    const kept = byId("find").hidden ? { call: this.#isAtTarget() ? call : null } : { find, in: scope, part, call };
    correctAddress(this.#sid, question, kept);
    go(location.hash);
  }

  /**
   * Goes to the next or the previous failure, in this question or another.
   * @param {1 | -1} direction
   */
  async stepFailure(direction) {
    const { question, place } = state;
    if (!question || !this.#mode) return;
    const from = { number: question.number, position: this.#positionAmongCalls(this.#mode) };
    try {
      const found = await nearestFailure(this.#sid, this.#list.questions, from, direction);
      if (state.place.sid !== place.sid || openView !== this) return;
      if (found) go(questionHref(this.#sid, found.question, found.params));
      else this.#bar.say(t(direction > 0 ? "failure.no_later" : "failure.no_earlier"));
    } catch (error) {
      this.#bar.say(/** @type {Error} */ (error).message);
    }
  }

  /**
   * Goes to the start or the end of a session that is read in order.
   * @param {"start" | "end"} edge
   * @returns {boolean} Whether the session is read in order. If not, nothing happens.
   */
  goToEdge(edge) {
    if (!(this.#mode instanceof OrderMode)) return false;
    this.#mode.goToEdge(edge);
    return true;
  }

  /** Prints. A session in order is loaded first, for which the browser's own command leaves no time. */
  async print() {
    /** @param {number} n @param {number} m */
    const sayProgress = (n, m) => this.#bar.say(t("print.preparing", { n, m }));
    const isReady = this.#mode instanceof OrderMode ? await this.#mode.prepareToPrintAll(sayProgress) : true;
    if (isReady) window.print();
  }

  #beforePrint() {
    if (this.#mode instanceof OrderMode) this.#mode.addPrintout();
    else unfoldForPaper(this.element, SAID);
  }

  /** Whether the reader is looking at what the address points at, or is on the way there. */
  #isAtTarget() {
    const marked = markedTarget();
    return !this.#hasArrived || (marked !== null && isInView(marked));
  }

  /**
   * Where the reader is: at a call's number, between two of them, or at the turn's end.
   * @param {AnswerMode | OrderMode} mode
   */
  #positionAmongCalls(mode) {
    const { call, end } = targetOf(state.place.params);
    if (this.#isAtTarget() && end) return TURN_END;
    if (this.#isAtTarget() && call !== null) return call;
    return mode.callsPassed() + 0.5;
  }

  /** The mode that `inOrder` asks for, on screen. */
  #useMode() {
    const { inOrder } = this;
    this.#bar.update({ inOrder, hasFailures: this.#list.questions.some(hasFailure) });
    const Wanted = inOrder ? OrderMode : AnswerMode;
    if (this.#mode instanceof Wanted) return this.#mode;

    /** @param {boolean} isQuestionAbove */
    const remind = (isQuestionAbove) => this.#bar.remindOf(this.#sid, isQuestionAbove ? state.question : null);
    const previous = this.#mode;
    const mode = inOrder ? new OrderMode(this.#sid, remind) : new AnswerMode(this.#sid);
    previous?.dispose();
    remind(false);
    this.element.classList.toggle("in-order", inOrder);
    // The bar stays in the DOM, and so the switch keeps the focus.
    if (previous) previous.element.replaceWith(mode.element);
    else setChildren(this.element, this.#bar.element, mode.element);
    this.#mode = mode;
    return mode;
  }

  /**
   * Follows a click on a link to the current address. The browser ignores it, but the reader may have scrolled on.
   * @param {MouseEvent} event
   */
  #jumpAgain(event) {
    const link = event.target instanceof Element && event.target.closest("a.question-row, .reminder a");
    const isPlainClick = !(event.ctrlKey || event.metaKey || event.shiftKey || event.defaultPrevented);
    if (!this.inOrder || !link || !isPlainClick || link.getAttribute("href") !== location.hash) return;
    event.preventDefault();
    go(location.hash);
  }

  /** Redraws when subagents or forks are listed or move on, so that cards and marks keep up with them. */
  #followFamily() {
    const family = familyRevision(this.#sid);
    if (family === this.#family || state.session?.sid !== this.#sid) return;
    this.#family = family;
    this.#mode?.redraw();
    // The fork that the address names may have been read only now.
    const awaitsFork = state.place.params.has("fork") && !markedTarget();
    if (awaitsFork) go(location.hash);
  }

  /**
   * Saves the history entry that is being left, and takes up the current one.
   * @returns {Visit | undefined} What it showed before, if Back, Forward or Reload has led to it.
   */
  #enterHistoryEntry() {
    const entryId = historyEntryId();
    if (entryId === this.#entryId) return undefined;
    this.#saveVisit();
    this.#entryId = entryId;
    const visit = visitOf(entryId);
    return visit?.sid === this.#sid ? visit : undefined;
  }

  #saveVisit() {
    const seq = this.#mode?.shownSeq;
    const bookmark = this.#hasArrived && this.#mode?.bookmark();
    if (seq === undefined || !bookmark) return;
    const { inOrder } = this;
    saveVisit(this.#entryId, { sid: this.#sid, seq, inOrder, byLink: inOrder && !settings.inOrder, bookmark });
  }

  /** @param {string} child */
  async #originOf(child) {
    try {
      return await api("GET /api/chats/{sid}/children/{child}", { sid: this.#sid, child });
    } catch {
      return null; // the session then opens as if the link had named no subagent
    }
  }

  /**
   * Says that the session has no such question, or none at all. Commands and prompts may have been typed even so.
   * @param {string | null} seq
   * @param {import("./target.js").Target} target
   */
  async #showNoQuestion(seq, target) {
    const { questions, asides } = this.#list;
    this.#mode?.dispose();
    this.#mode = null;
    this.element.classList.remove("in-order");
    setQuestion(null);

    let explanation;
    if (questions.length > 0) {
      const link = el("a", { href: questionHref(this.#sid, questions[0]) }, t("question.first"));
      explanation = emptyState("questions", t("question.missing", { seq: seq ?? "" }), link);
    } else {
      const link = el("a", { href: eventsHref(this.#sid) }, t("notice.events"));
      explanation = emptyState("questions", t("questions.none"), link);
    }
    const context = renderContext(this.#sid);
    const asideParts = asides.map((item, index) => itemPart(`aside ${index}`, item, context));
    sync(this.#instead, [...noticeParts(this.#sid, null), ...asideParts]);
    setChildren(this.element, this.#instead, explanation);
    if (target.find && questions.length === 0)
      await showFind(target, { mark: async (marker) => marker.mark(this.#instead) });
  }
}

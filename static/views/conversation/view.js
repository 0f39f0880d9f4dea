// The Conversation tab: decides which question to show, loads its answer, and scrolls to what the address asks for.

import { t } from "i18n";
import { byId, el, setChildren, unfold } from "render/dom.js";
import { emptyState } from "render/widgets.js";
import { currentPlace, eventsHref, historyEntryId, questionHref } from "../../core/address.js";
import { api, Latest } from "../../core/api.js";
import { isAtEnd, scrollToEnd } from "../../core/scrolling.js";
import { openLogEpoch, replaceAddress, setQuestion, state } from "../../core/store.js";
import { showDiffs } from "../files/changed-files.js";
import { closeFind, isFindOpen, showFind } from "./find.js";
import { linkedNotice, ShownAnswer } from "./shown-answer.js";
import { saveVisit, visitOf } from "./visits.js";

/** @import { Visit } from "./visits.js" */

/**
 * The question that an address names. The message's id wins over the seq, since migration renumbers seqs.
 * @param {Api.QuestionRow[]} questions
 * @param {string} seq
 * @param {string | null} messageId
 */
function findQuestion(questions, seq, messageId) {
  const withSeq = questions.find((question) => String(question.seq) === seq);
  if (!messageId || withSeq?.message_id === messageId) return withSeq;
  const withId = questions.find((question) => question.message_id === messageId);
  return withId ?? withSeq;
}

/**
 * The question to show when the address names none: where a running session is at work, else its own first one.
 * @param {Api.QuestionRow[]} questions
 */
function defaultQuestion(questions) {
  const last = questions.at(-1);
  if (last?.running) return last;
  return questions.find((question) => !question.inherited) ?? last;
}

/**
 * A revision for a question's answer. Whenever the answer changes, so does the question's row or the log's epoch.
 * @param {Api.QuestionRow} question
 */
const answerRevision = (question) => JSON.stringify([openLogEpoch(), question]);

/**
 * Opens the card of the call that started a subagent.
 * @param {ShownAnswer} shown
 * @param {Api.ChildOrigin} origin
 */
async function showOrigin(shown, origin) {
  const [found] = await shown.view.calls.cardsOf((call) => call.number === origin.call);
  if (!found) return;
  unfold(found.card);
  found.card.scrollIntoView({ block: "center" });
}

/** @implements {View} */
export class ConversationView {
  element = el("div", { class: "conversation" });
  #sid;
  #latest = new Latest();
  /** @type {ShownAnswer | null} */
  #shown = null;
  /** The entry of the browser's history that is being shown. */
  #entryId = 0;
  /** Whether the shown question was the session's last one when it was loaded. */
  #wasLast = false;

  /** @param {string} sid */
  constructor(sid) {
    this.#sid = sid;
  }

  /** A view exists only while the open session has its list. */
  get #list() {
    return /** @type {Api.QuestionList} */ (state.session?.list);
  }

  /** @param {Place} place */
  async show({ key, params }) {
    const { questions } = this.#list;
    const earlierVisit = this.#enterHistoryEntry();
    const isCurrent = this.#latest.start();

    // A link from a subagent names that subagent, and only the server knows which question started it.
    const child = params.get("child");
    const origin = child ? await this.#originOf(child) : null;
    if (!isCurrent()) return;

    const seq = origin ? String(origin.seq) : key;
    const question = seq === null ? defaultQuestion(questions) : findQuestion(questions, seq, params.get("m"));
    closeFind();
    if (!question) {
      this.#showNoQuestion(key);
      return;
    }
    if (String(question.seq) !== key) this.#correctAddress(question, Object.fromEntries(params));
    const isAnotherQuestion = question.seq !== this.#shown?.seq;

    // Back and Forward bring an answer back as it was left, unless the address asks for a search's matches.
    const isReturn = earlierVisit?.shown.seq === question.seq && !params.has("find");
    if (isReturn) this.#setShown(earlierVisit.shown);

    const shown = await this.#load(question, { waitForFiles: !!params.get("file") });
    if (!shown) return;

    if (isAnotherQuestion) byId("reader").scrollTop = 0;
    const find = params.get("find");
    const file = shown.files.find((each) => each.path === params.get("file"));
    if (isReturn) byId("reader").scrollTop = earlierVisit.scrollTop;
    else if (find) await showFind(shown.view, find, params.get("in") ?? "all");
    else if (file) await showDiffs(shown.view, file);
    else if (origin) await showOrigin(shown, origin);
    else if (isAnotherQuestion && question.running) scrollToEnd();
  }

  async refresh() {
    const { questions } = this.#list;
    const before = state.question;
    const current = before && findQuestion(questions, String(before.seq), before.message_id);
    if (!current || !this.#shown) {
      await this.show(currentPlace());
      return;
    }

    // Only someone who is waiting at the end of the last answer is taken along to what follows.
    const following = this.#wasLast && isAtEnd() && !isFindOpen();
    const question = following ? questions[questions.length - 1] : current;
    if (question.seq !== before.seq) this.#correctAddress(question, {});
    const shown = await this.#load(question, { waitForFiles: false });
    if (shown && following) scrollToEnd();
  }

  dispose() {
    this.#latest.cancel();
    this.#saveVisit();
    this.#shown = null;
  }

  /**
   * Saves the history entry that is being left, and takes up the current one.
   * @returns {Visit | undefined} What it showed before, if Back or Forward has led to it.
   */
  #enterHistoryEntry() {
    const entryId = historyEntryId();
    const earlierVisit = entryId === this.#entryId ? undefined : visitOf(entryId);
    this.#saveVisit();
    this.#entryId = entryId;
    return earlierVisit;
  }

  #saveVisit() {
    if (this.#shown) saveVisit(this.#entryId, { shown: this.#shown, scrollTop: byId("reader").scrollTop });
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
   * @param {Api.QuestionRow} question
   * @param {Record<string, string>} params
   */
  #correctAddress(question, params) {
    replaceAddress(questionHref(this.#sid, question, { ...params, m: question.message_id }));
  }

  /** @param {ShownAnswer} shown */
  #setShown(shown) {
    this.#shown = shown;
    setChildren(this.element, shown.view.element);
    return shown;
  }

  /**
   * Shows a question's answer, fetching it unless the one on screen is up to date.
   * @param {Api.QuestionRow} question
   * @param {{ waitForFiles: boolean }} options
   * @returns {Promise<ShownAnswer | null>} Null if something else has been asked for meanwhile.
   */
  async #load(question, { waitForFiles }) {
    const isCurrent = this.#latest.start();
    const revision = answerRevision(question);
    setQuestion(question);
    this.#wasLast = question === this.#list.questions.at(-1);

    const answer =
      this.#shown?.revision === revision
        ? this.#shown.view.answer
        : await api("GET /api/turn/{sid}/{seq}", { sid: this.#sid, seq: question.seq });
    if (!isCurrent()) return null;

    // The same question keeps its elements, and with them the selection and the open cards.
    const shown = this.#shown?.seq === answer.seq ? this.#shown : this.#setShown(new ShownAnswer(this.#sid, answer));
    shown.revision = revision;
    await shown.draw(answer, this.#list.notices);

    if (shown.needsFiles(answer)) {
      const loading = this.#loadFiles(shown, answer);
      if (waitForFiles) await loading;
      else loading.catch(() => {}); // the answer can be read without its list of files
    }
    return isCurrent() ? this.#shown : null;
  }

  /**
   * @param {ShownAnswer} shown
   * @param {Api.Answer} answer
   */
  async #loadFiles(shown, answer) {
    await shown.fetchFiles(answer);
    if (shown !== this.#shown) return;
    const following = answer.running && isAtEnd();
    shown.draw(shown.view.answer, this.#list.notices);
    if (following) scrollToEnd();
  }

  /**
   * Says that the session has no such question, or none at all.
   * @param {string | null} seq
   */
  #showNoQuestion(seq) {
    const { questions, notices } = this.#list;
    this.#shown = null;
    setQuestion(null);

    let explanation;
    if (questions.length > 0) {
      const link = el("a", { href: questionHref(this.#sid, questions[0]) }, t("question.first"));
      explanation = emptyState("questions", t("question.missing", { seq: seq ?? "" }), link);
    } else {
      const link = el("a", { href: eventsHref(this.#sid) }, t("notice.events"));
      explanation = emptyState("questions", t("questions.none"), link);
    }
    const callouts = notices.map((notice) => linkedNotice(this.#sid, notice));
    setChildren(this.element, el("div", { class: "exchange" }, callouts), explanation);
  }
}

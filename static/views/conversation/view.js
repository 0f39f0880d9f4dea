// The right pane's conversation: the chosen question and its answer.

import { t } from "i18n";
import { AnswerView } from "render/answer.js";
import { byId, el, setChildren, unfold } from "render/dom.js";
import { icon } from "render/icons.js";
import { noticeCallout } from "render/notices.js";
import { button, emptyState } from "render/widgets.js";
import { currentPlace, eventsHref, questionHref, visitName, workflowHref } from "../../core/address.js";
import { api, Latest } from "../../core/api.js";
import { isAtEnd, scrollToEnd } from "../../core/scrolling.js";
import { renderContext, replaceAddress, setQuestion, state } from "../../core/store.js";
import { filesSection, loadFiles, showDiffs } from "../files/changed-files.js";
import { showHealth } from "../health/dialog.js";
import { showExport } from "./export.js";
import { closeFind, showFind } from "./find.js";

/**
 * @param {Api.QuestionRow[]} questions
 * @param {string | null} key
 * @param {string | null} messageId It wins, since migration renumbers seqs.
 */
function addressed(questions, key, messageId) {
  const sameSeq = questions.find((question) => String(question.seq) === key);
  if (!messageId || sameSeq?.message_id === messageId) return sameSeq;
  return questions.find((question) => question.message_id === messageId) ?? sameSeq;
}

/** @param {Api.QuestionRow[]} questions A running session opens where the work is; a finished one at its start. */
const opening = (questions) =>
  questions.at(-1)?.running
    ? questions.at(-1)
    : (questions.find((question) => !question.inherited) ?? questions.at(-1));

/** @typedef {{ view: AnswerView, files: Api.ChangedFile[], filesRevision: string, mark: string }} Shown */

const REMEMBERED_VISITS = 12;
/** @type {Map<number, { shown: Shown, scrollTop: number }>} What Back and Forward return to. */
const visits = new Map();

/** @implements {View} */
export class ConversationView {
  element = el("div", { class: "conversation" });
  #sid;
  #latest = new Latest();
  /** @type {Shown | null} */
  #shown = null;
  #visit = 0;
  #wasLast = false;

  /** @param {string} sid */
  constructor(sid) {
    this.#sid = sid;
  }

  dispose() {
    this.#latest.cancel();
    this.#leave();
    this.#shown = null;
  }

  #leave() {
    if (this.#shown) visits.set(this.#visit, { shown: this.#shown, scrollTop: byId("reader").scrollTop });
    for (const old of [...visits.keys()].slice(0, -REMEMBERED_VISITS)) visits.delete(old);
  }

  get #list() {
    return /** @type {Api.QuestionList} */ (state.session?.list);
  }

  /** @param {Place} place */
  async show({ key, params }) {
    const { questions } = this.#list;
    const child = params.get("child");
    const earlier = visitName() === this.#visit ? undefined : visits.get(visitName());
    this.#leave();
    this.#visit = visitName();
    const isCurrent = this.#latest.start();
    const starter =
      child && (await api("GET /api/chats/{sid}/children/{child}", { sid: this.#sid, child }).catch(() => null));
    if (!isCurrent()) return;
    const wanted = starter ? String(starter.seq) : key;
    const question = wanted === null ? opening(questions) : addressed(questions, wanted, params.get("m"));
    closeFind();
    if (!question) return this.#showNothing(key);
    if (String(question.seq) !== key) this.#readdress(question, Object.fromEntries(params));
    const isNew = question.seq !== this.#shown?.view.answer.seq;
    const returning = earlier?.shown.view.answer.seq === question.seq && !params.has("find");
    if (returning) {
      this.#shown = earlier.shown;
      setChildren(this.element, earlier.shown.view.element);
    }
    if (!(await this.#load(question, !!params.get("file"))) || !this.#shown) return;
    const { view, files } = this.#shown;
    const [find, file] = [params.get("find"), files.find((each) => each.path === params.get("file"))];
    if (isNew) byId("reader").scrollTop = 0;
    if (returning) byId("reader").scrollTop = earlier.scrollTop;
    else if (find) await showFind(view, find, params.get("in") ?? "all");
    else if (file) await showDiffs(view, file);
    else if (starter) {
      const [found] = await view.calls.cardsOf((call) => call.number === starter.call);
      if (found) unfold(found.card);
      found?.card.scrollIntoView({ block: "center" });
    } else if (isNew && question.running) scrollToEnd();
  }

  async refresh() {
    const { questions } = this.#list;
    const current = state.question && addressed(questions, String(state.question.seq), state.question.message_id);
    if (!current || !this.#shown) return this.show(currentPlace());
    const following = this.#wasLast && isAtEnd() && byId("find").hidden;
    const last = questions[questions.length - 1];
    const question = following ? last : current;
    if (question.seq !== state.question?.seq) this.#readdress(question, {});
    if ((await this.#load(question, false)) && following) scrollToEnd();
  }

  /**
   * @param {Api.QuestionRow} question
   * @param {Record<string, string>} params
   */
  #readdress(question, params) {
    replaceAddress(questionHref(this.#sid, question, { ...params, m: question.message_id }));
  }

  /** @param {string | null} key */
  #showNothing(key) {
    const { questions, notices } = this.#list;
    this.#shown = null;
    setQuestion(null);
    const first = questions.length > 0 && el("a", { href: questionHref(this.#sid, questions[0]) }, t("question.first"));
    const nothing = first
      ? emptyState("questions", t("question.missing", { seq: key ?? "" }), first)
      : emptyState("questions", t("questions.none"), el("a", { href: eventsHref(this.#sid) }, t("notice.events")));
    setChildren(
      this.element,
      el(
        "div",
        { class: "turn" },
        notices.map((notice) => this.#notice(notice)),
      ),
      nothing,
    );
  }

  /**
   * Says whether the question is still the one that is wanted.
   * @param {Api.QuestionRow} question
   * @param {boolean} waitForFiles
   */
  async #load(question, waitForFiles) {
    const isCurrent = this.#latest.start();
    const { questions, revision } = this.#list;
    const mark = JSON.stringify([revision.split(".")[0], question]);
    setQuestion(question);
    this.#wasLast = question === questions.at(-1);
    const answer =
      this.#shown?.mark === mark
        ? this.#shown.view.answer
        : await api("GET /api/turn/{sid}/{seq}", { sid: this.#sid, seq: question.seq });
    if (!isCurrent()) return false;
    if (this.#shown?.view.answer.seq !== answer.seq) {
      this.#shown = { view: this.#newView(answer), files: [], filesRevision: "", mark };
      setChildren(this.element, this.#shown.view.element);
    }
    const shown = Object.assign(this.#shown, { mark });
    await this.#draw(answer);
    if (answer.changed_files && shown.filesRevision !== answer.calls_revision) {
      const loading = loadFiles(this.#sid, answer.seq).then((files) => {
        Object.assign(shown, { files, filesRevision: answer.calls_revision });
        const pinned = answer.running && isAtEnd();
        if (shown === this.#shown) this.#draw(shown.view.answer);
        if (shown === this.#shown && pinned) scrollToEnd();
      });
      if (waitForFiles) await loading;
      else loading.catch(() => {}); // the answer stands without its list of files
    }
    return isCurrent();
  }

  /** @param {Api.Answer} answer */
  #newView(answer) {
    const sid = this.#sid;
    const links = [
      el(
        "a",
        { class: "button", href: workflowHref(sid, answer.turn, { at: "turn" }) },
        icon("flow"),
        t("answer.workflow"),
      ),
      button([icon("download"), t("export")], () => showExport(sid, answer.seq)),
    ];
    const loadCalls = async () => (await api("GET /api/turn/{sid}/{seq}/calls", { sid, seq: answer.seq })).calls;
    return new AnswerView(answer, renderContext(sid), loadCalls, links);
  }

  /** @param {Api.Answer} answer */
  async #draw(answer) {
    if (!this.#shown) return;
    const { view, files } = this.#shown;
    /** @param {Key | null} seq */
    const noticesAt = (seq) =>
      this.#list.notices
        .filter((notice) => notice.question === seq)
        .map((notice, index) => ({ key: `notice ${seq} ${index}`, shows: notice, build: () => this.#notice(notice) }));
    const changed = { key: "files", shows: files, build: () => filesSection(this.#sid, answer.seq, files) };
    const before = answer.number === 1 ? noticesAt(null) : [];
    await view.update(answer, { before, after: [...noticesAt(answer.seq), ...(files.length ? [changed] : [])] });
  }

  /** @param {Api.Notice} notice */
  #notice(notice) {
    const byType = notice.kind === "unknown_event" || notice.kind === "plugin_event";
    const events = eventsHref(
      this.#sid,
      byType ? { type: notice.detail } : { after: notice.seq ? notice.seq - 1 : null },
    );
    return noticeCallout(notice, [
      el("a", { href: events }, t("notice.events")),
      button(t("notice.health"), () => showHealth(this.#sid), { class: "link" }),
    ]);
  }
}

// The middle pane's list of the open session's questions.

import { t, term } from "i18n";
import { el, setChildren } from "render/dom.js";
import { compact, fullTime, percent, shortTime } from "render/format.js";
import { icon } from "render/icons.js";
import { questionBadges } from "render/outcome.js";
import { triggerText } from "render/question.js";
import { button, emptyState, facts } from "render/widgets.js";
import { go, questionHref, workflowHref } from "../core/address.js";
import { on, setQuestion, state } from "../core/store.js";
import { WindowedList } from "../core/windowed.js";
import { showHealth } from "../views/health/dialog.js";

/** @import { Row } from "../core/windowed.js" */

/** @param {Api.QuestionRow} question */
function counts(question) {
  /** @param {string} key @param {number} n */
  const count = (key, n) => n > 0 && t(key, { n, count: compact(n) });
  return facts([
    count("count.answer", question.answer_length),
    count("count.reasoning", question.reasoning_length),
    count("count.tools", question.call_count),
    question.failure_count > 0 && el("span", { class: "bad" }, count("count.failed", question.failure_count)),
    count("count.files", question.changed_files),
    count("count.todos", question.todo_count),
    count("count.compactions", question.compaction_count),
    count("count.images", question.image_count),
  ]);
}

/**
 * @param {string} sid
 * @param {Api.QuestionRow} question
 * @param {boolean} current
 */
function questionRow(sid, question, current) {
  const standIn = question.kind === "auto" ? triggerText(question.trigger) : t("question.no_text");
  return el(
    "a",
    {
      class: "row question-row",
      href: questionHref(sid, question),
      "aria-current": current && "page",
      "data-withdrawn": question.withdrawn,
    },
    el(
      "span",
      { class: "row-meta" },
      el("span", { class: "ordinal" }, question.number),
      questionBadges(question),
      el("time", { title: fullTime(question.time) }, shortTime(question.time, true)),
    ),
    el("span", { class: question.text ? "row-text" : "row-text muted" }, question.text || standIn),
    counts(question),
  );
}

/**
 * @param {string} sid
 * @param {Api.Notice[]} notices
 * @returns {Row[]}
 */
const noticeRows = (sid, notices = []) =>
  notices
    .filter((notice) => notice.damage || notice.kind === "torn_tail")
    .map((notice) => ({
      key: `notice ${notice.question} ${notice.kind} ${notice.detail}`,
      height: 44,
      build: () =>
        button([icon("warning"), term("problem", notice.kind)], () => showHealth(sid), { class: "notice-row" }),
    }));

export function mountQuestions() {
  const scroller = el("div", { class: "pane-scroll" });
  const list = new WindowedList(scroller);
  const status = el("div", { role: "status" });
  let inheritedOpen = false;
  let revealed = "";

  /** @param {string} sid @param {Api.QuestionList} listing */
  function rows(sid, { questions, notices }) {
    const noticesAt = Map.groupBy(notices, (notice) => notice.question);
    const inherited = questions.filter((question) => question.inherited).length;
    const toggle = () => {
      inheritedOpen = !inheritedOpen;
      draw();
    };
    const label = () => [icon("chevron"), t("questions.inherited", { n: inherited })];
    const foldRow = () => button(label(), toggle, { class: "fold-row", "aria-expanded": String(inheritedOpen) });
    /** @type {Row[]} */
    const all = noticeRows(sid, noticesAt.get(null) ?? []);
    if (inherited) all.push({ key: "inherited", shows: [inherited, inheritedOpen], height: 26, build: foldRow });
    for (const question of questions) {
      const current = question.seq === state.question?.seq;
      const build = () => questionRow(sid, question, current);
      if (inheritedOpen || !question.inherited)
        all.push({ key: `${sid} ${question.seq}`, shows: [question, current], height: 84, build });
      if (noticesAt.has(question.seq)) all.push(...noticeRows(sid, noticesAt.get(question.seq) ?? []));
    }
    return all;
  }

  function draw() {
    const { session, question } = state;
    const key = `${session?.sid} ${question?.seq}`;
    if (key !== revealed) inheritedOpen = !!question && (question.inherited || inheritedOpen);
    list.setRows(session?.list ? rows(session.sid, session.list) : []);
    if (key !== revealed && !scroller.hidden) {
      const focusWasHere = scroller.contains(document.activeElement);
      const row = /** @type {HTMLElement | undefined} */ (list.reveal(key));
      if (focusWasHere) row?.focus();
      revealed = key;
    }
    showStatus();
  }

  function showStatus() {
    const { session } = state;
    if (session && !session.list && !session.error) {
      const text = `${t("reading")} ${session.progress ? percent(session.progress) : ""}`;
      const line = status.querySelector(".loading");
      if (line) line.textContent = text;
      else setChildren(status, el("p", { class: "loading" }, text));
    } else {
      setChildren(status, session?.list?.questions.length === 0 && emptyState("questions", t("questions.none")));
    }
  }

  scroller.append(list.element, status);
  on(["session", "question"], draw);
  return { element: scroller, draw };
}

/** @param {1 | -1} direction */
export function stepQuestion(direction) {
  const { session, question } = state;
  const next = question && session?.list?.questions[question.number - 1 + direction];
  if (!session || !next) return;
  if (state.place.view !== "workflow") return go(questionHref(session.sid, next));
  setQuestion(next);
  go(workflowHref(session.sid, next.turn));
}

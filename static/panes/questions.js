// The middle pane's list of the open session's questions.

import { t, term } from "i18n";
import { el, setChildren } from "render/dom.js";
import { compact, fullTime, percent, shortTime } from "render/format.js";
import { icon } from "render/icons.js";
import { questionBadges } from "render/outcome.js";
import { triggerText } from "render/question.js";
import { button, emptyState, facts } from "render/widgets.js";
import { go, questionHref, workflowHref } from "../core/address.js";
import { isOpening, on, openQuestions, setQuestion, state } from "../core/store.js";
import { WindowedList } from "../core/windowed.js";
import { showHealth } from "../views/health/dialog.js";

/** @import { Row } from "../core/windowed.js" */

const QUESTION_HEIGHT = 84;
const NOTICE_HEIGHT = 44;
const FOLD_HEIGHT = 26;

/**
 * What a question took and gave, leaving out counts of 0.
 * @param {Api.QuestionRow} question
 */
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
 * A row for each notice that tells of something lost.
 * @param {string} sid
 * @param {Api.Notice[]} [notices]
 * @returns {Row[]}
 */
function noticeRows(sid, notices = []) {
  const losses = notices.filter((notice) => notice.damage || notice.kind === "torn_tail");
  return losses.map(({ question, kind, detail }) => ({
    key: `notice ${question} ${kind} ${detail}`,
    height: NOTICE_HEIGHT,
    build: () => button([icon("warning"), term("problem", kind)], () => showHealth(sid), { class: "notice-row" }),
  }));
}

/**
 * Says below the list that the log is being read, or that it has no questions.
 * @param {HTMLElement} status
 */
function drawStatus(status) {
  const { session } = state;
  if (!isOpening(session)) {
    const isEmpty = session?.list?.questions.length === 0;
    setChildren(status, isEmpty && emptyState("questions", t("questions.none")));
    return;
  }
  const text = `${t("reading")} ${session?.progress ? percent(session.progress) : ""}`;
  // The line is kept, since a new one would start its fade-in again.
  const line = status.querySelector(".loading");
  if (line) line.textContent = text;
  else setChildren(status, el("p", { class: "loading" }, text));
}

export function mountQuestions() {
  const scroller = el("div", { class: "pane-scroll" });
  const list = new WindowedList(scroller);
  const status = el("div", { role: "status" });
  let showsInherited = false;
  /** The key of the row that was last scrolled to. */
  let revealed = "";

  /**
   * The row that folds a fork's inherited questions away.
   * @param {number} count
   * @returns {Row}
   */
  function inheritedRow(count) {
    const toggle = () => {
      showsInherited = !showsInherited;
      draw();
    };
    const build = () => {
      const label = [icon("chevron"), t("questions.inherited", { n: count })];
      return button(label, toggle, { class: "fold-row", "aria-expanded": String(showsInherited) });
    };
    return { key: "inherited", shows: [count, showsInherited], height: FOLD_HEIGHT, build };
  }

  /**
   * @param {string} sid
   * @param {Api.QuestionList} listing
   */
  function rowsOf(sid, { questions, notices }) {
    const noticesAt = Map.groupBy(notices, (notice) => notice.question);
    const rows = noticeRows(sid, noticesAt.get(null));
    const inheritedCount = questions.filter((question) => question.inherited).length;
    if (inheritedCount > 0) rows.push(inheritedRow(inheritedCount));
    for (const question of questions) {
      if (showsInherited || !question.inherited) {
        const current = question.seq === state.question?.seq;
        const build = () => questionRow(sid, question, current);
        rows.push({ key: `${sid} ${question.seq}`, shows: [question, current], height: QUESTION_HEIGHT, build });
      }
      rows.push(...noticeRows(sid, noticesAt.get(question.seq)));
    }
    return rows;
  }

  function draw() {
    const { session, question } = state;
    const key = `${session?.sid} ${question?.seq}`;
    const hasMoved = key !== revealed;
    if (hasMoved) {
      if (!question)
        showsInherited = false; // another session is being opened
      else if (question.inherited) showsInherited = true;
    }
    list.setRows(session?.list ? rowsOf(session.sid, session.list) : []);
    if (hasMoved && !scroller.hidden) {
      const hadFocus = scroller.contains(document.activeElement);
      const row = list.reveal(key);
      if (hadFocus) row?.focus();
      revealed = key;
    }
    drawStatus(status);
  }

  scroller.append(list.element, status);
  on(["session", "question"], draw);
  return { element: scroller, draw };
}

/**
 * Goes to the next or previous question. In the Workflow tab it goes to that question's turn.
 * @param {1 | -1} direction
 */
export function stepQuestion(direction) {
  const { session, question } = state;
  if (!session || !question) return;
  const index = question.number - 1;
  const next = openQuestions()[index + direction];
  if (!next) return;
  if (state.place.view === "workflow") {
    setQuestion(next); // a steer shares its turn with the question before it, so the address cannot tell them apart
    go(workflowHref(session.sid, next.turn));
  } else {
    go(questionHref(session.sid, next));
  }
}

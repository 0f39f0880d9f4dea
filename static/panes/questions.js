// The middle pane's list of the open session's questions.

import { t, term } from "i18n";
import { el, setChildren } from "render/dom.js";
import { percent } from "render/format.js";
import { icon } from "render/icons.js";
import { button, emptyState } from "render/widgets.js";
import { go, questionHref, workflowHref } from "../core/address.js";
import { codeOf } from "../core/api.js";
import { positionOf, returnTo } from "../core/list-position.js";
import { keepOverReload } from "../core/reload.js";
import { isOpening, on, openQuestions, setQuestion, state } from "../core/store.js";
import { WindowedList } from "../core/windowed.js";
import { showHealth } from "../views/health/dialog.js";
import { questionRow } from "./question-row.js";

/** @import { Row } from "../core/windowed.js" */

const QUESTION_HEIGHT = 76;
const NOTICE_HEIGHT = 44;
const FOLD_HEIGHT = 26;

/**
 * @param {string} sid
 * @param {Api.QuestionRow} question
 */
const rowKey = (sid, question) => `${sid} ${question.seq}`;

/** The key of the row of the question that is shown. */
function currentKey() {
  const { session, question } = state;
  return session && question ? rowKey(session.sid, question) : null;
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
 * Says below the list that the log is being read, is missing, or has no questions.
 * @param {HTMLElement} status
 */
function drawStatus(status) {
  const { session } = state;
  if (!session) {
    setChildren(
      status,
      emptyState("questions", t("questions.no_session"), el("p", {}, t("questions.no_session_hint"))),
    );
    return;
  }
  if (codeOf(session?.error) === "not_found") {
    setChildren(status, emptyState("questions", t("questions.no_log")));
    return;
  }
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

/**
 * Scrolls as little as brings a row into view. `scrollIntoView` would stop a smooth scroll of the right pane.
 * @param {HTMLElement} scroller
 * @param {Element} row
 */
function keepInView(scroller, row) {
  const view = scroller.getBoundingClientRect();
  const { top, bottom } = row.getBoundingClientRect();
  if (top < view.top) scroller.scrollTop -= Math.ceil(view.top - top);
  else if (bottom > view.bottom) scroller.scrollTop += Math.ceil(bottom - view.bottom);
}

export function mountQuestions() {
  const scroller = el("div", { class: "pane-scroll" });
  const list = new WindowedList(scroller);
  const status = el("div", { role: "status" });
  let showsInherited = false;
  /** @type {string | null} The key of the row that was last marked. */
  let marked = null;
  /** @type {string | null} The key of the row that was last scrolled to. A hidden pane cannot scroll, so it may lag. */
  let revealed = null;
  /** Whether the next question is one that the user went to, and not one that the right pane was scrolled to. */
  let isNavigating = false;

  const kept = keepOverReload("questions", () => ({ showsInherited, position: positionOf(list, scroller) }));
  /** Where the list was before a reload, until it is there again. */
  let keptPosition = kept?.position ?? null;
  /** Whether the list is back at that position. The question that the page was loaded with must not then move it. */
  let hasReturned = false;
  showsInherited = kept?.showsInherited ?? false;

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
        const key = rowKey(sid, question);
        const build = () => questionRow(sid, question, key === currentKey());
        rows.push({ key, shows: question, height: QUESTION_HEIGHT, build });
      }
      rows.push(...noticeRows(sid, noticesAt.get(question.seq)));
    }
    return rows;
  }

  function draw() {
    const { session } = state;
    list.setRows(session?.list ? rowsOf(session.sid, session.list) : []);
    drawStatus(status);
    revealCurrent();
  }

  /** The shown question's row, or null if it is too far out of view to be drawn. */
  const currentRow = () => scroller.querySelector(`[data-number="${state.question?.number}"]`);

  function revealCurrent() {
    const isHidden = scroller.clientHeight === 0;
    if (isHidden || !state.session?.list) return;
    if (keptPosition) hasReturned = returnTo(list, scroller, keptPosition);
    keptPosition = null;

    const key = currentKey();
    if (key === null || key === revealed) return;
    revealed = key;
    if (hasReturned) {
      hasReturned = false;
      return;
    }
    if (!currentRow()) list.revealWithinList(key);
    const row = currentRow();
    if (row) keepInView(scroller, row);
  }

  /** Moves the mark. Reading in order does this many times a second, so no row is built anew for it. */
  function markCurrent() {
    const takesFocusAlong = isNavigating && scroller.contains(document.activeElement);
    isNavigating = false;
    if (currentKey() === marked) return;
    marked = currentKey();
    scroller.querySelector("[aria-current]")?.removeAttribute("aria-current");
    currentRow()?.setAttribute("aria-current", "page");

    if (!state.question) {
      // Another session is being opened.
      revealed = null;
      showsInherited = false;
    } else if (state.question.inherited && !showsInherited) {
      showsInherited = true;
      draw();
    } else {
      revealCurrent();
    }
    const row = currentRow();
    if (takesFocusAlong && row instanceof HTMLElement) row.focus({ preventScroll: true });
  }

  scroller.append(list.element, status);
  new ResizeObserver(revealCurrent).observe(scroller);
  on(["session"], draw);
  on(["question"], markCurrent);
  addEventListener("hashchange", () => {
    keptPosition = null;
    hasReturned = false;
    isNavigating = true;
  });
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

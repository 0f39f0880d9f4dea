// A question's row in the middle pane: its text, and what it took.

import { t } from "i18n";
import { el } from "render/dom.js";
import { compact, duration, fullTime, shortTime, sum } from "render/format.js";
import { costFact, costSum } from "render/money.js";
import { questionBadges } from "render/outcome.js";
import { triggerText } from "render/question.js";
import { facts } from "render/widgets.js";
import { actionBadge } from "../core/actions.js";
import { questionHref } from "../core/address.js";

/**
 * A count in words, or nothing for 0.
 * @param {string} key
 * @param {number | null} n
 */
const count = (key, n) => (n ? t(key, { n, count: compact(n) }) : null);

/**
 * What a question and its subagents took and gave.
 * Time, tokens, cost, failures and files always show; the rest as far as the line has room.
 * @param {Api.QuestionRow} question
 */
function figures(question) {
  const failures = count("count.failed", question.failure_count);
  const line = facts([
    question.duration !== null && duration(question.duration),
    count("count.tok", sum([question.tokens, question.subagents?.tokens])),
    costFact(costSum([question, question.subagents])),
    failures && el("span", { class: "bad" }, failures),
    count("count.files", question.changed_files),
  ]);
  const lesser = [
    count("count.tools", question.call_count),
    count("count.compactions", question.compaction_count),
    count("count.images", question.image_count),
    count("count.todos", question.todo_count),
    count("count.answer", question.answer_length),
    count("count.reasoning", question.reasoning_length),
  ].filter((fact) => fact !== null);
  if (lesser.length > 0) {
    const spans = lesser.map((fact) => el("span", {}, fact));
    line.append(el("span", { class: "lesser" }, spans));
    line.title = lesser.join(" · ");
  }
  return line;
}

/** @param {Api.QuestionRow} question */
function rowText({ kind, text, command, trigger }) {
  const typed = kind === "auto" ? command || text : text;
  if (typed) return el("span", { class: "row-text" }, typed);
  return el("span", { class: "row-text muted" }, kind === "auto" ? triggerText(trigger) : t("question.no_text"));
}

/**
 * @param {string} sid
 * @param {Api.QuestionRow} question
 * @param {boolean} current
 */
export function questionRow(sid, question, current) {
  return el(
    "a",
    {
      class: "row question-row",
      href: questionHref(sid, question),
      "aria-current": current && "page",
      "data-number": question.number,
      "data-withdrawn": question.withdrawn,
    },
    el(
      "span",
      { class: "row-meta" },
      el("span", { class: "ordinal" }, question.number),
      questionBadges(question),
      actionBadge(question),
      el("time", { title: fullTime(question.time) }, shortTime(question.time, true)),
    ),
    rowText(question),
    figures(question),
  );
}

// The parts of the table of subagents: the outcomes to filter by, the head, a row, and the total.

import { t, term } from "i18n";
import { el } from "render/dom.js";
import { compact, duration, exact, fullTime, UNKNOWN } from "render/format.js";
import { icon } from "render/icons.js";
import { costFigure } from "render/money.js";
import { badge } from "render/widgets.js";
import { sessionHref, subagentsHref } from "../../core/address.js";

const MAX_INDENT = 4;
const NO_OUTCOME = "none";
/** The outcomes in their order: those that need a look come first. */
const OUTCOME_ORDER = [
  "failed",
  "cut_off",
  "interrupted",
  "aborted",
  "unfinished",
  "running",
  "forked",
  "unknown",
  "completed",
  NO_OUTCOME,
];

/**
 * The outcome that a subagent is counted under, as an address names it. The total too counts a blocked one as failed.
 * @param {Api.Subagent} subagent
 */
export function outcomeOf({ outcome }) {
  if (outcome === "blocked") return "failed";
  return outcome ?? NO_OUTCOME;
}

/** @param {string} outcome */
const outcomeText = (outcome) => (outcome === NO_OUTCOME ? t("subagents.no_outcome") : term("state", outcome));

/** @param {string} outcome */
function toneOf(outcome) {
  if (outcome === "completed" || outcome === NO_OUTCOME) return "";
  if (outcome === "running") return "live";
  if (outcome === "failed" || outcome === "blocked") return "bad";
  return "warn";
}

/**
 * How many subagents have each outcome.
 * @param {Api.Subagent[]} subagents
 * @returns {[string, number][]}
 */
export function outcomeCounts(subagents) {
  const groups = [...Map.groupBy(subagents, outcomeOf)];
  groups.sort(([a], [b]) => OUTCOME_ORDER.indexOf(a) - OUTCOME_ORDER.indexOf(b));
  return groups.map(([outcome, members]) => [outcome, members.length]);
}

/**
 * The count of each outcome, as a link that shows only those subagents.
 * @param {string} sid
 * @param {[string, number][]} counts
 * @param {number} total
 * @param {string | null} chosen
 */
export function outcomeLinks(sid, counts, total, chosen) {
  /**
   * @param {string | null} outcome
   * @param {string} label
   * @param {number} count
   */
  function outcomeLink(outcome, label, count) {
    const attributes = {
      href: subagentsHref(sid, { outcome }),
      "aria-current": outcome === chosen && "true",
      "data-tone": outcome && toneOf(outcome),
    };
    return el("a", attributes, label, " ", el("strong", {}, exact(count)));
  }
  return el(
    "nav",
    { class: "outcome-links", "aria-label": t("subagents.filter") },
    outcomeLink(null, t("subagents.all"), total),
    counts.map(([outcome, count]) => outcomeLink(outcome, outcomeText(outcome), count)),
  );
}

export function headRow() {
  return el(
    "div",
    { class: "subagent-row head", "aria-hidden": "true" },
    el("span", { class: "task" }, t("subagents.task")),
    el("span", { class: "result" }, t("subagents.outcome")),
    el("span", { class: "figure" }, t("column.duration")),
    el("span", { class: "figure" }, t("column.tokens")),
    el("span", { class: "figure" }, t("column.cost")),
    el("span", { class: "figure" }, t("subagents.files")),
  );
}

/** @param {Api.Subagent | Api.SubagentTotal} figures */
function figureCells(figures) {
  const { duration: time, tokens, changed_files: files } = figures;
  const tokensTitle = tokens !== null && t("tokens", { count: exact(tokens) });
  const filesTitle = t("count.files", { n: files });
  return [
    el("span", { class: "figure" }, duration(time)),
    el("span", { class: "figure", title: tokensTitle }, compact(tokens)),
    el("span", { class: "figure" }, costFigure(figures)),
    el("span", { class: files ? "figure" : "figure muted", title: filesTitle }, exact(files)),
  ];
}

/**
 * The cell for an outcome. Most subagents complete, so only the other outcomes get a badge.
 * @param {string | null} outcome
 */
function outcomeCell(outcome) {
  if (outcome === null) return el("span", { class: "result muted" }, UNKNOWN);
  if (outcome === "completed") return el("span", { class: "result muted" }, outcomeText(outcome));
  return el("span", { class: "result" }, badge(outcomeText(outcome), toneOf(outcome)));
}

/**
 * @param {Api.Subagent} subagent
 * @param {number} indent How many of its ancestors stand above it in the table.
 */
export function subagentRow(subagent, indent) {
  const task = subagent.task || subagent.id;
  const title = `${task}\n${t("column.started")} ${fullTime(subagent.started)}`;
  return el(
    "a",
    { class: "subagent-row", href: sessionHref(subagent.id), "data-tone": toneOf(outcomeOf(subagent)) },
    el(
      "span",
      { class: "task", "data-depth": Math.min(indent, MAX_INDENT) },
      indent > 0 && icon("agent", t("session.subagent")),
      el("span", { class: "line", title }, task),
    ),
    outcomeCell(subagent.outcome),
    figureCells(subagent),
  );
}

/** @param {Api.SubagentTotal} total */
export function totalRow(total) {
  return el(
    "div",
    { class: "subagent-row total" },
    el("span", { class: "task" }, t("subagents.total", { n: total.count })),
    el("span", { class: "result bad" }, total.failed > 0 && t("count.failed", { n: total.failed })),
    figureCells(total),
  );
}

// The parts of the table of subagents: the outcomes to filter by, the head, a row, and the total.

import { locale, t, term } from "i18n";
import { outcomeTone } from "render/cards/agents.js";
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
function outcomeOf({ outcome }) {
  if (outcome === "blocked") return "failed";
  return outcome ?? NO_OUTCOME;
}

/** @typedef {{ outcome: string | null, sort: string | null }} Choice How the address narrows and sorts the table. */
/** @typedef {(a: Api.Subagent, b: Api.Subagent) => number} Order */

/**
 * @param {"duration" | "tokens" | "cost" | "changed_files"} figure
 * @returns {Order}
 */
const largestFirst = (figure) => (a, b) => (b[figure] ?? -1) - (a[figure] ?? -1);
/** @type {Order} */
const byTask = (a, b) => (a.task || a.id).localeCompare(b.task || b.id, locale(), { numeric: true });
/** @type {Order} */
const byOutcome = (a, b) => OUTCOME_ORDER.indexOf(outcomeOf(a)) - OUTCOME_ORDER.indexOf(outcomeOf(b));

/** @type {Map<string | null, { label: string, kind: string, order: Order }>} The columns, by their names in an address. */
const COLUMNS = new Map([
  ["task", { label: "subagents.task", kind: "task", order: byTask }],
  ["outcome", { label: "subagents.outcome", kind: "result", order: byOutcome }],
  ["duration", { label: "column.duration", kind: "figure", order: largestFirst("duration") }],
  ["tokens", { label: "column.tokens", kind: "figure", order: largestFirst("tokens") }],
  ["cost", { label: "column.cost", kind: "figure", order: largestFirst("cost") }],
  ["files", { label: "subagents.files", kind: "figure", order: largestFirst("changed_files") }],
]);

/**
 * The subagents that the table lists, in its order.
 * @param {Api.Subagent[]} subagents
 * @param {Choice} chosen
 */
export function listedOf(subagents, { outcome, sort }) {
  const narrowed = outcome ? subagents.filter((subagent) => outcomeOf(subagent) === outcome) : subagents;
  const order = COLUMNS.get(sort)?.order;
  return order ? narrowed.toSorted(order) : narrowed;
}

/** @param {string} outcome */
const outcomeText = (outcome) => (outcome === NO_OUTCOME ? t("subagents.no_outcome") : term("state", outcome));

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
 * @param {Choice} chosen
 */
export function outcomeLinks(sid, counts, total, chosen) {
  /**
   * @param {string | null} outcome
   * @param {string} label
   * @param {number} count
   */
  function outcomeLink(outcome, label, count) {
    const attributes = {
      href: subagentsHref(sid, { ...chosen, outcome }),
      "aria-current": outcome === chosen.outcome && "true",
      "data-tone": outcome !== NO_OUTCOME && outcomeTone(outcome),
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

/**
 * The table's head. A column's name is a link that sorts by it, or goes back to the order of their start.
 * @param {string} sid
 * @param {Choice} chosen
 */
export function headRow(sid, chosen) {
  const cells = [...COLUMNS].map(([name, { label, kind }]) => {
    const isSorted = name === chosen.sort;
    const attributes = {
      href: subagentsHref(sid, { ...chosen, sort: isSorted ? null : name }),
      title: t(isSorted ? "subagents.unsort" : "subagents.sort"),
      "aria-current": isSorted && "true",
    };
    return el("span", { class: kind }, el("a", attributes, isSorted && icon("down"), t(label)));
  });
  return el("div", { class: "subagent-row head" }, cells);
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
  return el("span", { class: "result" }, badge(outcomeText(outcome), outcomeTone(outcome)));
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
    { class: "subagent-row", href: sessionHref(subagent.id), "data-tone": outcomeTone(subagent.outcome) },
    el(
      "span",
      { class: "task", "data-depth": Math.min(indent, MAX_INDENT) },
      indent > 0 && icon("agent", t("session.subagent")),
      el("span", { class: "line", title }, task),
    ),
    outcomeCell(subagent.outcome),
    figureCells(subagent),
    subagent.error && el("span", { class: "reason line", title: subagent.error }, subagent.error),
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

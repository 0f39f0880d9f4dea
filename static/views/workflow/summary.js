// Where a session's time and tokens went.

import { t } from "i18n";
import { el, fold } from "render/dom.js";
import {
  compact,
  duration,
  exact,
  hitRate,
  inputTokens,
  percent,
  spendingParts,
  sum,
  wholeUsage,
} from "render/format.js";
import { costFigure } from "render/money.js";
import { facts } from "render/widgets.js";
import { lossBadge } from "./losses.js";

/**
 * @param {string} label
 * @param {Child} value
 */
const tile = (label, value) => el("div", { class: "tile" }, el("dt", {}, label), el("dd", {}, value));

/**
 * @param {string} name
 * @param {string} value
 */
const figure = (name, value) => el("div", {}, el("dt", {}, name), el("dd", {}, value));

/** @param {[string, number | null][]} rows */
const figures = (rows) =>
  el(
    "dl",
    { class: "figures" },
    rows.map(([name, value]) => figure(name, exact(value))),
  );

/** @param {Api.Usage} usage */
export const usageFigures = (usage) =>
  figures([
    [t("usage.input"), inputTokens(usage)],
    [t("usage.uncached"), usage.uncached_input],
    [t("usage.cache_read"), usage.cache_read],
    [t("usage.cache_write"), usage.cache_write],
    [t("usage.output"), usage.output],
    [t("usage.reasoning"), usage.reasoning],
  ]);

/** @param {Api.Workflow} workflow */
function breakdown(workflow) {
  const { totals } = workflow;
  const usage = wholeUsage(workflow);
  const byCause = spendingParts(workflow).map(([cause, tokens]) => `${cause} ${exact(tokens)}`);
  const counts = figures([
    [t("workflow.user_turns"), totals.user_turns],
    [t("workflow.model_calls"), totals.model_calls],
    [t("workflow.failed_attempts"), totals.failed_attempts],
    [t("workflow.tool_calls"), totals.tool_calls],
  ]);
  counts.append(figure(t("usage.hit_rate"), percent(hitRate(usage))));
  return [
    counts,
    usageFigures(usage),
    byCause.length > 1 && el("p", { class: "spent" }, facts([t("spent"), ...byCause])),
  ];
}

/**
 * @param {Api.Workflow} workflow
 * @param {boolean} hasLosses Whether rows of the log were lost.
 */
export function summary(workflow, hasLosses) {
  const allTokens = sum(spendingParts(workflow).map(([, tokens]) => tokens));
  return el(
    "section",
    { class: "summary", "aria-label": t("workflow.summary") },
    el(
      "dl",
      { class: "tiles" },
      tile(t("workflow.time"), duration(workflow.totals.duration)),
      tile(t("workflow.tokens"), compact(allTokens)),
      tile(t("column.cost"), costFigure(workflow)),
    ),
    hasLosses && el("p", { class: "muted" }, lossBadge(), " ", t("workflow.lost_detail")),
    fold({ class: "aside" }, t("workflow.breakdown"), () => breakdown(workflow)),
  );
}

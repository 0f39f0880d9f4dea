// Where a session's time and tokens went.

import { t } from "i18n";
import { el } from "render/dom.js";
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
import { costFact } from "render/money.js";
import { facts } from "render/widgets.js";

/**
 * @param {string} label
 * @param {string} value
 * @param {Child} [remark]
 */
const tile = (label, value, remark) =>
  el("div", { class: "tile" }, el("dt", {}, label), el("dd", {}, value, remark && el("small", {}, remark)));

/** @param {[string, number | null][]} rows */
const figures = (rows) =>
  el(
    "dl",
    { class: "figures" },
    rows.map(([name, value]) => el("div", {}, el("dt", {}, name), el("dd", {}, exact(value)))),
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
export function summary(workflow) {
  const { totals } = workflow;
  const usage = wholeUsage(workflow);
  const parts = spendingParts(workflow);
  const allTokens = sum(parts.map(([, tokens]) => tokens));
  const byCause = parts.map(([cause, tokens]) => `${cause} ${exact(tokens)}`);
  return el(
    "section",
    { class: "summary", "aria-label": t("workflow.summary") },
    el(
      "dl",
      { class: "tiles" },
      tile(t("workflow.user_turns"), exact(totals.user_turns)),
      tile(
        t("workflow.model_calls"),
        exact(totals.model_calls),
        totals.failed_attempts > 0 && t("attempts", { n: totals.failed_attempts }),
      ),
      tile(t("workflow.tool_calls"), exact(totals.tool_calls)),
      tile(t("workflow.time"), duration(totals.duration)),
      tile(t("workflow.tokens"), compact(allTokens), costFact(workflow)),
      tile(t("usage.hit_rate"), percent(hitRate(usage))),
    ),
    usageFigures(usage),
    parts.length > 1 && el("p", { class: "spent" }, facts([t("spent"), ...byCause])),
  );
}

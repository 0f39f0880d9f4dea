// The row of one model call, while it is folded.

import { t } from "i18n";
import { el } from "render/dom.js";
import { compact, duration, inputTokens, sum } from "render/format.js";
import { costFact } from "render/money.js";
import { badge, facts } from "render/widgets.js";
import { causesOf } from "./findings.js";
import { callName, modelName, stateBadge } from "./labels.js";
import { lossBadge } from "./losses.js";
import { isCompaction } from "./order.js";

/** @import { ModelCall } from "./order.js" */

/**
 * @typedef {object} Remarks What a row says because of the rows around it.
 * @property {boolean} hasNewModel
 * @property {boolean} isAtLoss Whether rows of the log were lost in it, or between it and the next.
 * @property {Api.Evidence | undefined} miss
 */

/** @param {ModelCall} call */
function subject(call) {
  if (isCompaction(call)) {
    const replaced =
      call.replaced_tokens !== null && t("compaction.replaced", { count: compact(call.replaced_tokens) });
    return el("span", { class: "line" }, call.error?.message ?? replaced);
  }
  const groups = Map.groupBy(call.tools, (tool) => tool.name ?? "?");
  const names = [...groups].map(([name, uses]) => (uses.length > 1 ? `${name} ×${uses.length}` : name));
  return el("span", { class: "line mono" }, names.join(", "));
}

/**
 * The wait for the first token, counted from the last retry if there was one.
 * @param {ModelCall} call
 */
function firstTokenFact({ started, first_token, attempts }) {
  const sent = attempts.at(-1)?.retried_at ?? started;
  if (first_token == null || sent == null) return null;
  return t("step.first_token", { time: duration(Math.max(0, first_token - sent)) });
}

/**
 * @param {ModelCall} call
 * @param {Remarks} remarks
 */
export function stepSummary(call, { hasNewModel, isAtLoss, miss }) {
  const { usage, attempts, tools } = call;
  const failed = tools.filter((tool) => tool.failed).length;
  const results = sum(tools.map((tool) => tool.result_tokens));
  return el(
    "span",
    { class: "step-summary" },
    el(
      "span",
      { class: "row-title" },
      el("strong", {}, callName(call)),
      subject(call),
      call.after_compaction && badge(t("chart.compacted")),
      call.after_pruning && badge(t("chart.pruned")),
      call.cache_miss && el("span", { class: "badge warn", title: miss && causesOf(miss) }, t("chart.missed")),
      attempts.length > 0 && badge(t("attempts", { n: attempts.length }), "warn"),
      failed > 0 && badge(t("count.failed", { n: failed }), "bad"),
      isAtLoss && lossBadge(),
      stateBadge(call.state),
    ),
    facts([
      hasNewModel && modelName(call),
      duration(call.duration),
      firstTokenFact(call),
      usage && t("step.tokens", { input: compact(inputTokens(usage)), output: compact(usage.output) }),
      results !== null && t("step.results", { count: compact(results) }),
      costFact(call),
    ]),
  );
}

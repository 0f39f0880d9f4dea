// How turns and model calls are named wherever the workflow shows them.

import { t, term } from "i18n";
import { el } from "render/dom.js";
import { allTokens, sum } from "render/format.js";
import { badge } from "render/widgets.js";
import { isBetweenTurns, isCompaction } from "./order.js";

/** @import { ModelCall } from "./order.js" */

/** @param {string} state */
function stateTone(state) {
  if (state === "running") return "live";
  if (state === "failed" || state === "blocked") return "bad";
  return "warn";
}

/**
 * The badge for a turn's or a step's state. "completed" is the usual one, and gets none.
 * @param {string} state
 */
export const stateBadge = (state) => state !== "completed" && badge(term("state", state), stateTone(state));

/** @param {Api.TurnRow} turn */
export const turnName = (turn) => (isBetweenTurns(turn) ? t("workflow.between") : t("turn", { n: turn.turn ?? "?" }));

/** @param {ModelCall} call */
export const callName = (call) => (isCompaction(call) ? t("chart.compaction") : t("step", { n: call.step ?? "?" }));

/** @param {ModelCall} call */
export const modelName = (call) => [call.provider, call.model].filter(Boolean).join(" / ");

/** @param {Api.TurnRow} turn */
export const tokensOf = (turn) => sum([allTokens(turn.total_usage), allTokens(turn.subagent_usage)]);

/** @param {Api.TurnRow} turn */
export const promptOf = ({ prompt, prompt_source }) => [
  prompt_source && prompt_source !== "user" && badge(term("source", prompt_source)),
  el("span", { class: "line", title: prompt }, prompt || t("question.no_text")),
];

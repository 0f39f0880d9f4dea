// Cards for calls that start other agents or run scripts.

import { t, term } from "i18n";
import { codeBlock } from "render/blocks.js";
import { argumentsBlock, argumentsOf, fields, resultBlock } from "render/cards/common.js";
import { proseBlock } from "render/cards/dialogue.js";
import { el } from "render/dom.js";
import { icon } from "render/icons.js";
import { unmarked } from "render/reply.js";
import { asObject, asText } from "render/values.js";
import { badge, callout, facts } from "render/widgets.js";

/** @import { CardBody } from "render/cards/common.js" */

/**
 * @param {string | null} sid
 * @param {string} label
 * @param {RenderContext} context
 */
function sessionLink(sid, label, context) {
  const href = sid && context.sessionHref(sid);
  return href ? el("a", { href }, icon("agent"), " ", label) : null;
}

/** @param {string | null | undefined} outcome A subagent's. */
export function outcomeTone(outcome) {
  if (!outcome || outcome === "completed") return "";
  if (outcome === "running") return "live";
  return outcome === "failed" || outcome === "blocked" ? "bad" : "warn";
}

/**
 * How many of the subagents that a call started have failed. The call itself may well have succeeded.
 * @param {Api.Call} call
 */
function failedChildren({ child_state: state, agents }) {
  const outcomes = [state?.outcome, ...agents.map((agent) => agent.outcome)];
  return outcomes.filter((outcome) => outcomeTone(outcome) === "bad").length;
}

/**
 * Whether a call failed, or one of its actions, subagents or nested calls did.
 * @param {Api.Call} call
 * @returns {boolean}
 */
export const wentWrong = (call) =>
  call.failed || call.failed_actions.length > 0 || failedChildren(call) > 0 || call.calls.some(wentWrong);

/**
 * The badge for a call's subagents, unless they have completed.
 * @param {Api.Call} call
 */
export function childBadge(call) {
  const failed = failedChildren(call);
  if (failed > 0) return badge(t("card.children_failed", { n: failed }), "bad");
  const outcome = call.child_state?.outcome ?? null;
  const tone = outcomeTone(outcome);
  return tone !== "" && outcome !== call.status && badge(term("state", outcome), tone);
}

/** @type {CardBody} */
export function subagent(call, context) {
  const { description, prompt } = argumentsOf(call);
  const state = call.child_state;
  return [
    fields([
      [t("card.task"), asText(description)],
      [t("card.session"), sessionLink(call.child, t("card.open_child"), context) ?? call.child],
      [t("card.child_latest"), state?.last_reply && unmarked(state.last_reply)],
    ]),
    state?.error && callout("bad", el("p", { class: "verbatim" }, state.error)),
    proseBlock(asText(prompt), t("card.prompt"), context) || argumentsBlock(call),
    call.child_answer ? proseBlock(call.child_answer, t("card.child_answer"), context) : resultBlock(call),
  ];
}

/** @type {CardBody} */
export function script(call, context) {
  const { meta, script: source, code, description } = argumentsOf(call);
  const agents = call.agents.map(({ child, label, phase, outcome }) => {
    const name = label ?? child ?? "?";
    return el("li", {}, sessionLink(child, name, context) ?? name, facts([phase, outcome && term("job", outcome)]));
  });
  return [
    fields([
      [t("card.name"), asText(asObject(meta).name)],
      [t("card.task"), asText(asObject(meta).description ?? description)],
      [t("card.agents"), agents.length > 0 && el("ul", { class: "plain-list" }, agents)],
    ]),
    codeBlock(asText(source ?? code), "javascript", { label: t("card.script") }),
    resultBlock(call),
  ];
}

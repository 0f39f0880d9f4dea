// What DSH is waiting for a person to do, at the end of the answer.

import { t, term } from "i18n";
import { codeBlock, textBlock } from "render/blocks.js";
import { choices } from "render/cards/dialogue.js";
import { el } from "render/dom.js";
import { shortTime } from "render/format.js";
import { exactJson } from "render/json-exact.js";
import { markdown } from "render/markdown.js";
import { asObject, asObjects, asText } from "render/values.js";
import { facts } from "render/widgets.js";

/**
 * @param {Api.WaitingFor} wait
 * @param {unknown} callArguments
 */
function toApprove({ text, tool }, callArguments) {
  const command = asText(asObject(callArguments).command);
  const label = tool ?? t("card.arguments");
  const call = command
    ? codeBlock(command, tool === "pwsh" ? "powershell" : "bash", { label })
    : callArguments != null && textBlock(exactJson(callArguments), label);
  return [el("p", { class: "verbatim" }, text), call];
}

/**
 * @param {Api.WaitingFor} wait
 * @param {unknown} callArguments
 * @param {RenderContext} context
 */
function pending(wait, callArguments, context) {
  const { plan, questions } = asObject(callArguments);
  if (wait.kind === "approval") return toApprove(wait, callArguments);
  if (wait.kind === "plan") return markdown(asText(plan) || wait.text, context);
  const asked = asObjects(questions).map((question) => choices(question, undefined));
  return asked.length > 0 ? asked : el("p", { class: "verbatim" }, wait.text);
}

/**
 * @param {Api.WaitingFor} wait
 * @param {unknown} callArguments
 * @param {RenderContext} context
 */
export function waitingBox(wait, callArguments, context) {
  const since = wait.since !== null && t("waiting.since", { time: shortTime(wait.since, true) });
  return el(
    "section",
    { class: "waiting" },
    el("header", {}, el("strong", {}, term("waiting", wait.kind)), facts([since, t("waiting.in_dsh")])),
    pending(wait, callArguments, context),
  );
}

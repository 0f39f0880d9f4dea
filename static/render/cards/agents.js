// Cards for calls that start other agents or run scripts.

import { t, term } from "i18n";
import { codeBlock } from "render/blocks.js";
import { argumentsBlock, argumentsOf, fields, resultBlock } from "render/cards/common.js";
import { proseBlock } from "render/cards/dialogue.js";
import { el } from "render/dom.js";
import { icon } from "render/icons.js";
import { asObject, asText } from "render/values.js";
import { facts } from "render/widgets.js";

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

/** @type {CardBody} */
export function subagent(call, context) {
  const { description, prompt } = argumentsOf(call);
  return [
    fields([
      [t("card.task"), asText(description)],
      [t("card.session"), sessionLink(call.child, t("card.open_child"), context) ?? call.child],
    ]),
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

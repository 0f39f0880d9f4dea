// Cards for what is meant to be read: questions to the person, todos, plans, skills and the web.

import { t } from "i18n";
import { block, outputBlock } from "render/blocks.js";
import { argumentsOf, fields, mono, resultBlock } from "render/cards/common.js";
import { el } from "render/dom.js";
import { icon } from "render/icons.js";
import { externalLink } from "render/images.js";
import { markdown } from "render/markdown.js";
import { checklist } from "render/todos.js";
import { asArray, asObject, asObjects, asText } from "render/values.js";
import { badge } from "render/widgets.js";

/** @import { CardBody } from "render/cards/common.js" */

/**
 * @param {string} text
 * @param {string} label
 * @param {RenderContext} context
 */
export const proseBlock = (text, label, context) =>
  text !== "" && block({ label, text, kind: "wrapped written" }, markdown(text, context));

/**
 * @param {Record<string, unknown>} question
 * @param {Record<string, unknown> | undefined} answer
 */
export function choices(question, answer) {
  const selected = asArray(answer?.selected).map(asText);
  const offered = asObjects(question.options);
  const unlisted = selected.filter((label) => !offered.some((option) => option.label === label));
  /** @param {string} label @param {string} remark @param {boolean} chosen */
  const option = (label, remark, chosen) =>
    el(
      "li",
      { class: chosen && "chosen" },
      icon(chosen ? "check" : "pending", t(chosen ? "ask.chosen" : "ask.not_chosen")),
      el("span", {}, label, " ", el("span", { class: "muted" }, remark)),
    );
  return el(
    "div",
    { class: "asked" },
    el("p", {}, asText(question.header) && [badge(asText(question.header)), " "], asText(question.question)),
    el(
      "ul",
      { class: "checklist" },
      offered.map(({ label, description }) =>
        option(asText(label), asText(description), selected.includes(asText(label))),
      ),
      unlisted.map((label) => option(label, "", true)),
      asText(answer?.custom) && option(asText(answer?.custom), t("ask.custom"), true),
    ),
  );
}

/** @type {CardBody} */
export const ask = (call) => [
  asObjects(argumentsOf(call).questions).map((question) =>
    choices(
      question,
      call.answers?.find(({ id }) => id === question.id),
    ),
  ),
  call.answered_late && el("p", { class: "remark" }, t("ask.late")),
  !call.answers && resultBlock(call),
];

/** @type {CardBody} */
export const todos = (call) =>
  checklist(
    asObjects(argumentsOf(call).todos).map((todo) => ({ content: asText(todo.content), status: asText(todo.status) })),
  );

/** @type {CardBody} */
export const plan = (call, context) => [
  proseBlock(asText(argumentsOf(call).plan), t("card.plan"), context),
  call.status === "ok" && el("p", { class: "remark" }, call.output),
];

/** @type {CardBody} */
export function skill(call, context) {
  const instructions = /<skill_instructions>([\s\S]*)<\/skill_instructions>/.exec(call.output ?? "");
  return [
    fields([[t("card.skill"), mono(asText(argumentsOf(call).name))]]),
    instructions ? proseBlock(instructions[1].trim(), t("card.content"), context) : resultBlock(call),
  ];
}

/** @type {CardBody} */
export function web(call) {
  const { url, query, queries } = argumentsOf(call);
  const { sources, statusCode } = asObject(call.meta);
  /** @param {Record<string, unknown>} source */
  const item = (source) =>
    el(
      "li",
      {},
      externalLink(asText(source.url), asText(source.title) || asText(source.url)),
      el("span", { class: "muted" }, asText(source.snippet)),
    );
  return [
    fields([
      [t("card.query"), [query, ...asArray(queries)].map(asText).filter(Boolean).join(" · ")],
      ["URL", asText(url) && externalLink(asText(url), asText(url))],
      ["HTTP", typeof statusCode === "number" && statusCode],
      [
        t("card.sources"),
        asArray(sources).length > 0 && el("ul", { class: "plain-list" }, asObjects(sources).map(item)),
      ],
    ]),
    call.status === "ok" && !!call.output && outputBlock(call.output, t("card.result"), "wrapped"),
  ];
}

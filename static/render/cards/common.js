// The parts that cards share.

import { t } from "i18n";
import { textBlock } from "render/blocks.js";
import { el } from "render/dom.js";
import { asObject } from "render/values.js";

/** @typedef {(call: Api.Call, context: RenderContext) => Child} CardBody */

/** @param {Api.Call} call */
export const argumentsOf = (call) => asObject(call.arguments);

/** @param {Api.Call} call */
export function argumentsBlock(call) {
  const isJson = call.arguments !== call.arguments_text;
  return !!call.arguments_text && textBlock(call.arguments_text, t(isJson ? "card.arguments" : "card.not_json"));
}

/**
 * The block with a successful call's output. A tool's error is shown by the card itself.
 * @param {Api.Call} call
 */
export const resultBlock = (call) => call.status === "ok" && !!call.output && textBlock(call.output, t("card.result"));

/**
 * A list of labelled values. Rows without a value are left out.
 * @param {[string, Child][]} rows
 */
export function fields(rows) {
  const filled = rows.filter(([, value]) => value);
  return (
    filled.length > 0 &&
    el(
      "dl",
      { class: "fields" },
      filled.map(([name, value]) => [el("dt", {}, name), el("dd", {}, value)]),
    )
  );
}

/** @param {string} text */
export const mono = (text) => text && el("code", {}, text);

/** @type {CardBody} */
export const generic = (call) => [argumentsBlock(call), resultBlock(call)];

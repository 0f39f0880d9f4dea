// What one model call was sent.

import { t, term } from "i18n";
import { outputBlock } from "render/blocks.js";
import { el, fold } from "render/dom.js";
import { compact } from "render/format.js";
import { jsonTree } from "render/json-tree.js";
import { allText, asObject, asObjects, asText } from "render/values.js";
import { badge, button, callout, copyButton, facts } from "render/widgets.js";

const ORDINARY_SOURCES = ["user", "model", "tool", "system-prompt"];
const EARLIER_AT_ONCE = 200;
const SHOWN_OPENLY = 12;
const WORTH_HIDING = 5;

/**
 * @param {unknown} content
 * @returns {string}
 */
function textOf(content) {
  /** @param {Record<string, unknown>} part */
  const text = (part) => {
    if (part.type === "text") return asText(part.text);
    if (part.type === "tool-result") return textOf(part.content);
    if (part.type === "tool-call") return `[${asText(part.name)}] ${asText(part.arguments)}`;
    return `[${asText(part.type)}${part.offloaded ? `, ${t("request.offloaded")}` : ""}] ${asText(part.text) || allText(part.toolName)}`;
  };
  return asText(content) || asObjects(content).map(text).join("\n\n");
}

/**
 * @param {Record<string, unknown>} message
 * @param {Api.Origin} origin
 * @param {number} index
 */
function messageRow(message, origin, index) {
  const text = textOf(message.content);
  const injected = origin.source && !ORDINARY_SOURCES.includes(origin.source);
  return fold(
    { class: "card message", "data-new": origin.new },
    [
      el("span", { class: "card-number" }, index),
      el("span", { class: "card-name" }, asText(message.role) || "?"),
      injected && el("span", { class: "badge", title: term("source", origin.source) }, origin.source),
      el("span", { class: "line" }, text.slice(0, 300)),
      origin.replacement && badge(t("request.replacement"), "warn"),
      origin.new && badge(t("request.new"), "good"),
      el("span", { class: "card-time" }, t("count.characters", { count: compact(text.length) })),
    ],
    () => el("div", { class: "card-body" }, outputBlock(text, t("card.content"), "wrapped"), jsonTree(message)),
  );
}

/**
 * @param {Api.Request} request
 * @param {() => void} loadAll
 */
function messageList({ messages, origins, omitted }, loadAll) {
  /** @param {number} from @param {number} to @returns {Child[]} */
  const rows = (from, to) =>
    messages.slice(from, to).map((message, at) => messageRow(message, origins[from + at], omitted + from + at));
  /** @param {number} to @returns {Child} */
  const earlier = (to) => {
    const from = Math.max(0, to - EARLIER_AT_ONCE);
    const show = () => (to ? more.replaceWith(el("div", {}, earlier(from), rows(from, to))) : loadAll());
    const more = button(t("request.earlier", { n: to + omitted }), show, { class: "block-more" });
    return to + omitted > 0 && more;
  };
  const firstNew = origins.findIndex((origin) => origin.new);
  const unchanged = firstNew < 0 ? messages.length : firstNew;
  const start = Math.max(messages.length - EARLIER_AT_ONCE, Math.min(unchanged, messages.length - SHOWN_OPENLY), 0);
  const first = start < WORTH_HIDING ? 0 : start;
  return el("div", { class: "cards" }, earlier(first), rows(first, messages.length));
}

/**
 * @param {Api.Request} request
 * @param {() => void} loadAll Fetches the messages that were left out.
 */
export function requestPanel(request, loadAll) {
  const { system, tools, config, messages, omitted, removed, changed } = request;
  /** @param {string} name @param {Child} size @param {() => Child} body */
  const part = (name, size, body) =>
    fold(
      { class: "aside" },
      el(
        "span",
        { class: "fold-title" },
        t(`request.${name}`),
        facts([size]),
        changed.includes(name) && badge(t("request.changed"), "good"),
      ),
      body,
    );
  const fresh = request.origins.filter((origin) => origin.new).length;
  const byName = Object.fromEntries(asObjects(tools).map((tool, index) => [asText(tool.name) || index, tool]));
  return [
    !request.recorded && callout("quiet", t("request.unrecorded")),
    config === null && callout("quiet", t("request.no_header")),
    system === null
      ? el("p", { class: "remark" }, t("request.no_system"))
      : part("system", t("count.characters", { count: compact(system.length) }), () =>
          outputBlock(system, t("request.system"), "wrapped"),
        ),
    tools && part("tools", t("count.tools", { n: tools.length }), () => jsonTree(byName)),
    config && part("config", asText(asObject(config).model), () => jsonTree(config)),
    el(
      "div",
      { class: "list-head" },
      el("code", {}, `messages[${messages.length + omitted}]`),
      facts([t("request.fresh", { n: fresh }), removed > 0 && t("request.removed", { n: removed })]),
      !omitted && copyButton(() => JSON.stringify(messages, null, 2)),
    ),
    messageList(request, loadAll),
  ];
}

// What one model call was sent.

import { t, term } from "i18n";
import { outputBlock } from "render/blocks.js";
import { el, fold } from "render/dom.js";
import { compact } from "render/format.js";
import { jsonTree } from "render/json-tree.js";
import { allText, asObjects, asText } from "render/values.js";
import { badge, button, callout, copyButton, facts } from "render/widgets.js";

const ORDINARY_SOURCES = ["user", "model", "tool", "system-prompt"];
const MESSAGES_AT_ONCE = 200;
const MIN_SHOWN_MESSAGES = 12;
/** Fewer messages than this are not worth a button. */
const MIN_HIDDEN_MESSAGES = 5;
const PREVIEW_CHARACTERS = 300;

/**
 * A content block as text. Any but plain text starts with its kind in brackets.
 * @param {Record<string, unknown>} block
 */
function blockText(block) {
  if (block.type === "text") return asText(block.text);
  if (block.type === "tool-result") return contentText(block.content);
  if (block.type === "tool-call") return `[${asText(block.name)}] ${asText(block.arguments)}`;
  const kind = block.offloaded ? `${asText(block.type)}, ${t("request.offloaded")}` : asText(block.type);
  return `[${kind}] ${asText(block.text) || allText(block.toolName)}`;
}

/**
 * @param {unknown} content A text, or a list of blocks.
 * @returns {string}
 */
function contentText(content) {
  if (typeof content === "string") return content;
  return asObjects(content).map(blockText).join("\n\n");
}

/**
 * @param {Record<string, unknown>} message
 * @param {Api.Origin} origin
 * @param {number} index
 */
function messageRow(message, origin, index) {
  const text = contentText(message.content);
  const injected = origin.source && !ORDINARY_SOURCES.includes(origin.source);
  return fold(
    { class: "card message", "data-new": origin.new },
    [
      el("span", { class: "card-number" }, index),
      el("span", { class: "card-name" }, asText(message.role) || "?"),
      injected && el("span", { class: "badge", title: term("source", origin.source) }, origin.source),
      el("span", { class: "line" }, text.slice(0, PREVIEW_CHARACTERS)),
      origin.replacement && badge(t("request.replacement"), "warn"),
      origin.new && badge(t("request.new"), "good"),
      el("span", { class: "card-time" }, t("count.characters", { count: compact(text.length) })),
    ],
    () => el("div", { class: "card-body" }, outputBlock(text, t("card.content"), "wrapped"), jsonTree(message)),
  );
}

/**
 * The index of the first message to show at once. The new messages are shown, and at least the last few.
 * @param {Api.Request} request
 */
function firstShown({ messages, origins }) {
  const firstNew = origins.findIndex((origin) => origin.new);
  const newCount = firstNew < 0 ? 0 : messages.length - firstNew;
  const shownCount = Math.min(Math.max(newCount, MIN_SHOWN_MESSAGES), MESSAGES_AT_ONCE);
  const hiddenCount = messages.length - shownCount;
  return hiddenCount < MIN_HIDDEN_MESSAGES ? 0 : hiddenCount;
}

/**
 * The rows from `start` to `end`, below a button for the messages before them, if there are any.
 * @param {Api.Request} request
 * @param {number} start
 * @param {number} end
 * @param {() => void} loadAll
 * @returns {Child}
 */
function messageRows(request, start, end, loadAll) {
  const { messages, origins, omitted } = request;
  const rows = [];
  for (let index = start; index < end; index++) rows.push(messageRow(messages[index], origins[index], omitted + index));

  const earlierCount = omitted + start;
  if (earlierCount === 0) return rows;
  const showEarlier = () => {
    if (start === 0) {
      loadAll(); // the earlier ones have not been fetched
    } else {
      const earlierStart = Math.max(0, start - MESSAGES_AT_ONCE);
      more.replaceWith(el("div", {}, messageRows(request, earlierStart, start, loadAll)));
    }
  };
  const more = button(t("request.earlier", { n: earlierCount }), showEarlier, { class: "block-more" });
  return [more, rows];
}

/**
 * A fold for a part of the request that is no message. It says if that part differs from the previous request's.
 * @param {Api.Request} request
 * @param {"system" | "tools" | "config"} name
 * @param {Child} hint
 * @param {() => Child} body
 */
function requestPart(request, name, hint, body) {
  const changed = request.changed.includes(name) && badge(t("request.changed"), "good");
  const title = el("span", { class: "fold-title" }, t(`request.${name}`), facts([hint]), changed);
  return fold({ class: "aside" }, title, body);
}

/** @param {Api.Request} request */
function systemPart(request) {
  const { system } = request;
  if (system === null) return el("p", { class: "remark" }, t("request.no_system"));
  const size = t("count.characters", { count: compact(system.length) });
  return requestPart(request, "system", size, () => outputBlock(system, t("request.system"), "wrapped"));
}

/** @param {Api.Request} request */
function toolsPart(request) {
  const { tools } = request;
  if (!tools) return null;
  const byName = Object.fromEntries(asObjects(tools).map((tool, index) => [asText(tool.name) || index, tool]));
  return requestPart(request, "tools", t("count.tools", { n: tools.length }), () => jsonTree(byName));
}

/** @param {Api.Request} request */
function messagesHead({ messages, origins, omitted, removed }) {
  const newCount = origins.filter((origin) => origin.new).length;
  return el(
    "div",
    { class: "list-head" },
    el("code", {}, `messages[${messages.length + omitted}]`),
    facts([t("request.fresh", { n: newCount }), removed > 0 && t("request.removed", { n: removed })]),
    omitted === 0 && copyButton(() => JSON.stringify(messages, null, 2)),
  );
}

/**
 * @param {Api.Request} request
 * @param {() => void} loadAll Fetches the messages that were left out.
 */
export function requestPanel(request, loadAll) {
  const { recorded, config, messages } = request;
  return [
    !recorded && callout("quiet", t("request.unrecorded")),
    config === null && callout("quiet", t("request.no_header")),
    systemPart(request),
    toolsPart(request),
    config && requestPart(request, "config", asText(config.model), () => jsonTree(config)),
    messagesHead(request),
    el("div", { class: "cards" }, messageRows(request, firstShown(request), messages.length, loadAll)),
  ];
}

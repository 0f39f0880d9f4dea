// What one model call was sent.

import { t, term } from "i18n";
import { outputBlock } from "render/blocks.js";
import { el, fold } from "render/dom.js";
import { compact } from "render/format.js";
import { exactJson } from "render/json-exact.js";
import { jsonTree } from "render/json-tree.js";
import { sync } from "render/sync.js";
import { allText, asObject, asObjects, asText } from "render/values.js";
import { badge, button, callout, copyButton, facts } from "render/widgets.js";

const ORDINARY_SOURCES = ["user", "model", "tool", "system-prompt"];
const FIRST_FETCHED_MESSAGES = 60;
const MESSAGES_AT_ONCE = 200;
const MIN_SHOWN_MESSAGES = 12;
/** The fewest messages that are hidden behind a button. Fewer are not worth one. */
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
  return `[${kind}] ${asText(block.text) || asText(asObject(block.attachment).name) || allText(block.toolName)}`;
}

/**
 * @param {unknown} content A text, or a list of blocks.
 * @returns {string}
 */
function contentText(content) {
  if (typeof content === "string") return content;
  return asObjects(content).map(blockText).join("\n\n");
}

/** @param {Api.PlacedMessage} placed */
function messageRow({ message, origin, index }) {
  const isNewSummary = origin.new && origin.source === "compact-checkpoint";
  const text = contentText(message.content);
  const injected = origin.source && !ORDINARY_SOURCES.includes(origin.source);
  return fold(
    { class: "card sent", "data-new": origin.new, open: isNewSummary },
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
 * How many of the last messages to show at first: the new ones, and at least a few.
 * @param {Api.Request} request
 */
function firstShownCount({ messages, origins }) {
  const firstNew = origins.findIndex((origin) => origin.new && !origin.replacement);
  const newCount = firstNew < 0 ? 0 : messages.length - firstNew;
  const count = Math.max(newCount, MIN_SHOWN_MESSAGES);
  return messages.length - count < MIN_HIDDEN_MESSAGES ? messages.length : count;
}

/**
 * A fold for a part of the request that is no message. It says if that part differs from the previous request's.
 * @param {"system" | "tools" | "config"} name
 * @param {Child[]} hints
 * @param {boolean} hasChanged
 * @param {() => Child} body
 */
function requestPart(name, hints, hasChanged, body) {
  const changed = hasChanged && badge(t("request.changed"), "good");
  const title = el("span", { class: "fold-title" }, t(`request.${name}`), facts(hints), changed);
  return fold({ class: "aside" }, title, body);
}

/**
 * @param {string} prompt
 * @param {string | false} remark
 * @param {boolean} hasChanged
 */
function systemPart(prompt, remark, hasChanged) {
  const hints = [remark, t("count.characters", { count: compact(prompt.length) })];
  return requestPart("system", hints, hasChanged, () => outputBlock(prompt, t("request.system"), "wrapped"));
}

/** @param {Api.Request} request */
function systemParts({ system_prompts: prompts, changed }) {
  const inForce = prompts.at(-1);
  if (inForce === undefined) return el("p", { class: "remark" }, t("request.no_system"));
  return [
    prompts.slice(0, -1).map((prompt) => systemPart(prompt, t("request.system_earlier"), false)),
    systemPart(inForce, prompts.length > 1 && t("request.system_appended"), changed.includes("system")),
  ];
}

/** @param {Api.Request} request */
function toolsPart({ tools, changed }) {
  if (!tools) return null;
  const byName = Object.fromEntries(asObjects(tools).map((tool, index) => [asText(tool.name) || index, tool]));
  const count = t("count.tools", { n: tools.length });
  return requestPart("tools", [count], changed.includes("tools"), () => jsonTree(byName));
}

/** @param {Api.Request} request */
function configPart({ config, changed }) {
  return config && requestPart("config", [asText(config.model)], changed.includes("config"), () => jsonTree(config));
}

/** @param {string} prompt */
const recovered = (prompt) => outputBlock(prompt, t("request.recovered"), "wrapped");

/**
 * @param {Api.Request} request
 * @param {boolean} isCompaction
 */
function fixedParts(request, isCompaction) {
  const { recorded, config } = request;
  const caveat = isCompaction
    ? t(recorded ? "request.compaction" : "request.compaction_failed")
    : !recorded && t("request.unrecorded");
  return el(
    "div",
    { class: "stack" },
    caveat && callout("quiet", caveat),
    request.incomplete &&
      callout("warn", el("p", {}, t("request.incomplete")), request.recovered_prompts.map(recovered)),
    config === null && callout("quiet", t("request.no_header")),
    systemParts(request),
    toolsPart(request),
    configPart(request),
  );
}

/** @param {Api.Request} request */
function messagesHead({ messages, omitted, removed, new_count }) {
  return el(
    "div",
    { class: "list-head" },
    el("code", {}, `messages[${messages.length + omitted}]`),
    facts([new_count > 0 && t("request.fresh", { n: new_count }), removed > 0 && t("request.removed", { n: removed })]),
    omitted === 0 && copyButton(() => exactJson(messages, 2)),
  );
}

/** @param {Api.PlacedMessage} placed */
const messagePart = (placed) => ({ key: `${placed.index}`, shows: placed.origin, build: () => messageRow(placed) });

export class RequestPanel {
  #messages = el("div", { class: "cards" });
  element = el("div", { class: "stack" });
  /** @type {number | null} How many of the last messages are shown, once the user has asked for more. */
  #shownCount = null;
  #fetchAgain;

  /** @param {() => void} fetchAgain Asks the server for the `wantedCount`. */
  constructor(fetchAgain) {
    this.#fetchAgain = fetchAgain;
  }

  /** How many of the last messages it needs. */
  get wantedCount() {
    return this.#shownCount ?? FIRST_FETCHED_MESSAGES;
  }

  /**
   * @param {Api.Request} request
   * @param {boolean} isCompaction
   */
  update(request, isCompaction) {
    const { recorded, header_seq, system_prompts, omitted, origins } = request;
    this.#drawMessages(request);
    sync(this.element, [
      { key: "fixed", shows: [recorded, header_seq, system_prompts], build: () => fixedParts(request, isCompaction) },
      { key: "head", shows: [omitted, origins], build: () => messagesHead(request) },
      { key: "messages", build: () => this.#messages },
    ]);
  }

  /** @param {Api.Request} request */
  #drawMessages(request) {
    const { messages, origins, omitted } = request;
    const fetched = messages.map((message, at) => ({ message, origin: origins[at], index: omitted + at }));
    const shownCount = Math.min(this.#shownCount ?? firstShownCount(request), fetched.length);
    const start = fetched.length - shownCount;
    // What has just replaced other messages stays in view, however far up it stands.
    const replacements = fetched.slice(0, start).filter(({ origin }) => origin.new && origin.replacement);
    const pinned = [...request.earlier_replacements, ...replacements];
    const hiddenCount = omitted + start - pinned.length;
    const showEarlier = () => {
      this.#shownCount = shownCount + MESSAGES_AT_ONCE;
      if (omitted > 0) this.#fetchAgain();
      else this.#drawMessages(request);
    };
    const more = () => button(t("request.earlier", { n: hiddenCount }), showEarlier, { class: "block-more" });
    sync(this.#messages, [
      ...pinned.map(messagePart),
      hiddenCount > 0 && { key: "more", shows: [hiddenCount, omitted], build: more },
      ...fetched.slice(start).map(messagePart),
    ]);
  }
}

// The items of a question that are neither the model's text nor a call.

import { t, term } from "i18n";
import { outputBlock, rawBlocks } from "render/blocks.js";
import { el, fold } from "render/dom.js";
import { clockTime, compact } from "render/format.js";
import { icon } from "render/icons.js";
import { attachedImages, gallery } from "render/images.js";
import { markdown } from "render/markdown.js";
import { attemptLine, failureText } from "render/outcome.js";
import { fileChips, MAX_UNFOLDED_CHARACTERS } from "render/question.js";
import { drawReply, preview, thoughtFold } from "render/reply.js";
import { badge, callout, facts } from "render/widgets.js";

/** @typedef {Api.ItemList["items"][number]} Item */

/**
 * @param {Api.Compaction} compaction
 * @param {RenderContext} context
 */
export function compactionCard({ summary, replaced_tokens, error }, context) {
  if (error) return callout("warn", el("strong", {}, t("compaction.failed")), el("p", {}, failureText(error)));
  const size = replaced_tokens != null && t("compaction.replaced", { count: compact(replaced_tokens) });
  const title = el("span", { class: "fold-title" }, t("compaction"), facts([size]));
  return fold({ class: "aside compaction" }, title, () => markdown(summary, context));
}

/**
 * @param {Api.ShownMessage} item
 * @param {RenderContext} context
 */
function message({ source, sender, text, time }, context) {
  const href = sender && context.sessionHref(sender);
  const line = [
    el("span", { class: "fold-label" }, term("source", source)),
    preview(text),
    el("span", { class: "fold-size" }, clockTime(time)),
  ];
  const body = () => [
    markdown(text, context),
    href && el("p", {}, el("a", { href }, icon("agent"), " ", t("trigger.sender"))),
  ];
  return fold({ class: "aside one-line message", open: text.length <= MAX_UNFOLDED_CHARACTERS }, line, body);
}

/** @param {Api.ShownCommand} item */
function command({ name, arguments: typed, outcome, output }) {
  const failed = outcome === "error";
  return el(
    "div",
    { class: "command" },
    el(
      "p",
      { class: "verbatim" },
      el("code", {}, `/${name ?? "?"}`),
      " ",
      typed?.trim(),
      " ",
      failed && badge(t("status.error"), "bad"),
    ),
    output && el("p", { class: "verbatim muted" }, output),
  );
}

/** @param {Api.ShownUndelivered} item */
function undelivered({ text, canceled, attachments }) {
  return el(
    "div",
    { class: "undelivered" },
    el(
      "p",
      { class: "removal" },
      badge(t(canceled ? "item.canceled" : "item.undelivered"), "warn"),
      t("item.undelivered_detail"),
    ),
    text && el("p", { class: "verbatim" }, text),
    gallery(fileChips(attachments)),
  );
}

/** @param {Api.ShownContext} item */
function injectedContext({ source, summary, text }) {
  const line = [
    el("span", { class: "fold-label" }, t("item.context")),
    preview([source, summary].filter(Boolean).join(" · ")),
  ];
  return fold({ class: "aside one-line context" }, line, () => outputBlock(text, source, "wrapped"));
}

/**
 * @param {Exclude<Item, Api.ShownCall>} item
 * @param {RenderContext} context
 * @returns {HTMLElement}
 */
function itemElement(item, context) {
  switch (item.kind) {
    case "text":
      return drawReply(el("div"), item, context);
    case "reasoning":
      return thoughtFold(item, context);
    case "message":
      return message(item, context);
    case "command":
      return command(item);
    case "undelivered":
      return undelivered(item);
    case "context":
      return injectedContext(item);
    case "attempt":
      return attemptLine(item.attempt);
    case "compaction":
      return compactionCard(item.compaction, context);
    case "image":
      return el("div", {}, gallery(attachedImages([item.image], context)));
    case "unknown":
      return el("div", {}, rawBlocks([item.block]));
  }
}

/**
 * An item with its index, and whether it stands above the question's box.
 * @typedef {{ item: Item, index: number, leadsUp: boolean }} Entry
 */

/**
 * The items to draw around a question's box. An automatic turn's box holds the message that set it off, so that is
 * left out, and what came after it stands below the box.
 * @param {Api.Answer} answer
 * @param {Item[]} items
 * @returns {Entry[]}
 */
export function entriesOf(answer, items) {
  const triggerIndex = items.findIndex((item) => "is_trigger" in item && item.is_trigger);
  const entries = items.map((item, index) => {
    const isBeforeTrigger = triggerIndex < 0 ? item.kind === "command" : index < triggerIndex;
    return { item, index, leadsUp: item.before_prompt && (answer.kind !== "auto" || isBeforeTrigger) };
  });
  return entries.filter(({ index }) => index !== triggerIndex);
}

/**
 * An item as a part, which is built again when its sender becomes something to link to.
 * @param {string} key
 * @param {Exclude<Item, Api.ShownCall>} item
 * @param {RenderContext} context
 * @returns {import("render/sync.js").Part}
 */
export function itemPart(key, item, context) {
  const senderHref = item.kind === "message" && item.sender && context.sessionHref(item.sender);
  return { key, shows: [item, senderHref], build: () => itemElement(item, context) };
}

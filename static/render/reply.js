// One text that the model wrote: its own Markdown, with what a plugin or a person did about it afterwards.

import { t, term } from "i18n";
import { outputBlock } from "render/blocks.js";
import { el, fold } from "render/dom.js";
import { markdown, setMarkdown } from "render/markdown.js";
import { sync } from "render/sync.js";
import { badge, callout } from "render/widgets.js";

/** @import { Part } from "render/sync.js" */

/** Reasoning that a provider has left at the start of the text. While it is being written, it has no end tag yet. */
const LEADING_THOUGHT = /^\s*<think>([\s\S]*?)(?:<\/think>|$)/;
/** A preview's length, which is more than a line ever shows. CSS cuts it to size. */
const PREVIEW_CHARACTERS = 400;

/**
 * A line of Markdown without its heading mark, and without the marks around bold text and code.
 * @param {string} text
 */
export const unmarked = (text) =>
  text.replace(/^#+ /gm, "").replace(/(?<![\w*])(\*\*|`)(\S(?:.*?\S)??)\1(?![\w*])/g, "$2");

/**
 * The start of a text, as one line without the commonest Markdown marks.
 * @param {string} text
 */
export function preview(text) {
  const start = text.trimStart().slice(0, PREVIEW_CHARACTERS);
  return el("span", { class: "line preview" }, unmarked(start));
}

/**
 * A thought, folded to a line.
 * @param {{ text: string, removed?: boolean }} thought
 * @param {RenderContext} context
 */
export function thoughtFold({ text, removed }, context) {
  const line = [
    el("span", { class: "fold-label" }, t("reasoning")),
    removed && badge(t("item.removed"), "warn"),
    preview(text),
  ];
  return fold({ class: "aside one-line thinking" }, line, () => markdown(text, context));
}

/**
 * The fold that says that a plugin edited a text, and holds the earlier wording.
 * @param {() => Child} original
 */
export const originalFold = (original) => fold({ class: "aside original" }, t("item.edited"), original);

/** @param {Api.ActionCard} card */
function actionCard({ action, title, brief, details, phase }) {
  const element = callout(
    "quiet",
    el(
      "p",
      {},
      el("span", { class: "muted" }, t("action_card")),
      " ",
      el("strong", {}, title),
      " ",
      phase && badge(term("phase", phase)),
    ),
    brief && el("p", { class: "verbatim" }, brief),
    details && fold({ class: "technical" }, t("notice.details"), () => outputBlock(details, action, "wrapped")),
  );
  element.classList.add("action-card");
  return element;
}

/** @param {Api.Rating} rating */
function ratingLine({ value, note, category }) {
  const words = note ?? (category && term("feedback", category));
  return el(
    "p",
    { class: "removal rating" },
    badge(term("rating", value), value === "positive" ? "good" : "warn"),
    words && el("span", { class: "verbatim" }, words),
  );
}

/**
 * @param {HTMLElement} element
 * @param {Api.ShownText} item
 * @param {RenderContext} context
 */
export function drawReply(element, { text, removed, original, card, rating }, context) {
  const [tagged = "", thought = ""] = LEADING_THOUGHT.exec(text) ?? [];
  const said = text.slice(tagged.length);
  element.classList.add("reply");
  element.classList.toggle("removed", removed);
  sync(element, [
    removed && {
      key: "removed",
      build: () => el("p", { class: "removal" }, badge(t("item.removed"), "warn"), t("item.removed_detail")),
    },
    !!thought.trim() && { key: "thought", shows: thought, build: () => thoughtFold({ text: thought }, context) },
    !!said.trim() && {
      key: "prose",
      shows: said,
      build: () => markdown(said, context),
      update: (prose) => setMarkdown(prose, said, context),
    },
    original !== null && {
      key: "original",
      shows: original,
      build: () => originalFold(() => markdown(original, context)),
    },
    !!card && { key: "card", shows: card, build: () => actionCard(card) },
    !!rating && { key: "rating", shows: rating, build: () => ratingLine(rating) },
  ]);
  return element;
}

/**
 * A text as a part that grows in place, so that it can be read and selected while it is being written.
 * @param {string} key
 * @param {Api.ShownText} item
 * @param {RenderContext} context
 * @returns {Part}
 */
export const replyPart = (key, item, context) => ({
  key,
  shows: item,
  build: () => drawReply(el("div"), item, context),
  update: (element) => drawReply(element, item, context),
});

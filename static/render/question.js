// A question in full, or what set off a turn that nobody asked for.

import { t, term } from "i18n";
import { outputBlock } from "render/blocks.js";
import { el, fold } from "render/dom.js";
import { bytes } from "render/format.js";
import { icon } from "render/icons.js";
import { attachedImages, gallery, markedImages } from "render/images.js";

/** @param {string | null} kind */
export const triggerText = (kind) => (kind ? t("trigger", { cause: term("source", kind) }) : t("trigger.unknown"));

/**
 * @param {Api.Answer} answer
 * @param {RenderContext} context
 */
function automatic({ trigger }, context) {
  const sender = trigger?.sender && context.sessionHref(trigger.sender);
  return [
    el(
      "p",
      { class: "with-icon" },
      icon("bolt"),
      triggerText(trigger?.kind ?? null),
      sender && el("a", { href: sender }, t("trigger.sender")),
    ),
    trigger?.summary && el("p", { class: "muted" }, trigger.summary),
    trigger?.text &&
      fold({ class: "aside" }, t("trigger.message"), () => outputBlock(trigger.text, trigger.kind, "wrapped")),
  ];
}

/**
 * @param {Api.Answer} answer
 * @param {RenderContext} context
 */
export function questionBox(answer, context) {
  const files = answer.files.map((file) =>
    el("span", { class: "chip" }, icon("file"), file.name ?? "?", el("span", { class: "muted" }, bytes(file.bytes))),
  );
  return el(
    "section",
    { class: `question ${answer.kind}`, "aria-label": t("question") },
    answer.kind === "auto"
      ? automatic(answer, context)
      : answer.question && el("p", { class: "verbatim" }, answer.question),
    gallery([...attachedImages(answer.images, context), ...markedImages(answer.question, context), ...files]),
  );
}

// A question in full, or what set off a turn that nobody asked for.

import { t, term } from "i18n";
import { outputBlock } from "render/blocks.js";
import { el, fold } from "render/dom.js";
import { bytes, duration, fullTime, spendingParts } from "render/format.js";
import { icon } from "render/icons.js";
import { attachedImages, gallery, markedImages } from "render/images.js";
import { markdown } from "render/markdown.js";
import { costFact, costSum } from "render/money.js";
import { questionBadges } from "render/outcome.js";
import { originalFold } from "render/reply.js";
import { facts, tokensFact } from "render/widgets.js";

/** A longer message from another agent starts folded. */
export const MAX_UNFOLDED_CHARACTERS = 700;

/** @param {string | null} kind */
export function triggerText(kind) {
  if (kind === "retry") return t("trigger.retry");
  return kind ? t("trigger", { cause: term("source", kind) }) : t("trigger.unknown");
}

/**
 * @param {Api.Answer} answer
 * @param {RenderContext} context
 */
function automatic({ trigger, asides }, context) {
  const sender = trigger?.sender && context.sessionHref(trigger.sender);
  const text = trigger?.text ?? "";
  // What another agent said is part of the conversation. Other triggers are DSH's instructions to the model.
  const isSaid = asides.some((aside) => aside.kind === "message" && aside.is_trigger);
  const isShown = isSaid && text.length <= MAX_UNFOLDED_CHARACTERS;
  const summary = isShown && text.includes(trigger?.summary ?? "") ? null : trigger?.summary;
  const folded = () => outputBlock(text, trigger?.kind, "wrapped");
  return [
    el(
      "p",
      { class: "with-icon" },
      icon("bolt"),
      triggerText(trigger?.kind ?? null),
      sender && el("a", { href: sender }, t("trigger.sender")),
    ),
    summary && el("p", { class: "muted" }, summary),
    text && (isShown ? markdown(text, context) : fold({ class: "aside" }, t("trigger.message"), folded)),
  ];
}

/**
 * The data that a question's head shows. It is built again when this changes.
 * @param {Api.Answer} answer
 */
export function headShows({ running, waiting_for, end, duration, usage, cost, subagents, withdrawn, unverified }) {
  return [running, !waiting_for, end, duration, usage, cost, subagents, withdrawn, unverified];
}

/** @param {Api.Answer} answer */
export function exchangeHead(answer) {
  const took = answer.duration != null && duration(answer.duration);
  const tokens = tokensFact(spendingParts({ ...answer, subagent_usage: answer.subagents?.usage }));
  return el(
    "header",
    { class: "exchange-head" },
    el("h2", {}, t("question.number", { n: answer.number })),
    questionBadges(answer),
    facts([fullTime(answer.time), answer.model, took, tokens, costFact(costSum([answer, answer.subagents]))]),
  );
}

/** @param {Api.Attachment[]} files */
export const fileChips = (files) =>
  files.map((file) =>
    el(
      "span",
      { class: "chip" },
      icon("file"),
      el("span", {}, file.name ?? "?"),
      el("span", { class: "muted" }, bytes(file.bytes)),
    ),
  );

/**
 * The data that a question's box shows. It is built again when this changes.
 * @param {Api.Answer} answer
 * @param {RenderContext} context
 */
export function questionShows({ question, trigger, references }, context) {
  const hrefs = [trigger?.sender, ...references.map(({ sid }) => sid)].map((sid) => sid && context.sessionHref(sid));
  return [question, trigger, hrefs];
}

/**
 * Another session that a prompt names. It is a link if that session is here.
 * @param {Api.Reference} reference
 * @param {RenderContext} context
 */
function referenceChip({ sid, label }, context) {
  const href = context.sessionHref(sid);
  return el(href ? "a" : "span", { class: "chip", href, title: sid }, `@${label ?? sid}`);
}

/** @param {string} source */
function viaText(source) {
  if (source === "agent-message") return t("via.parent");
  return source === "im" ? t("via.chat") : t("via.plugin", { name: source.replace(/^plugin:/, "") });
}

/**
 * @param {Api.Answer} answer
 * @param {RenderContext} context
 */
export function questionBox(answer, context) {
  const chips = [...fileChips(answer.files), ...answer.references.map((each) => referenceChip(each, context))];
  const original = answer.original_question;
  return el(
    "section",
    { class: `question ${answer.kind}`, "aria-label": t("question") },
    answer.kind === "auto"
      ? automatic(answer, context)
      : answer.question && el("p", { class: "verbatim" }, answer.question),
    answer.via && el("p", { class: "muted" }, viaText(answer.via)),
    answer.prompt_damage && el("p", { class: "muted" }, term("prompt_detail", answer.prompt_damage)),
    gallery([...attachedImages(answer.images, context), ...markedImages(answer.question, context), ...chips]),
    original !== null && originalFold(() => el("p", { class: "verbatim" }, original)),
  );
}

// Cards for reading, changing and finding files.

import { t } from "i18n";
import { codeBlock, diffBlock, languageOf, outputBlock } from "render/blocks.js";
import { argumentsOf, fields, mono, resultBlock } from "render/cards/common.js";
import { el } from "render/dom.js";
import { icon } from "render/icons.js";
import { asObjects, asText } from "render/values.js";
import { badge, pathText } from "render/widgets.js";

/** @import { CardBody } from "render/cards/common.js" */

/** @type {CardBody} */
export function read(call) {
  const { file, path } = call;
  if (!file) return [fields([[t("card.path"), mono(path ?? "")]]), call.images.length === 0 && resultBlock(call)];
  const lines = { first: file.first_line ?? "?", last: file.last_line ?? "?", total: file.total_lines ?? "?" };
  const range = el("span", {}, t(file.total_lines == null ? "card.lines" : "card.lines_of", lines));
  return codeBlock(file.content, languageOf(path), {
    label: [pathText(path ?? ""), range],
    firstLine: file.first_line,
  });
}

/**
 * A path, as a link to the file's history if the call has changed it.
 * @param {Api.Diff | undefined} diff
 * @param {string | null} path
 * @param {RenderContext} context
 */
function changedPath(diff, path, context) {
  const href = diff?.file && context.historyHref(diff.file);
  return [pathText(path ?? ""), href && el("a", { class: "history-link", href }, t("files.history"))];
}

/** @type {CardBody} */
export function write(call, context) {
  const content = codeBlock(asText(argumentsOf(call).content), languageOf(call.path), {
    label: changedPath(call.diffs[0], call.path, context),
    firstLine: 1,
  });
  // A diff that only adds lines would repeat the content.
  const overwrites = call.diffs.filter((diff) => diff.hunks.flat().some((line) => line[0] !== "+"));
  return [overwrites.map((diff) => diffBlock(diff)), content];
}

/** @type {CardBody} */
export function edit(call, context) {
  const hasStopped = call.failed && call.status === "ok";
  /** @param {Api.Diff} diff */
  const label = (diff) => [
    changedPath(diff, diff.path, context),
    hasStopped && !diff.file && badge(t("card.not_applied"), "bad"),
  ];
  return [
    call.diffs.map((diff) => diffBlock(diff, label(diff))),
    hasStopped && outputBlock(call.output ?? "", t("card.result"), "wrapped stderr"),
  ];
}

/** @type {CardBody} */
export function find(call) {
  const { pattern, path, include } = argumentsOf(call);
  return [
    fields([
      [t("card.pattern"), mono(asText(pattern))],
      [t("card.path"), mono(asText(path))],
      [t("card.include"), mono(asText(include))],
    ]),
    call.status === "ok" && outputBlock(call.output ?? "", t("card.result")),
  ];
}

/** @type {CardBody} */
export const present = (call) =>
  el(
    "ul",
    { class: "plain-list" },
    asObjects(argumentsOf(call).files).map((file) =>
      el("li", {}, icon("file"), mono(asText(file.path)), el("span", { class: "muted" }, asText(file.description))),
    ),
  );

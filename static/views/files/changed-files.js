// The files that a question changed. Each leads to its diffs, and to its history.

import { t } from "i18n";
import { nestedCard } from "render/calls.js";
import { el, fold, unfold } from "render/dom.js";
import { facts, pathText, tally } from "render/widgets.js";
import { filesHref, placeLink, questionHref } from "../../core/address.js";
import { openQuestions } from "../../core/store.js";

/** A longer list starts folded. */
const MAX_UNFOLDED_FILES = 12;

/**
 * @param {string} sid
 * @param {Key} seq
 * @param {Api.ChangedFile} file
 */
function fileRow(sid, seq, file) {
  const question = openQuestions().find((each) => each.seq === seq) ?? { seq };
  const diffs = questionHref(sid, question, { file: file.path });
  return el(
    "div",
    { class: "answer-file" },
    placeLink({ class: "file-row" }, diffs, [pathText(file.path), tally(file)]),
    el("a", { class: "history-link", href: filesHref({ path: file.absolute_paths[0], sid, seq }) }, t("files.history")),
  );
}

/**
 * The section of an answer that lists its changed files.
 * @param {string} sid
 * @param {Key} seq
 * @param {Api.ChangedFile[]} files
 * @param {{ folded?: boolean }} [options]
 */
export function filesSection(sid, seq, files, { folded = files.length > MAX_UNFOLDED_FILES } = {}) {
  const title = [el("strong", {}, t("files")), facts([t("count.files", { n: files.length })])];
  const rows = () => files.map((file) => fileRow(sid, seq, file));
  return fold({ class: "section files", open: !folded }, title, rows);
}

/**
 * Whether a call, or one nested in it, changed a file.
 * @param {Api.Call} call
 * @param {Api.ChangedFile} file
 * @returns {boolean}
 */
export function changed(call, file) {
  if (call.diffs.some((diff) => file.absolute_paths.includes(diff.file ?? ""))) return true;
  return call.calls.some((nested) => changed(nested, file));
}

/**
 * Opens the card of a call that changed a file, down to the nested calls that did.
 * @param {HTMLDetailsElement} card
 * @param {Api.Call} call
 * @param {Api.ChangedFile} file
 */
export function unfoldDiffs(card, call, file) {
  unfold(card);
  for (const nested of call.calls) {
    if (changed(nested, file)) unfold(nestedCard(card, nested));
  }
}

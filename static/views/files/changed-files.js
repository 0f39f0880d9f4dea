// The files that a question, or the whole session, changed. Each leads to its diffs.

import { t } from "i18n";
import { nestedCard } from "render/calls.js";
import { el, fold, isInLink, setChildren, unfold } from "render/dom.js";
import { callout, emptyState, facts, pathText, showDialog, tally } from "render/widgets.js";
import { go, questionHref } from "../../core/address.js";
import { api } from "../../core/api.js";
import { openQuestions } from "../../core/store.js";

/** A longer list starts folded. */
const MAX_UNFOLDED_FILES = 12;

/**
 * A link to the diffs that one question made in a file.
 * @param {string} sid
 * @param {Key} seq
 * @param {Api.ChangedFile} file
 * @param {Child} content
 * @param {string} className
 */
function diffLink(sid, seq, file, content, className) {
  const question = openQuestions().find((each) => each.seq === seq) ?? { seq };
  const href = questionHref(sid, question, { file: file.path });
  // The browser does nothing for a link to the current address, but the diffs may have been scrolled away from.
  const onclick = () => {
    if (href === location.hash) go(href);
  };
  return el("a", { class: className, href, onclick }, content);
}

/**
 * @param {string} sid
 * @param {Key} seq
 * @param {Api.ChangedFile} file
 */
const fileRow = (sid, seq, file) => diffLink(sid, seq, file, [pathText(file.path), tally(file)], "file-row");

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
  const namesFile = call.diffs.some((diff) => file.spellings.includes(diff.path ?? ""));
  if (namesFile && call.status === "ok") return true;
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

/**
 * A file, with a link for each question that changed it.
 * @param {string} sid
 * @param {Api.ChangedFile} file
 */
function sessionFileRow(sid, file) {
  const chips = file.questions.map((edit) => {
    const label = [t("question.number", { n: edit.number }), tally(edit)];
    return diffLink(sid, edit.seq, file, label, "chip");
  });
  const firstEdit = file.questions[0];
  return el("div", { class: "changed-file" }, fileRow(sid, firstEdit.seq, file), el("div", { class: "chips" }, chips));
}

/**
 * Opens the dialog that lists all of a session's changed files.
 * @param {string} sid
 */
export async function showSessionFiles(sid) {
  const body = el("div", {}, el("p", { class: "loading" }, t("loading")));
  const dialog = showDialog(t("files.session"), body);
  body.addEventListener("click", (event) => {
    if (isInLink(event.target)) dialog.close();
  });
  try {
    const { files } = await api("GET /api/chats/{sid}/files", { sid });
    const rows = files.map((file) => sessionFileRow(sid, file));
    if (rows.length > 0) setChildren(body, rows);
    else setChildren(body, emptyState("file", t("files.none"), el("p", {}, t("files.none_detail"))));
  } catch {
    setChildren(body, callout("bad", t("error.offline")));
  }
}

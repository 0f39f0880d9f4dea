// What a session did to files in the end: a dialog with one diff for each, and what its patch leaves out.

import { t } from "i18n";
import { diffBlock } from "render/blocks.js";
import { el, fold, isInLink, setChildren } from "render/dom.js";
import { badge, callout, emptyState, facts, pathText, showDialog, tally } from "render/widgets.js";
import { filesHref, placeLink, questionHref } from "../../core/address.js";
import { api } from "../../core/api.js";
import { sessionPatch } from "./patch-download.js";

/** With more files, all start folded. */
const MAX_UNFOLDED_FILES = 3;

/** The shortfalls that many files share. Each gets one line, not one for each file. */
const SHARED = /** @type {const} */ (["guessed_endings", "guessed_old_endings"]);

/** @param {Api.NetFile} file */
const reasonsOf = (file) => file.shortfalls.filter((each) => !SHARED.some((shared) => shared === each));

/**
 * @param {string} key
 * @param {Api.NetFile[]} files
 */
const lineAbout = (key, files) =>
  files.length > 0 &&
  el("p", { class: "remark" }, t(key, { names: files.map((file) => file.name).join(t("run.comma")) }));

/**
 * Names each file that a patch lacks, or holds only in part.
 * @param {Api.NetChange} change
 */
export function patchCaveats({ files, complete, folder, moved }) {
  const lines = files
    .filter((file) => reasonsOf(file).length > 0)
    .map((file) => {
      const reasons = reasonsOf(file).map((each) => t(`net.${each}`));
      const name = el("code", {}, file.name);
      return el("li", {}, name, " ", facts([!file.in_patch && t("net.left_out"), ...reasons]));
    });
  const inPatch = files.filter((file) => file.in_patch);
  return [
    lines.length > 0 && callout("warn", el("strong", {}, t("net.incomplete")), el("ul", { class: "left-out" }, lines)),
    !complete && callout("quiet", t("net.reading")),
    moved && el("p", { class: "remark" }, t("net.moved", { folder: folder ?? "?" })),
    SHARED.map((each) =>
      lineAbout(
        `net.${each}`,
        inPatch.filter((file) => file.shortfalls.includes(each)),
      ),
    ),
    lineAbout(
      "net.commands_after",
      inPatch.filter((file) => file.commands_after),
    ) || el("p", { class: "remark" }, t("files.none_detail")),
  ];
}

/**
 * @param {string} sid
 * @param {Api.QuestionEdits} edits
 */
function questionChip(sid, edits) {
  const isOwn = edits.sid === sid;
  const href = questionHref(edits.sid, edits.question, { call: edits.call });
  const name = isOwn ? t("question.number", { n: edits.question.number }) : t("session.subagent");
  return placeLink({ class: "chip", title: edits.question.text }, href, [name, tally(edits)]);
}

/**
 * @param {string} sid
 * @param {Api.NetFile} file
 * @param {boolean} open
 */
function fileFold(sid, file, open) {
  const { diff } = file;
  const summary = [
    pathText(file.name),
    file.created && badge(t("version.created"), "good"),
    file.deleted && badge(t("version.deleted"), "bad"),
    diff ? tally(diff) : badge(t("version.unknown")),
  ];
  const history = el("a", { class: "button", href: filesHref({ path: file.path, sid }) }, t("files.history"));
  const chips = file.questions.map((edits) => questionChip(sid, edits));
  const body = () => [
    el("div", { class: "chips" }, chips, history),
    diff && (diff.hunks.length > 0 ? diffBlock(diff, t("net.diff")) : el("p", { class: "remark" }, t("net.same"))),
  ];
  return fold({ class: "changed-file", open }, summary, body);
}

/**
 * @param {string} sid
 * @param {Api.NetChange} change
 */
function netChange(sid, change) {
  const { files } = change;
  if (files.length === 0) return emptyState("file", t("files.none"), el("p", {}, t("files.none_detail")));
  const { link, outcome } = sessionPatch(sid);
  return [
    el(
      "div",
      { class: "toolbar" },
      facts([t("count.files", { n: files.length })]),
      files.some((file) => file.in_patch) && el("span", { class: "toolbar-end" }, link),
    ),
    outcome,
    files.map((file) => fileFold(sid, file, files.length <= MAX_UNFOLDED_FILES)),
    el("div", { class: "stack" }, patchCaveats(change)),
  ];
}

/** @param {string} sid */
export async function showSessionFiles(sid) {
  const body = el("div", { class: "net-change" }, el("p", { class: "loading" }, t("loading")));
  const dialog = showDialog(t("files.session"), body, "wide");
  body.addEventListener("click", (event) => {
    if (isInLink(event.target)) dialog.close();
  });
  try {
    setChildren(body, netChange(sid, await api("GET /api/chats/{sid}/net", { sid })));
  } catch (error) {
    setChildren(body, callout("bad", error instanceof Error && error.message));
  }
}

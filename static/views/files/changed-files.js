// The files that a question, or the whole session, changed. Each leads to its diffs.

import { t } from "i18n";
import { el, fold, setChildren, unfold } from "render/dom.js";
import { callout, emptyState, facts, pathText, showDialog, tally } from "render/widgets.js";
import { go, questionHref } from "../../core/address.js";
import { api } from "../../core/api.js";
import { state } from "../../core/store.js";

/**
 * @param {string} sid
 * @param {Key} [seq]
 * @returns {Promise<Api.ChangedFile[]>}
 */
export const loadFiles = async (sid, seq) => (await api("GET /api/chats/{sid}/files", { sid, seq })).files;

/**
 * @param {string} sid
 * @param {Key} seq
 * @param {Api.ChangedFile} file
 * @param {Child} content
 * @param {string} kind
 */
function diffLink(sid, seq, file, content, kind) {
  const question = state.session?.list?.questions.find((each) => each.seq === seq) ?? { seq };
  const href = questionHref(sid, question, { file: file.path });
  return el("a", { class: kind, href, onclick: () => href === location.hash && go(href) }, content);
}

/**
 * @param {string} sid
 * @param {Key} seq
 * @param {Api.ChangedFile[]} files
 */
export function filesSection(sid, seq, files) {
  const title = [el("strong", {}, t("files")), facts([t("count.files", { n: files.length })])];
  const rows = () => files.map((file) => diffLink(sid, seq, file, [pathText(file.path), tally(file)], "file-row"));
  return fold({ class: "section files", open: files.length <= 12 }, title, rows);
}

/**
 * @param {import("render/answer.js").AnswerView} view
 * @param {Api.ChangedFile} file
 */
export async function showDiffs(view, file) {
  /** @param {Api.Call} call @returns {boolean} */
  const changesIt = (call) =>
    (call.status === "ok" && call.diffs.some((diff) => file.spellings.includes(diff.path ?? ""))) ||
    call.calls.some(changesIt);
  const found = await view.calls.cardsOf(changesIt);
  for (const { call, card } of found) {
    unfold(card);
    for (const nested of call.calls.filter(changesIt)) {
      unfold(/** @type {HTMLDetailsElement} */ (card.querySelector(`.card[data-call="${nested.number}"]`)));
    }
  }
  found[0]?.card.scrollIntoView({ block: "start" });
}

/** @param {string} sid */
export async function showSessionFiles(sid) {
  const body = el("div", {}, el("p", { class: "loading" }, t("loading")));
  const dialog = showDialog(t("files.session"), body);
  body.addEventListener(
    "click",
    (event) => event.target instanceof Element && event.target.closest("a") && dialog.close(),
  );
  /** @param {Api.ChangedFile} file */
  const row = (file) =>
    el(
      "div",
      { class: "changed-file" },
      diffLink(sid, file.questions[0].seq, file, [pathText(file.path), tally(file)], "file-row"),
      el(
        "div",
        { class: "chips" },
        file.questions.map((edit) =>
          diffLink(sid, edit.seq, file, [t("question.number", { n: edit.number }), tally(edit)], "chip"),
        ),
      ),
    );
  try {
    const files = await loadFiles(sid);
    setChildren(
      body,
      files.length ? files.map(row) : emptyState("file", t("files.none"), el("p", {}, t("files.none_detail"))),
    );
  } catch {
    setChildren(body, callout("bad", t("error.offline")));
  }
}

// What an exported HTML file runs: the page's renderer, on the data inside the file.

import { setLanguage, t } from "i18n";
import { AnswerView } from "render/answer.js";
import { byId, el, fold } from "render/dom.js";
import { chatTitle, fullTime } from "render/format.js";
import { OrderedExchange } from "render/in-order.js";
import { parseJson } from "render/json-exact.js";
import { noticeCallout, noticesAt } from "render/notices.js";
import { SAID, unfoldForPaper } from "render/paper.js";
import { sync } from "render/sync.js";
import { facts, pathText, tally } from "render/widgets.js";

/** @type {Api.HtmlExport} */
const data = parseJson(byId("transcript").textContent ?? "");
const { chat, turns: exchanges, notices, images } = data;

/** @param {string} name */
const embedded = async (name) => (Object.hasOwn(images, name) ? images[name] : null);
/** @type {RenderContext} */
const context = { attachmentUrl: embedded, fileUrl: embedded, sessionHref: () => null, historyHref: () => null };

/** @param {Key | null} seq */
const calloutsAt = (seq) => noticesAt(notices, seq).map((notice) => noticeCallout(notice));

setLanguage();
const about = facts([
  chat.cwd && pathText(chat.cwd),
  fullTime(chat.created),
  t("count.questions", { n: exchanges.length }),
]);
// One answer of an untitled session is headed by its own question.
const title = chat.first_question === "" ? data.title : chatTitle(chat);
const main = el(
  "main",
  {},
  el("header", { class: "export-head" }, el("h1", {}, title), about, remarks(), calloutsAt(null)),
);
document.body.append(main);

/** What the file leaves out or masks. */
function remarks() {
  const parts = data.omitted.map((part) => t(`omitted.${part}`)).join(t("omitted.separator"));
  const sentences = [parts && t("omitted", { parts }), data.masked && t(`masked.${data.masked}`)].filter(Boolean);
  return sentences.length > 0 && el("p", { class: "muted omitted" }, sentences.join(" "));
}

/** @param {Api.ChangedFile[]} files */
function changedFiles(files) {
  const heading = [el("strong", {}, t("files")), facts([t("count.files", { n: files.length })])];
  const rows = () => files.map((file) => el("div", { class: "file-row" }, pathText(file.path), tally(file)));
  return fold({ class: "section files", open: true }, heading, rows);
}

/** @param {Api.OrderedExchange} exchange */
function asAnswer(exchange) {
  const view = new AnswerView(exchange, context, async () => exchange.calls);
  /** @type {import("render/sync.js").Part[]} */
  const after = calloutsAt(exchange.seq).map((notice, index) => ({ key: `notice ${index}`, build: () => notice }));
  if (exchange.changes.length > 0) after.push({ key: "files", build: () => changedFiles(exchange.changes) });
  view.update({ ...exchange, call_count: exchange.calls.length }, { after });
  addEventListener("beforeprint", () => view.calls.listNow(exchange.calls));
  return view.element;
}

/** @param {Api.OrderedExchange} exchange */
function inOrder(exchange) {
  const rows = el("div");
  const redraw = () => sync(rows, ordered.rows());
  const ordered = new OrderedExchange(exchange, exchange.items, { context, redraw });
  ordered.calls = exchange.calls;
  redraw();
  addEventListener("beforeprint", () => {
    ordered.openRunsWith(() => true);
    redraw();
  });
  const files = exchange.changes.length > 0 && changedFiles(exchange.changes);
  return el("article", { class: "transcript" }, rows, el("div", { class: "stack" }, calloutsAt(exchange.seq), files));
}

main.append(...exchanges.map(data.in_order ? inOrder : asAnswer));

// Each card prints as the reader left it.
addEventListener("beforeprint", () => unfoldForPaper(main, `${SAID}, .reasoning, .thinking, .compaction, .section`));

// What an exported HTML file runs: the page's renderer, on the data inside the file.

import { setLanguage, t } from "i18n";
import { AnswerView } from "render/answer.js";
import { byId, el, unfold } from "render/dom.js";
import { chatTitle, fullTime } from "render/format.js";
import { OrderedExchange } from "render/in-order.js";
import { noticeCallout, noticesAt } from "render/notices.js";
import { sync } from "render/sync.js";
import { facts, pathText } from "render/widgets.js";

/** @type {Api.HtmlExport} */
const data = JSON.parse(byId("transcript").textContent ?? "");
const { chat, turns: exchanges, notices, images } = data;

/** @param {string} name */
const embedded = (name) => (Object.hasOwn(images, name) ? images[name] : null);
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
const main = el(
  "main",
  {},
  el("header", { class: "export-head" }, el("h1", {}, chatTitle(chat)), about, calloutsAt(null)),
);
document.body.append(main);

/** @param {Api.OrderedExchange} exchange */
function asAnswer(exchange) {
  const view = new AnswerView(exchange, context, async () => exchange.calls);
  const after = calloutsAt(exchange.seq).map((notice, index) => ({ key: `notice ${index}`, build: () => notice }));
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
  return el("article", { class: "transcript" }, rows, el("div", { class: "stack" }, calloutsAt(exchange.seq)));
}

main.append(...exchanges.map(data.in_order ? inOrder : asAnswer));

// Paper cannot be unfolded, so prose and lists are opened for it. Each card prints as the reader left it.
addEventListener("beforeprint", () => {
  const folds = [...main.querySelectorAll("details")];
  const closed = folds.filter(
    (each) => !each.open && each.matches(".reasoning, .thinking, .message, .original, .compaction, .section"),
  );
  for (const each of closed) unfold(each);
  const closeAgain = () => {
    for (const each of closed) each.open = false;
  };
  addEventListener("afterprint", closeAgain, { once: true });
});

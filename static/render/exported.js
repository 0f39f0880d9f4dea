// What an exported HTML file runs: the page's renderer, on the data inside the file.

import { setLanguage, t } from "i18n";
import { AnswerView } from "render/answer.js";
import { byId, el, unfold } from "render/dom.js";
import { chatTitle, fullTime } from "render/format.js";
import { noticeCallout } from "render/notices.js";
import { facts, pathText } from "render/widgets.js";

/** @type {Api.HtmlExport} */
const { chat, turns: exchanges, notices, images } = JSON.parse(byId("transcript").textContent ?? "");

/** @param {string} name */
const embedded = (name) => (Object.hasOwn(images, name) ? images[name] : null);
/** @type {RenderContext} */
const context = { attachmentUrl: embedded, fileUrl: embedded, sessionHref: () => null };

/** @param {Key | null} seq */
const noticesAt = (seq) => notices.filter((notice) => notice.question === seq).map((notice) => noticeCallout(notice));

setLanguage();
const about = facts([
  chat.cwd && pathText(chat.cwd),
  fullTime(chat.created),
  t("count.questions", { n: exchanges.length }),
]);
const main = el(
  "main",
  {},
  el("header", { class: "export-head" }, el("h1", {}, chatTitle(chat)), about, noticesAt(null)),
);
document.body.append(main);

for (const exchange of exchanges) {
  const view = new AnswerView(exchange, context, async () => exchange.calls);
  const after = noticesAt(exchange.seq).map((notice, index) => ({ key: `notice ${index}`, build: () => notice }));
  view.update({ ...exchange, call_count: exchange.calls.length }, { after });
  main.append(view.element);
  addEventListener("beforeprint", () => view.calls.listNow(exchange.calls));
}

// Paper cannot be unfolded, so prose and lists are opened for it. Each card prints as the reader left it.
addEventListener("beforeprint", () => {
  const folds = [...main.querySelectorAll("details")];
  const closed = folds.filter((each) => !each.open && each.matches(".reasoning, .compaction, .section"));
  for (const each of closed) unfold(each);
  const closeAgain = () => {
    for (const each of closed) each.open = false;
  };
  addEventListener("afterprint", closeAgain, { once: true });
});

// What an exported HTML file runs: the page's renderer, on the data inside the file.

import { setLanguage, t } from "i18n";
import { AnswerView } from "render/answer.js";
import { byId, el, unfold } from "render/dom.js";
import { chatTitle, fullTime } from "render/format.js";
import { noticeCallout } from "render/notices.js";
import { facts, pathText } from "render/widgets.js";

/** @type {Api.HtmlExport} */
const { chat, turns, notices, images } = JSON.parse(byId("transcript").textContent ?? "");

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
  t("count.questions", { n: turns.length }),
]);
const main = el(
  "main",
  {},
  el("header", { class: "export-head" }, el("h1", {}, chatTitle(chat)), about, noticesAt(null)),
);
document.body.append(main);

for (const turn of turns) {
  const view = new AnswerView(turn, context, async () => turn.calls);
  const after = noticesAt(turn.seq).map((notice, index) => ({ key: `notice ${index}`, build: () => notice }));
  view.update({ ...turn, call_count: turn.calls.length }, { after });
  main.append(view.element);
  addEventListener("beforeprint", () => view.calls.listNow(turn.calls));
}

// Paper cannot be unfolded, so prose and lists are opened for it. Each card prints as the reader left it.
addEventListener("beforeprint", () => {
  const closed = [...main.querySelectorAll("details")].filter(
    (each) => !each.open && each.matches(".reasoning, .compaction, .section"),
  );
  closed.forEach(unfold);
  addEventListener("afterprint", () => closed.map((each) => each.removeAttribute("open")), { once: true });
});

// The open session's title, its tabs and its buttons.

import { t } from "i18n";
import { byId, el } from "render/dom.js";
import { chatTitle } from "render/format.js";
import { icon } from "render/icons.js";
import { sync } from "render/sync.js";
import { badge, button, facts, pathText, tokensFact } from "render/widgets.js";
import { eventsHref, questionHref, sessionHref, workflowHref } from "../core/address.js";
import { on, state } from "../core/store.js";
import { showExport } from "../views/conversation/export.js";
import { showSessionFiles } from "../views/files/changed-files.js";
import { showHealth } from "../views/health/dialog.js";

/** @param {Api.Chat} chat */
function parentLink(chat) {
  if (!chat.parent) return null;
  const parent = state.chats.get(chat.parent);
  const kind = chat.subagent ? "session.subagent_of" : "session.fork_of";
  if (!parent) return t(`${kind}_gone`);
  // With `child`, the parent opens at the call that started this subagent.
  const href = sessionHref(parent.id, { child: chat.subagent ? chat.id : null });
  return el("a", { href }, t(kind, { title: chatTitle(parent) }));
}

/**
 * @param {Api.Chat} chat
 * @param {Api.QuestionList | null | undefined} list
 */
function about(chat, list) {
  return el(
    "div",
    { class: "session-about" },
    el(
      "div",
      { class: "row-title" },
      el("h1", { class: "line", title: chat.id }, chatTitle(chat)),
      chat.running && badge(t("running"), "live"),
      chat.archived && badge(t("session.archived")),
    ),
    facts([parentLink(chat), chat.cwd && pathText(chat.cwd), list && tokensFact(list)]),
  );
}

/**
 * @param {import("render/icons.js").IconName} name
 * @param {string} label
 * @param {() => void} action
 */
function toolButton(name, label, action) {
  return button([icon(name), el("span", {}, label)], action, { "aria-label": label, title: label });
}

/** @param {Api.Chat} chat */
function bar(chat) {
  const { question, place } = state;
  const hrefs = {
    chat: question ? questionHref(chat.id, question) : sessionHref(chat.id),
    workflow: workflowHref(chat.id, question?.turn),
    events: eventsHref(chat.id),
  };
  const tabs = Object.entries(hrefs).map(([view, href]) =>
    el("a", { href, "aria-current": view === place.view && "page" }, t(`tab.${view}`)),
  );
  return el(
    "div",
    { class: "session-bar" },
    el("nav", { class: "tabs", "aria-label": t("tabs") }, tabs),
    toolButton("file", t("files.short"), () => showSessionFiles(chat.id)),
    toolButton(chat.damaged ? "warning" : "health", t("health"), () => showHealth(chat.id)),
    toolButton("download", t("export"), () => showExport(chat.id, state.question?.seq ?? null, { wholeSession: true })),
  );
}

function draw() {
  const { session, place, question } = state;
  const chat = state.chats.get(session?.sid ?? "");
  if (!chat) {
    document.title = "DSH Chat Viewer";
    sync(byId("session-head"), []);
    return;
  }
  const title = chatTitle(chat);
  const parentTitle = state.chats.get(chat.parent ?? "")?.title;
  const list = session?.list;
  const spent = [list?.usage, list?.compaction_usage, list?.subagent_usage];
  document.title = `${title} · DSH Chat Viewer`;
  sync(byId("session-head"), [
    { key: "about", shows: [title, chat.id, chat.running, spent, parentTitle], build: () => about(chat, list) },
    { key: "bar", shows: [chat.id, chat.damaged, place.view, question?.seq], build: () => bar(chat) },
  ]);
}

export function mountSessionHead() {
  on(["chats", "session", "place", "question"], draw);
}

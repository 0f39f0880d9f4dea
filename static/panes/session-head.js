// The open session's title, its tabs and its buttons.

import { t } from "i18n";
import { byId, el, sync } from "render/dom.js";
import { chatTitle } from "render/format.js";
import { icon } from "render/icons.js";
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
  return el(
    "a",
    { href: sessionHref(parent.id, { child: chat.subagent ? chat.id : null }) },
    t(kind, { title: chatTitle(parent) }),
  );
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
  /** @param {import("render/icons.js").IconName} name @param {string} label @param {() => void} action */
  const tool = (name, label, action) =>
    button([icon(name), el("span", {}, label)], action, { "aria-label": label, title: label });
  return el(
    "div",
    { class: "session-bar" },
    el("nav", { class: "tabs", "aria-label": t("tabs") }, tabs),
    tool("file", t("files.short"), () => showSessionFiles(chat.id)),
    tool(chat.damaged ? "warning" : "health", t("health"), () => showHealth(chat.id)),
    tool("download", t("export"), () => showExport(chat.id, state.question?.seq ?? null, true)),
  );
}

export function mountSessionHead() {
  on(["chats", "session", "place", "question"], () => {
    const { session, place, question } = state;
    const chat = state.chats.get(session?.sid ?? "");
    const { list } = session ?? {};
    const spent = [list?.usage, list?.compaction_usage, list?.subagent_usage];
    document.title = chat ? `${chatTitle(chat)} · DSH Chat Viewer` : "DSH Chat Viewer";
    sync(byId("session-head"), [
      chat && {
        key: "about",
        shows: [chatTitle(chat), chat.id, chat.running, spent, state.chats.get(chat.parent ?? "")?.title],
        build: () => about(chat, list),
      },
      chat && { key: "bar", shows: [chat.id, chat.damaged, place.view, question?.seq], build: () => bar(chat) },
    ]);
  });
}

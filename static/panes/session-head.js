// The open session's title, its tabs and its buttons.

import { t } from "i18n";
import { byId, el } from "render/dom.js";
import { chatTitle, exact, spendingParts } from "render/format.js";
import { icon } from "render/icons.js";
import { costFigure } from "render/money.js";
import { sync } from "render/sync.js";
import { badge, button, facts, pathText, tokensFact } from "render/widgets.js";
import { eventsHref, questionHref, sessionHref, subagentsHref, workflowHref } from "../core/address.js";
import { setTitle } from "../core/attention.js";
import { isMissingParent, subagentsOf, totalOf } from "../core/family.js";
import { homeName } from "../core/homes.js";
import { on, openQuestions, state } from "../core/store.js";
import { showExport } from "../views/export/dialog.js";
import { showSessionFiles } from "../views/files/net-change.js";
import { showHealth } from "../views/health/dialog.js";
import { sessionMenu } from "./session-menu.js";

/**
 * The address of the place in its parent where a session began.
 * @param {Api.Chat} chat
 * @param {string} parent
 */
function originHref(chat, parent) {
  // With `child`, the parent opens at the call that started this subagent.
  if (chat.subagent) return sessionHref(parent, { child: chat.id });
  // A fork's copy of a question keeps the message's id, by which the origin finds its own.
  const lastInherited = openQuestions().findLast((question) => question.inherited);
  const params = { fork: chat.id };
  return lastInherited ? questionHref(parent, lastInherited, params) : sessionHref(parent, params);
}

/** @param {Api.Chat} chat */
function parentLink(chat) {
  if (!chat.parent) return null;
  const parent = state.chats.get(chat.parent);
  if (parent) {
    const forkKey = chat.side ? "session.side_of" : "session.fork_of";
    const label = t(chat.subagent ? "session.subagent_of" : forkKey, { title: chatTitle(parent) });
    return el("a", { href: originHref(chat, parent.id) }, label);
  }
  if (chat.subagent) return el("a", { href: subagentsHref(chat.parent) }, t("session.subagent_of_gone"));
  return t("session.fork_of_gone");
}

/**
 * @param {Api.Chat} chat
 * @param {Api.QuestionList | null | undefined} list
 */
function about(chat, list) {
  const total = totalOf(chat);
  const home = homeName(chat.home);
  const parts = list ? spendingParts({ ...list, subagent_usage: null }) : [];
  if (total.subagentTokens) parts.push([t("spent.subagents"), total.subagentTokens]);
  const cost = list && !!total.tokens && costFigure(total);
  return el(
    "div",
    { class: "session-about" },
    el(
      "div",
      { class: "row-title" },
      el("h1", { class: "line", title: chat.id }, chatTitle(chat)),
      chat.state === "waiting" ? badge(t("waiting"), "warn") : chat.running && badge(t("running"), "live"),
      chat.superseded && badge(t("session.superseded"), "warn"),
      chat.archived && badge(t("session.archived")),
      home && el("span", { class: "home-name line", title: chat.home }, home),
    ),
    facts([parentLink(chat), chat.cwd && pathText(chat.cwd), list && tokensFact(parts), cost]),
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

/**
 * @param {Api.Chat} chat
 * @param {number} subagentCount
 */
function bar(chat, subagentCount) {
  const { question, place } = state;
  /**
   * @param {Place["view"]} view
   * @param {string} href
   * @param {Child} [suffix]
   */
  const tab = (view, href, suffix) =>
    el("a", { href, "aria-current": view === place.view && "page" }, t(`tab.${view}`), suffix);
  const count = el("span", { class: "tab-count" }, exact(subagentCount));
  const tabs = [
    tab("chat", question ? questionHref(chat.id, question) : sessionHref(chat.id)),
    tab("workflow", workflowHref(chat.id, question?.turn)),
    tab("events", eventsHref(chat.id)),
    (subagentCount > 0 || place.view === "subagents") && tab("subagents", subagentsHref(chat.id), [" ", count]),
  ];
  return el(
    "div",
    { class: "session-bar" },
    el("nav", { class: "tabs", "aria-label": t("tabs") }, tabs),
    el(
      "div",
      { class: "session-tools" },
      toolButton("file", t("files.short"), () => showSessionFiles(chat.id)),
      toolButton(chat.damaged ? "warning" : "health", t("health"), () => showHealth(chat.id)),
      toolButton("download", t("export"), () =>
        showExport(chat.id, state.question?.seq ?? null, { wholeSession: true }),
      ),
      sessionMenu(chat),
    ),
  );
}

/** @param {string} sid */
function aboutMissingParent(sid) {
  const title = el("h1", { class: "line" }, t("subagents.orphans"));
  return el("div", { class: "session-about alone" }, title, facts([el("span", { class: "verbatim" }, sid)]));
}

/**
 * @param {Api.Chat} chat
 * @param {number} subagentCount
 */
function drawSession(chat, subagentCount) {
  const { session, place, question } = state;
  const title = chatTitle(chat);
  const parent = state.chats.get(chat.parent ?? "");
  const origin = parent && [chatTitle(parent), originHref(chat, parent.id)];
  const list = session?.list;
  const spent = [list?.usage, list?.compaction_usage, totalOf(chat)];
  setTitle(title);
  sync(byId("session-head"), [
    {
      key: "about",
      shows: [title, chat.id, chat.running, chat.state, chat.superseded, spent, origin, homeName(chat.home)],
      build: () => about(chat, list),
    },
    {
      key: "bar",
      shows: [chat.id, chat.damaged, place.view, question?.seq, subagentCount],
      build: () => bar(chat, subagentCount),
    },
  ]);
}

/** @param {number} subagentCount */
function draw(subagentCount) {
  const sid = state.session?.sid ?? "";
  const chat = state.chats.get(sid);
  if (chat) {
    drawSession(chat, subagentCount);
  } else if (state.place.view === "subagents" && isMissingParent(sid)) {
    setTitle(t("subagents.orphans"));
    sync(byId("session-head"), [{ key: "missing", shows: sid, build: () => aboutMissingParent(sid) }]);
  } else {
    setTitle(null);
    sync(byId("session-head"), []);
  }
}

export function mountSessionHead() {
  // Counting goes through all sessions, which is too much for each question that is scrolled past.
  let subagentCount = 0;
  on(["chats", "session"], () => {
    subagentCount = state.session ? subagentsOf(state.session.sid).length : 0;
  });
  on(["chats", "session", "place", "question"], () => draw(subagentCount));
}

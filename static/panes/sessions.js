// The left pane: the list of sessions, and its filter.

import { t } from "i18n";
import { byId, el, setChildren } from "render/dom.js";
import { chatTitle, compact, exact, fullTime, shortTime, UNKNOWN } from "render/format.js";
import { icon } from "render/icons.js";
import { button, emptyState, facts, searchBox } from "render/widgets.js";
import { sessionHref } from "../core/address.js";
import { on, state } from "../core/store.js";
import { WindowedList } from "../core/windowed.js";
import { foldsAround, sessionItems } from "./session-tree.js";

/** @import { FoldItem, Item, WorkspaceItem } from "./session-tree.js" */

const MAX_INDENT = 4;
const ROW_HEIGHTS = { chat: 50, workspace: 56, children: 26, orphans: 26, archive: 26 };

/** @param {Api.Chat} chat */
function forkOrigin(chat) {
  if (!chat.parent || chat.subagent) return null;
  const parent = state.chats.get(chat.parent);
  return parent ? t("session.fork_of", { title: chatTitle(parent) }) : t("session.fork_of_gone");
}

/**
 * @param {Api.Chat} chat
 * @param {number} depth
 */
function chatRow(chat, depth) {
  const title = chatTitle(chat);
  const forkOf = forkOrigin(chat);
  const questions = chat.question_count == null ? UNKNOWN : t("count.q", { n: chat.question_count });
  const tokens =
    chat.tokens != null &&
    el("span", { title: t("tokens", { count: exact(chat.tokens) }) }, t("count.tok", { count: compact(chat.tokens) }));
  return el(
    "a",
    {
      class: "row session",
      href: sessionHref(chat.id),
      "aria-current": chat.id === state.place.sid && "page",
      "data-depth": Math.min(depth, MAX_INDENT),
    },
    el(
      "span",
      { class: "row-title" },
      chat.running && el("span", { class: "dot", role: "img", "aria-label": t("running"), title: t("running") }),
      chat.subagent && depth === 0 && icon("agent", t("session.subagent")),
      el("span", { class: "line", title }, title),
      chat.damaged && icon("warning", t("session.damaged")),
      chat.pinned && icon("pin", t("session.pinned")),
      chat.archived && icon("archive", t("session.archived")),
    ),
    el(
      "span",
      { class: "row-meta" },
      facts([questions, tokens, chat.model && el("span", { class: "line", title: chat.model }, chat.model)]),
      el("time", { title: fullTime(chat.updated) }, shortTime(chat.updated)),
    ),
    forkOf && el("span", { class: "row-meta" }, icon("fork"), el("span", { class: "line" }, forkOf)),
  );
}

/**
 * @param {FoldItem} item
 * @param {() => void} toggle
 */
function foldRow({ type, count, depth, open, running }, toggle) {
  const label = [icon("chevron"), t(`sessions.${type}`, { n: count }), running && el("span", { class: "dot" })];
  return button(label, toggle, {
    class: `fold-row ${type}`,
    "data-depth": Math.min(depth, MAX_INDENT),
    "aria-expanded": String(open),
  });
}

/** @param {Api.Workspace | null} workspace */
function workspaceName(workspace) {
  if (!workspace) return t("sessions.no_folder");
  const folderName = workspace.path.split(/[\\/]/).findLast(Boolean);
  return workspace.title || folderName || workspace.path;
}

/**
 * @param {WorkspaceItem} item
 * @param {() => void} toggle
 */
function workspaceRow({ workspace, count, open }, toggle) {
  const title = el(
    "span",
    { class: "row-title" },
    icon("chevron"),
    el("span", { class: "line" }, workspaceName(workspace)),
    el("span", { class: "muted" }, exact(count)),
  );
  const path = workspace && el("span", { class: "full-path" }, workspace.path);
  return button([title, path], toggle, { class: "group-row", "aria-expanded": String(open) });
}

/** @param {HTMLElement} scroller */
function isCurrentRowInView(scroller) {
  const row = scroller.querySelector("[aria-current]")?.getBoundingClientRect();
  if (!row) return false;
  const view = scroller.getBoundingClientRect();
  const slack = 1; // edges lie at fractions of a pixel
  return row.top >= view.top - slack && row.bottom <= view.bottom + slack;
}

export function mountSessions() {
  /** @type {Map<string, boolean>} */
  const folds = new Map();
  const scroller = el("div", { class: "pane-scroll" });
  const list = new WindowedList(scroller);
  const noMatch = el("div");
  const filter = searchBox(t("sessions.filter"), () => {
    scroller.scrollTop = 0;
    draw();
  });
  /** @type {string | null} The session that was last scrolled to. */
  let revealed = null;

  /**
   * @param {Item} item
   * @returns {import("../core/windowed.js").Row}
   */
  function row(item) {
    const height = ROW_HEIGHTS[item.type];
    if (item.type === "chat") {
      const { chat, depth } = item;
      const shows = [chat, depth, chat.id === state.place.sid, forkOrigin(chat)];
      return { key: `chat ${chat.id}`, shows, height, build: () => chatRow(chat, depth) };
    }
    const toggle = () => {
      folds.set(item.id, !item.open);
      draw();
    };
    const build = () => (item.type === "workspace" ? workspaceRow(item, toggle) : foldRow(item, toggle));
    return { key: item.id, shows: item, height, build };
  }

  /** @param {{ keepInView?: boolean }} [options] Rows move as logs are read, which must not push the open one away. */
  function draw({ keepInView = false } = {}) {
    const open = state.chats.get(state.place.sid ?? "");
    const isNewlyOpen = open !== undefined && open.id !== revealed;
    if (isNewlyOpen) {
      for (const id of foldsAround(open, state.chats)) folds.set(id, true);
    }
    const mustReveal = isNewlyOpen || (keepInView && isCurrentRowInView(scroller));

    const items = sessionItems(state.chats, state.workspaces, filter.input.value, folds);
    list.setRows(items.map(row));
    if (items.length === 0 && state.chats.size > 0) {
      setChildren(noMatch, emptyState("search", t("sessions.no_match"), el("p", {}, t("sessions.no_match_hint"))));
    } else {
      setChildren(noMatch);
    }

    if (open && mustReveal) list.reveal(`chat ${open.id}`);
    revealed = open?.id ?? null;
  }

  scroller.append(list.element, noMatch);
  byId("sessions").setAttribute("aria-label", t("sessions"));
  byId("sessions").append(el("div", { class: "pane-head" }, filter.element), scroller);
  on(["chats", "place"], () => draw({ keepInView: true }));
}

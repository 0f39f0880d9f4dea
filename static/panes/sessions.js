// The left pane.

import { t } from "i18n";
import { byId, el, setChildren } from "render/dom.js";
import { chatTitle, compact, exact, fullTime, shortTime, UNKNOWN } from "render/format.js";
import { icon } from "render/icons.js";
import { button, emptyState, facts, searchBox } from "render/widgets.js";
import { sessionHref } from "../core/address.js";
import { on, state } from "../core/store.js";
import { WindowedList } from "../core/windowed.js";
import { foldsAround, sessionItems } from "./session-tree.js";

/** @import { Item } from "./session-tree.js" */

const MAX_INDENT = 4;

/** @param {Api.Chat} chat */
function origin(chat) {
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
  const forkOf = origin(chat);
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
 * @param {Exclude<Item, { type: "chat" }>} item
 * @param {() => void} toggle
 */
function foldRow(item, toggle) {
  const expanded = { "aria-expanded": String(item.open) };
  if (item.type !== "workspace") {
    const label = [
      icon("chevron"),
      t(`sessions.${item.type}`, { n: item.count }),
      item.running && el("span", { class: "dot" }),
    ];
    return button(label, toggle, {
      class: `fold-row ${item.type}`,
      "data-depth": Math.min(item.depth, MAX_INDENT),
      ...expanded,
    });
  }
  const { workspace } = item;
  const name = workspace
    ? workspace.title || workspace.path.split(/[\\/]/).findLast(Boolean) || workspace.path
    : t("sessions.no_folder");
  const head = el(
    "span",
    { class: "row-title" },
    icon("chevron"),
    el("span", { class: "line" }, name),
    el("span", { class: "muted" }, exact(item.count)),
  );
  return button([head, workspace && el("span", { class: "full-path" }, workspace.path)], toggle, {
    class: "group-row",
    ...expanded,
  });
}

export function mountSessions() {
  /** @type {Map<string, boolean>} */
  const folds = new Map();
  const scroller = el("div", { class: "pane-scroll" });
  const list = new WindowedList(scroller);
  const nothing = el("div");
  const filter = searchBox(t("sessions.filter"), () => {
    scroller.scrollTop = 0;
    draw();
  });
  /** @type {string | null} */
  let revealed = null;

  /** @param {Item} item @returns {import("../core/windowed.js").Row} */
  function row(item) {
    if (item.type === "chat") {
      const { chat, depth } = item;
      const shows = [chat, depth, chat.id === state.place.sid, origin(chat)];
      return { key: `chat ${chat.id}`, shows, height: 50, build: () => chatRow(chat, depth) };
    }
    const toggle = () => {
      folds.set(item.id, !item.open);
      draw();
    };
    return {
      key: item.id,
      shows: item,
      height: item.type === "workspace" ? 56 : 26,
      build: () => foldRow(item, toggle),
    };
  }

  /** @param {boolean} [keepPlace] */
  function draw(keepPlace = false) {
    const chat = state.chats.get(state.place.sid ?? "");
    const moved = chat && chat.id !== revealed;
    for (const id of moved ? foldsAround(chat, state.chats) : []) folds.set(id, true);
    const items = sessionItems(state.chats, state.workspaces, filter.input.value, folds);
    // Rows move as logs are read, and the open session must not slide out of sight.
    const [before, view] = [scroller.querySelector("[aria-current]"), scroller].map((each) =>
      each?.getBoundingClientRect(),
    );
    const inSight = !!before && !!view && before.top >= view.top - 1 && before.bottom <= view.bottom + 1;
    list.setRows(items.map(row));
    setChildren(
      nothing,
      !items.length &&
        state.chats.size > 0 &&
        emptyState("search", t("sessions.no_match"), el("p", {}, t("sessions.no_match_hint"))),
    );
    if (moved || (chat && inSight && keepPlace)) list.reveal(`chat ${chat.id}`);
    revealed = chat?.id ?? null;
  }

  scroller.append(list.element, nothing);
  byId("sessions").setAttribute("aria-label", t("sessions"));
  byId("sessions").append(el("div", { class: "pane-head" }, filter.element), scroller);
  on(["chats", "place"], () => draw(true));
}

// The left pane: the list of sessions, and its filter.

import { t } from "i18n";
import { byId, el, fold, setChildren } from "render/dom.js";
import { chatTitle, compact, exact, fullTime, shortTime, UNKNOWN } from "render/format.js";
import { icon } from "render/icons.js";
import { costFact } from "render/money.js";
import { sync } from "render/sync.js";
import { filterWords } from "render/values.js";
import { badge, button, emptyState, facts, searchBox } from "render/widgets.js";
import { sessionHref, subagentsHref } from "../core/address.js";
import { folderName } from "../core/choices.js";
import { totalOf } from "../core/family.js";
import { homeName } from "../core/homes.js";
import { positionOf, returnTo } from "../core/list-position.js";
import { keepOverReload } from "../core/reload.js";
import { rememberWorkspaceFold, settings } from "../core/settings.js";
import { on, state } from "../core/store.js";
import { WindowedList } from "../core/windowed.js";
import { chatKey, locate, sessionItems, workspaceId } from "./session-tree.js";

/** @import { FoldItem, Item, OrphansItem, Spot, WorkspaceItem } from "./session-tree.js" */

const MAX_INDENT = 4;
const ROW_HEIGHTS = { chat: 50, workspace: 56, children: 26, orphans: 50, archive: 26 };

const runningDot = () => el("span", { class: "dot", role: "img", "aria-label": t("running"), title: t("running") });

const waitingBadge = () => badge(t("waiting"), "warn");

/**
 * A session's tokens and their cost, with those of its subagents.
 * @param {Api.Chat} chat
 */
function spentFacts(chat) {
  const total = totalOf(chat);
  if (total.tokens === null) return [];
  const lines = [t("tokens", { count: exact(total.tokens) })];
  if (total.subagentTokens) {
    lines.push(`${t("spent.own")}: ${exact(chat.tokens)}`, `${t("spent.subagents")}: ${exact(total.subagentTokens)}`);
  }
  return [el("span", { title: lines.join("\n") }, t("count.tok", { count: compact(total.tokens) })), costFact(total)];
}

/**
 * A model's name, with "deepseek-" hidden: the row has room only for the part that tells the models apart.
 * @param {string} model
 */
function modelName(model) {
  const [maker = ""] = /^deepseek-(?=.)/.exec(model) ?? [];
  return el("span", { class: "line", title: model }, el("span", { class: "unseen" }, maker), model.slice(maker.length));
}

/** @param {Api.Chat} chat */
function forkOrigin(chat) {
  if (!chat.parent || chat.subagent) return null;
  const parent = state.chats.get(chat.parent);
  if (!parent) return t("session.fork_of_gone");
  return t(chat.side ? "session.side_of" : "session.fork_of", { title: chatTitle(parent) });
}

/**
 * @param {Api.Chat} chat
 * @param {number} depth
 */
function chatRow(chat, depth) {
  const title = chatTitle(chat);
  const forkOf = forkOrigin(chat);
  const home = homeName(chat.home);
  const questions = chat.question_count == null ? UNKNOWN : t("count.q", { n: chat.question_count });
  const isWaiting = chat.state === "waiting";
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
      chat.running && !isWaiting && runningDot(),
      chat.subagent && depth === 0 && icon("agent", t("session.subagent")),
      el("span", { class: "line", title }, title),
      isWaiting && waitingBadge(),
      depth === 0 && home && el("span", { class: "home-name line", title: chat.home }, home),
      chat.superseded && badge(t("session.superseded"), "warn"),
      chat.damaged && icon("warning", t("session.damaged")),
      chat.pinned && icon("pin", t("session.pinned")),
      chat.archived && icon("archive", t("session.archived")),
    ),
    el(
      "span",
      { class: "row-meta" },
      facts([questions, ...spentFacts(chat), chat.model && modelName(chat.model)]),
      el("time", { title: fullTime(chat.updated) }, shortTime(chat.updated)),
    ),
    forkOf && el("span", { class: "row-meta" }, icon("fork"), el("span", { class: "line" }, forkOf)),
  );
}

/**
 * @param {FoldItem} item
 * @param {() => void} toggle
 */
function foldRow({ type, count, depth, open, running, waiting }, toggle) {
  const mark = waiting ? waitingBadge() : running && el("span", { class: "dot" });
  const label = [icon("chevron"), t(`sessions.${type}`, { n: count }), mark];
  return button(label, toggle, {
    class: `fold-row ${type}`,
    "data-depth": Math.min(depth, MAX_INDENT),
    "aria-expanded": String(open),
  });
}

/**
 * The row of a parent whose log is missing. It opens the table of its subagents, and its chevron lists them here.
 * @param {OrphansItem} item
 * @param {() => void} toggle
 */
function orphansRow({ parent, count, updated, open, running, waiting }, toggle) {
  const title = t("sessions.orphans", { n: count });
  const link = el(
    "a",
    { class: "row", href: subagentsHref(parent), "aria-current": parent === state.place.sid && "page" },
    el("span", { class: "row-title" }, running && !waiting && runningDot(), title, waiting && waitingBadge()),
    el(
      "span",
      { class: "row-meta" },
      el("span", { class: "line", title: parent }, parent),
      el("time", { title: fullTime(updated) }, shortTime(updated)),
    ),
  );
  const label = t("sessions.list_orphans");
  const attributes = { class: "fold-row", "aria-label": label, title: label, "aria-expanded": String(open) };
  return el("div", { class: "orphans" }, button(icon("chevron"), toggle, attributes), link);
}

/** @param {Api.Workspace | null} workspace */
function workspaceName(workspace) {
  if (!workspace) return t("sessions.no_folder");
  return workspace.title || folderName(workspace.path);
}

/**
 * @param {WorkspaceItem} item
 * @param {() => void} toggle
 */
function workspaceRow({ workspace, count, open, waiting }, toggle) {
  const title = el(
    "span",
    { class: "row-title" },
    icon("chevron"),
    el("span", { class: "line" }, workspaceName(workspace)),
    waiting && !open && waitingBadge(),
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

function notReadFold() {
  const ids = () => state.notRead.map((sid) => el("li", {}, el("code", {}, sid)));
  const body = () => [el("p", {}, t("sessions.not_read_detail")), el("ul", { class: "plain-list" }, ids())];
  return fold({ class: "aside not-read" }, t("sessions.not_read", { n: state.notRead.length }), body);
}

export function mountSessions() {
  const scroller = el("div", { class: "pane-scroll" });
  const list = new WindowedList(scroller);
  const noMatch = el("div");
  const notRead = el("div");
  /** @type {Map<string, boolean>} Whether each fold is open, for those that have been opened or closed. */
  const folds = new Map();
  /** @type {Map<string, boolean>} The folds among a filter's matches, which all show at first whatever is folded. */
  const filterFolds = new Map();
  const filter = searchBox(t("sessions.filter"), () => {
    filterFolds.clear();
    scroller.scrollTop = 0;
    draw();
  });
  /** @type {string | null} The session that was last unfolded and scrolled to. */
  let revealed = null;
  let isFirst = true;

  const kept = keepOverReload("sessions", () => ({
    filter: filter.input.value,
    folds: [...folds],
    position: positionOf(list, scroller),
  }));
  filter.input.value = kept?.filter ?? "";
  for (const workspace of settings.foldedWorkspaces) folds.set(workspaceId(workspace), false);
  for (const [id, open] of kept?.folds ?? []) folds.set(id, open);

  const isFiltering = () => filterWords(filter.input.value).length > 0;

  /**
   * @param {string | null} workspace
   * @param {boolean} open
   */
  function setWorkspaceOpen(workspace, open) {
    folds.set(workspaceId(workspace), open);
    rememberWorkspaceFold(workspace ?? "", !open);
  }

  /** @param {FoldItem | OrphansItem | WorkspaceItem} item */
  function toggleFold(item) {
    if (isFiltering()) filterFolds.set(item.id, !item.open);
    else if (item.type === "workspace") setWorkspaceOpen(item.key, !item.open);
    else folds.set(item.id, !item.open);
    draw();
  }

  /**
   * @param {Item} item
   * @returns {import("../core/windowed.js").Row}
   */
  function row(item) {
    const height = ROW_HEIGHTS[item.type];
    if (item.type === "chat") {
      const { chat, depth } = item;
      const shows = [chat, depth, chat.id === state.place.sid, forkOrigin(chat), totalOf(chat), homeName(chat.home)];
      return { key: chatKey(chat), shows, height, build: () => chatRow(chat, depth) };
    }
    const toggle = () => toggleFold(item);
    if (item.type === "orphans") {
      const shows = [item, item.parent === state.place.sid];
      return { key: item.id, shows, height, build: () => orphansRow(item, toggle) };
    }
    const build = () => (item.type === "workspace" ? workspaceRow(item, toggle) : foldRow(item, toggle));
    return { key: item.id, shows: item, height, build };
  }

  function draw() {
    const items = sessionItems(state.chats, state.workspaces, filter.input.value, isFiltering() ? filterFolds : folds);
    list.setRows(items.map(row));
    sync(notRead, [state.notRead.length > 0 && { key: "ids", shows: state.notRead, build: notReadFold }]);
    if (items.length === 0 && state.chats.size > 0) {
      setChildren(noMatch, emptyState("search", t("sessions.no_match"), el("p", {}, t("sessions.no_match_hint"))));
    } else {
      setChildren(noMatch);
    }
  }

  /**
   * Shows the session that the page was loaded with. The pane stays as it was left: no workspace is unfolded for it.
   * @param {Spot} spot
   */
  function revealFirst(spot) {
    if (!kept) {
      for (const id of spot.folds) folds.set(id, true);
    }
    draw();
    const hasReturned = !!kept?.position && returnTo(list, scroller, kept.position);
    if (!hasReturned) list.reveal(spot.row);
  }

  /** @param {Spot} spot */
  function reveal(spot) {
    for (const id of spot.folds) folds.set(id, true);
    if (spot.workspace !== undefined) setWorkspaceOpen(spot.workspace, true);
    draw();
    list.reveal(spot.row);
  }

  function update() {
    if (!state.chatsRevision) return; // the open session's row may come before the list, but has no place without it
    const { sid } = state.place;
    const spot = sid === null ? null : locate(sid, state.chats);
    if (!spot) {
      draw();
    } else if (isFirst) {
      revealFirst(spot);
    } else if (revealed !== sid) {
      reveal(spot);
    } else {
      // Rows move as logs are read, which must not push the open one out of view.
      const wasInView = isCurrentRowInView(scroller);
      draw();
      if (wasInView) list.reveal(spot.row);
    }
    if (spot) revealed = sid;
    if (sid !== null) isFirst = false;
  }

  scroller.append(list.element, noMatch, notRead);
  byId("sessions").setAttribute("aria-label", t("sessions"));
  byId("sessions").append(el("div", { class: "pane-head" }, filter.element), scroller);
  on(["chats"], update);
  // Most moves stay within a session, and must not wait for thousands of rows to be sorted again.
  /** @type {string | null | undefined} */
  let drawnSid;
  on(["place"], () => {
    if (state.place.sid !== drawnSid) update();
    drawnSid = state.place.sid;
  });
}

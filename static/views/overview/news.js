// The overview's first parts: the sessions that have moved since the user last looked, and those that are live now.

import { t, term } from "i18n";
import { el, fold, setChildren } from "render/dom.js";
import { chatTitle, fullTime, shortTime } from "render/format.js";
import { unmarked } from "render/reply.js";
import { sync } from "render/sync.js";
import { badge, button, checkbox } from "render/widgets.js";
import { QueryAcrossSessions } from "../../core/across.js";
import { actionLine } from "../../core/actions.js";
import { sessionHref } from "../../core/address.js";
import { api } from "../../core/api.js";
import { callToApprove } from "../../core/approvals.js";
import { canNotify, isNotifying, setNotifying } from "../../core/attention.js";
import { folderName } from "../../core/choices.js";
import { movedAt, rootOf } from "../../core/family.js";
import { allSeenAt, markAllSeen, seenAt } from "../../core/seen.js";
import { settings } from "../../core/settings.js";
import { state } from "../../core/store.js";
import { dayOf } from "../../core/zone.js";

const FIRST_ROWS = 5;
const MOST_ROWS = 100;
/** @type {Partial<Record<string, "bad" | "warn" | "live">>} */
const TONES = { failed: "bad", stopped: "warn", unfinished: "warn", working: "live" };

/** @param {Api.Chat} chat */
function whereItWorks(chat) {
  const root = rootOf(chat);
  const folder = chat.cwd && folderName(chat.cwd);
  return root === chat ? folder : t("session.subagent_of", { title: chatTitle(root) });
}

/** @param {Api.Chat} chat */
function stateBadge({ state: current, running, waiting_for: wait }) {
  if (wait) return badge(term("waiting_short", wait.kind), "warn");
  return running ? badge(t("running"), "live") : badge(term("session_state", current), TONES[current ?? ""]);
}

/** @param {Api.Chat} chat */
function latestWords({ waiting_for: wait, last_error, last_reply }) {
  if (wait) return wait.kind === "approval" ? wait.text : unmarked(wait.text);
  return last_error ?? unmarked(last_reply ?? "");
}

/**
 * The line with the call that awaits approval. It is filled once that has been fetched.
 * @param {Api.Chat} chat
 */
function callLine(chat) {
  const line = el("span", { class: "line mono pending" });
  callToApprove(chat).then((text) => {
    line.textContent = text;
    line.title = text;
  });
  return line;
}

/**
 * @param {Api.Chat} chat
 * @param {Api.ActionRow[]} actions
 */
function sessionRow(chat, actions) {
  const time = chat.waiting_for?.since ?? movedAt(chat);
  const words = latestWords(chat);
  return el(
    "div",
    { class: "news-row", "data-state": chat.waiting_for ? "waiting" : chat.running ? "working" : chat.state },
    el(
      "a",
      { class: chat.running ? "live-row" : "moved-row", href: sessionHref(chat.id, { at: "latest" }) },
      stateBadge(chat),
      el("strong", { class: "line" }, chatTitle(chat)),
      el("span", { class: "line muted where" }, whereItWorks(chat)),
      el("time", { class: "muted", title: fullTime(time) }, shortTime(time, true)),
      words && el("span", { class: "line pending" }, words),
      chat.waiting_for?.kind === "approval" && callLine(chat),
    ),
    actions.length > 0 && actionLine(chat.id, actions),
  );
}

/** The live sessions, the one that has waited longest first. A subagent at work is part of its parent's work. */
function liveChats() {
  const live = [...state.chats.values()].filter((chat) => chat.running && !chat.copy);
  const waiting = live.filter((chat) => chat.waiting_for);
  const working = live.filter((chat) => !chat.waiting_for && (rootOf(chat) === chat || !rootOf(chat).running));
  waiting.sort((a, b) => (a.waiting_for?.since ?? 0) - (b.waiting_for?.since ?? 0));
  working.sort((a, b) => (b.created ?? 0) - (a.created ?? 0));
  return [...waiting, ...working];
}

/** The sessions that have moved and then come to rest, the latest first. */
function movedChats() {
  const since = allSeenAt();
  const recent = [...state.chats.values()].filter((chat) => movedAt(chat) > since && chat.question_count);
  const resting = recent.filter((chat) => chat.state && !chat.running && !chat.copy && rootOf(chat) === chat);
  return resting.filter((chat) => movedAt(chat) > seenAt(chat.id)).sort((a, b) => movedAt(b) - movedAt(a));
}

export class News {
  #moved = el("div", { class: "news-rows" });
  #live = el("div", { class: "news-rows" });
  #refusal = el("p", { class: "muted", role: "status" });
  #switch = checkbox(t("notify"), isNotifying(), (wanted) => this.#setNotifying(wanted), "switch");
  #markAll = button(t("news.mark_seen"), () => {
    markAllSeen(movedChats());
    this.draw();
  });
  #others = el("div", { class: "news-rows" });
  #othersLabel = el("span");
  #othersFold = fold({ class: "aside" }, this.#othersLabel, () => this.#others);
  /** @type {Map<string, Api.ActionRow[]>} By the session that they were run for, in order. */
  #actions = new Map();
  #query = new QueryAcrossSessions(
    () => api("GET /api/actions", { since: dayOf(new Date(allSeenAt())) }),
    ({ actions }) => this.#takeActions(actions),
    () => {}, // the figures below say what is wrong
  );
  elements = [
    el("section", { class: "since" }, el("header", {}, el("h2", {}, t("news.since")), this.#markAll), this.#moved),
    el(
      "section",
      { class: "now" },
      el("header", {}, el("h2", {}, t("overview.now")), canNotify() && this.#switch),
      this.#refusal,
      this.#live,
    ),
  ];

  constructor() {
    this.#switch.title = t("notify.detail");
    this.#query.run();
  }

  dispose() {
    this.#query.stop();
  }

  /** @param {Api.ActionRow[]} actions */
  #takeActions(actions) {
    this.#actions = Map.groupBy(actions.toReversed(), ({ sid }) => {
      const chat = state.chats.get(sid);
      return chat ? rootOf(chat).id : sid;
    });
    this.draw();
  }

  /** @param {Api.Chat} chat */
  #part(chat) {
    const since = seenAt(chat.id);
    const actions = (this.#actions.get(chat.id) ?? []).filter((action) => (action.time ?? 0) > since);
    return {
      key: chat.id,
      shows: [chat, whereItWorks(chat), movedAt(chat), actions],
      build: () => sessionRow(chat, actions),
    };
  }

  draw() {
    /** @param {string} words */
    const remark = (words) => ({ key: " remark", shows: words, build: () => el("p", { class: "muted" }, words) });
    const isAllRead = [...state.chats.values()].every((chat) => chat.loaded);

    const moved = movedChats();
    const rows = moved.slice(0, MOST_ROWS).map((chat) => this.#part(chat));
    const others = rows.length > FIRST_ROWS + 1 ? rows.splice(FIRST_ROWS) : [];
    sync(this.#others, others);
    setChildren(this.#othersLabel, t("overview.more_rows", { n: moved.length - rows.length }));
    const nothing = remark(t("news.nothing", { time: shortTime(allSeenAt(), true) }));
    sync(this.#moved, [
      ...rows,
      others.length > 0 && { key: " others", build: () => this.#othersFold },
      rows.length === 0 && nothing,
    ]);
    this.#markAll.hidden = moved.length === 0;

    const live = liveChats().map((chat) => this.#part(chat));
    const calm = live.length === 0 && remark(t(isAllRead ? "overview.calm" : "overview.calm_so_far"));
    const stale = !settings.follow && !isNotifying() && { ...remark(t("news.not_following")), key: " stale" };
    sync(this.#live, [...live, calm, stale]);
  }

  /** @param {boolean} wanted */
  async #setNotifying(wanted) {
    const isAllowed = await setNotifying(wanted);
    for (const input of this.#switch.querySelectorAll("input")) input.checked = isNotifying();
    setChildren(this.#refusal, !isAllowed && t("notify.blocked"));
    this.draw();
  }
}

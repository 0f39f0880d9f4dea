// The overview's first part: the sessions that wait for a person, and those at work.

import { t, term } from "i18n";
import { el, setChildren } from "render/dom.js";
import { chatTitle, fullTime, shortTime } from "render/format.js";
import { sync } from "render/sync.js";
import { badge, checkbox } from "render/widgets.js";
import { sessionHref } from "../../core/address.js";
import { canNotify, isNotifying, setNotifying } from "../../core/attention.js";
import { folderName } from "../../core/choices.js";
import { rootOf } from "../../core/family.js";
import { state } from "../../core/store.js";

/** @param {Api.Chat} chat */
function whereItWorks(chat) {
  const root = rootOf(chat);
  const folder = chat.cwd && folderName(chat.cwd);
  return root === chat ? folder : t("session.subagent_of", { title: chatTitle(root) });
}

/** @param {Api.Chat} chat */
function liveRow(chat) {
  const { waiting_for: wait } = chat;
  const time = wait?.since ?? chat.updated;
  return el(
    "a",
    { class: "live-row", href: sessionHref(chat.id, { at: "latest" }), "data-state": wait ? "waiting" : "working" },
    wait ? badge(term("waiting_short", wait.kind), "warn") : badge(t("running"), "live"),
    el("strong", { class: "line" }, chatTitle(chat)),
    el("span", { class: "line muted where" }, whereItWorks(chat)),
    el("time", { class: "muted", title: fullTime(time) }, shortTime(time, true)),
    wait?.text && el("span", { class: "line pending" }, wait.text.replace(/^#+ |\*\*|`/gm, "")),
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

export class Now {
  #rows = el("div", { class: "live-rows" });
  #refusal = el("p", { class: "muted", role: "status" });
  #switch = checkbox(t("notify"), isNotifying(), (wanted) => this.#setNotifying(wanted), "switch");
  element = el(
    "section",
    { class: "now" },
    el("header", {}, el("h2", {}, t("overview.now")), canNotify() && this.#switch),
    this.#refusal,
    this.#rows,
  );

  constructor() {
    this.#switch.title = t("notify.detail");
  }

  draw() {
    const rows = liveChats().map((chat) => ({
      key: chat.id,
      shows: [chatTitle(chat), whereItWorks(chat), chat.waiting_for, chat.updated],
      build: () => liveRow(chat),
    }));
    const isAllRead = [...state.chats.values()].every((chat) => chat.loaded);
    const words = t(isAllRead ? "overview.calm" : "overview.calm_so_far");
    const calm = { key: " calm", shows: words, build: () => el("p", { class: "muted" }, words) };
    sync(this.#rows, rows.length > 0 ? rows : [calm]);
  }

  /** @param {boolean} wanted */
  async #setNotifying(wanted) {
    const isAllowed = await setNotifying(wanted);
    for (const input of this.#switch.querySelectorAll("input")) input.checked = isNotifying();
    setChildren(this.#refusal, !isAllowed && t("notify.blocked"));
  }
}

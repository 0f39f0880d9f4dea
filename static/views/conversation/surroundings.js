// What the page shows around a question in both modes: notices, and the forks that branch off after it.

import { t } from "i18n";
import { el } from "render/dom.js";
import { chatTitle } from "render/format.js";
import { icon } from "render/icons.js";
import { noticeCallout, noticesAt } from "render/notices.js";
import { button } from "render/widgets.js";
import { eventsHref, sessionHref } from "../../core/address.js";
import { state } from "../../core/store.js";
import { showHealth } from "../health/dialog.js";

/** @import { Part } from "render/sync.js" */

/**
 * The address of the events that a notice is about: all of an unknown type, or those from its place on.
 * @param {string} sid
 * @param {Api.Notice} notice
 */
function noticeEventsHref(sid, { kind, detail, seq }) {
  if (kind === "unknown_event" || kind === "plugin_event") return eventsHref(sid, { type: detail });
  return eventsHref(sid, { after: seq ? seq - 1 : null });
}

/**
 * A notice, with links to its events and to the session's health.
 * @param {string} sid
 * @param {Api.Notice} notice
 */
function linkedNotice(sid, notice) {
  return noticeCallout(notice, [
    el("a", { href: noticeEventsHref(sid, notice) }, t("notice.events")),
    button(t("notice.health"), () => showHealth(sid), { class: "link" }),
  ]);
}

/**
 * The open session's notices at a question, or those at none.
 * @param {string} sid
 * @param {Key | null} seq
 * @returns {Part[]}
 */
export function noticeParts(sid, seq) {
  return noticesAt(state.session?.list?.notices ?? [], seq).map((notice, index) => ({
    key: `notice ${seq} ${index}`,
    shows: notice,
    build: () => linkedNotice(sid, notice),
  }));
}

/**
 * The listed subagents and forks of a session.
 * @param {string} sid
 */
export const childrenOf = (sid) => [...state.chats.values()].filter((chat) => chat.parent === sid);

/**
 * A revision for what cards and marks show of a session's subagents and forks.
 * @param {string} sid
 */
export const familyRevision = (sid) =>
  JSON.stringify(
    childrenOf(sid).map((chat) => [chat.id, chat.title, chat.inherited_count, chat.state, chat.last_reply]),
  );

/** @param {string} forkId */
export const forkKey = (forkId) => `fork ${forkId}`;

/** @param {Api.Chat} fork */
function forkMark(fork) {
  const link = el("a", { class: "line", href: sessionHref(fork.id) }, chatTitle(fork));
  return el("p", { class: "fork-point" }, icon("fork"), el("span", {}, t("fork.point")), link);
}

/**
 * A mark for each fork that branches off after a question.
 * @param {Api.Chat[]} children The session's subagents and forks.
 * @param {number} number The question's number.
 * @returns {Part[]}
 */
export function forkParts(children, number) {
  const forks = children.filter((chat) => !chat.subagent && chat.inherited_count === number);
  return forks.map((fork) => ({ key: forkKey(fork.id), shows: chatTitle(fork), build: () => forkMark(fork) }));
}

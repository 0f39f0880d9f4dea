// What the page shows around a question in both modes: notices, and the forks that branch off after it.

import { t } from "i18n";
import { el } from "render/dom.js";
import { chatTitle } from "render/format.js";
import { icon } from "render/icons.js";
import { noticesAt } from "render/notices.js";
import { sessionHref } from "../../core/address.js";
import { state } from "../../core/store.js";
import { linkedNotice } from "../health/notice.js";

/** @import { Part } from "render/sync.js" */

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

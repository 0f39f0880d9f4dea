// Which sessions are a session's subagents, as far as the list of sessions tells.

import { sum } from "render/format.js";
import { costSum } from "render/money.js";
import { on, state } from "./store.js";

/**
 * A session's subagents, and theirs. The session itself need not have a log.
 * @param {string} sid
 * @returns {Api.Chat[]}
 */
export function subagentsOf(sid) {
  // Damage can make a session its own ancestor. Without it among the children, the walk always ends.
  const subagents = [...state.chats.values()].filter((chat) => chat.subagent && chat.id !== sid);
  const byParent = Map.groupBy(subagents, (chat) => chat.parent);
  /**
   * @param {string} parent
   * @returns {Api.Chat[]}
   */
  const below = (parent) => (byParent.get(parent) ?? []).flatMap((child) => [child, ...below(child.id)]);
  return below(sid);
}

/**
 * Whether a session has no log here, although subagents name it as their parent.
 * @param {string} sid
 */
export const isMissingParent = (sid) => !state.chats.has(sid) && subagentsOf(sid).length > 0;

/**
 * @param {Api.Chat} chat
 * @returns {Api.Chat[]} The sessions that a subagent works for, nearest first.
 */
function superiorsOf(chat) {
  const chain = [chat];
  for (let last = chat; last.subagent; ) {
    const parent = state.chats.get(last.parent ?? "");
    if (!parent || chain.includes(parent)) break;
    chain.push(parent);
    last = parent;
  }
  return chain.slice(1);
}

/**
 * The session that a subagent works for in the end. Any other session is its own root.
 * @param {Api.Chat} chat
 */
export const rootOf = (chat) => superiorsOf(chat).at(-1) ?? chat;

/**
 * What a session has spent with all its subagents. The list and the header both show this.
 * @typedef {import("render/money.js").Priced & { tokens: number | null, subagentTokens: number | null }} Total
 */

/** @type {Map<string, Api.Chat[]> | null} Each session's subagents and theirs, until the list changes. */
let counted = null;
on(["chats"], () => {
  counted = null;
});

function countedSubagents() {
  const subagents = [...state.chats.values()].filter((chat) => chat.subagent && !chat.copy);
  /** @type {Map<string, Api.Chat[]>} */
  const bySuperior = new Map();
  for (const subagent of subagents) {
    for (const { id } of superiorsOf(subagent)) {
      if (!bySuperior.has(id)) bySuperior.set(id, []);
      bySuperior.get(id)?.push(subagent);
    }
  }
  return bySuperior;
}

/**
 * When a session or one of its subagents last moved. A subagent in the background may outlast its parent's turn.
 * @param {Api.Chat} chat
 */
export function movedAt(chat) {
  counted ??= countedSubagents();
  return Math.max(...[chat, ...(counted.get(chat.id) ?? [])].map((each) => each.updated ?? 0));
}

/**
 * @param {Api.Chat} chat
 * @returns {Total}
 */
export function totalOf(chat) {
  counted ??= countedSubagents();
  const subagents = counted.get(chat.id) ?? [];
  const all = [chat, ...subagents];
  return {
    tokens: sum(all.map((each) => each.tokens)),
    subagentTokens: sum(subagents.map((each) => each.tokens)),
    ...costSum(all),
  };
}

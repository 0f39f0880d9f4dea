// Which sessions are a session's subagents, as far as the list of sessions tells.

import { state } from "./store.js";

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

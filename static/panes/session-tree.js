// The order of the left pane: by workspace, pinned first, subagents under their parent, the archive last.

import { folded } from "render/values.js";

/**
 * @typedef {{ type: "chat", chat: Api.Chat, depth: number }
 *   | { type: "workspace", id: string, workspace: Api.Workspace | null, count: number, open: boolean }
 *   | { type: "children" | "orphans" | "archive", id: string, count: number, depth: number, open: boolean, running: boolean }} Item
 */

/** @type {WeakMap<Api.Chat, string>} */
const filterTexts = new WeakMap();

/** @param {Api.Chat} a @param {Api.Chat} b */
const byRank = (a, b) =>
  Number(b.pinned) - Number(a.pinned) || (b.updated ?? 0) - (a.updated ?? 0) || (a.id < b.id ? -1 : 1);

/**
 * A subagent's ancestors, nearest first. Empty if its parent is gone, or if damage makes it its own ancestor.
 * @param {Api.Chat} chat
 * @param {Map<string, Api.Chat>} chats
 */
function ancestors(chat, chats) {
  /** @type {Api.Chat[]} */
  const chain = [];
  for (let at = chat; at.subagent && chats.has(at.parent ?? ""); ) {
    at = /** @type {Api.Chat} */ (chats.get(at.parent ?? ""));
    if (at === chat) return [];
    if (chain.includes(at)) break;
    chain.push(at);
  }
  return chain;
}

/**
 * The folds that must be open for a session to be seen.
 * @param {Api.Chat} chat
 * @param {Map<string, Api.Chat>} chats
 */
export function foldsAround(chat, chats) {
  const chain = ancestors(chat, chats);
  const top = chain.at(-1) ?? chat;
  const outer = top.archived
    ? ["archive"]
    : [`workspace ${top.workspace}`, ...(top.subagent ? [`orphans ${top.workspace}`] : [])];
  return [...outer, ...chain.map((parent) => `children ${parent.id}`)];
}

/**
 * @param {Map<string, Api.Chat>} chats
 * @param {Api.Workspace[]} workspaces
 * @param {string} filter With one, the sessions that match are listed flat, whatever is folded.
 * @param {Map<string, boolean>} folds
 */
export function sessionItems(chats, workspaces, filter, folds) {
  const byId = new Map(workspaces.map((workspace) => [workspace.id, workspace]));
  const words = folded(filter).split(/\s+/).filter(Boolean);
  /** @param {Api.Chat} chat */
  const matches = (chat) => {
    const { title, label, first_question, cwd, model, id } = chat;
    const workspace = byId.get(chat.workspace ?? "")?.title;
    const text = filterTexts.get(chat) ?? folded([title, label, first_question, cwd, model, id, workspace].join("\n"));
    filterTexts.set(chat, text);
    return words.every((word) => text.includes(word));
  };
  const all = [...chats.values()].filter((chat) => !words.length || matches(chat)).sort(byRank);
  const children = Map.groupBy(all, (chat) => (!words.length && ancestors(chat, chats).length ? chat.parent : null));
  /** @type {Item[]} */
  const items = [];

  /** @param {Api.Chat[]} members @param {number} depth */
  function addChats(members, depth) {
    for (const chat of members) {
      items.push({ type: "chat", chat, depth });
      addFold("children", `children ${chat.id}`, children.get(chat.id), depth + 1);
    }
  }

  /** @param {"children" | "orphans" | "archive"} type @param {string} id @param {Api.Chat[] | undefined} members @param {number} depth */
  function addFold(type, id, members, depth) {
    if (!members?.length) return;
    const open = folds.get(id) ?? false;
    items.push({ type, id, count: members.length, depth, open, running: members.some((chat) => chat.running) });
    if (open) addChats(members, type === "orphans" ? 1 : depth);
  }

  const tops = Map.groupBy(children.get(null) ?? [], (chat) => chat.archived && !words.length);
  const groups = Map.groupBy(tops.get(false) ?? [], (chat) => chat.workspace);
  const registered = workspaces.filter((workspace) => workspace.title !== null).map((workspace) => workspace.id);
  for (const key of new Set([...registered, ...groups.keys()])) {
    const members = groups.get(key);
    if (!members) continue;
    const id = `workspace ${key}`;
    const open = words.length > 0 || (folds.get(id) ?? true);
    const orphaned = Map.groupBy(members, (chat) => chat.subagent && !words.length);
    items.push({ type: "workspace", id, workspace: byId.get(key ?? "") ?? null, count: members.length, open });
    if (open) {
      addChats(orphaned.get(false) ?? [], 0);
      addFold("orphans", `orphans ${key}`, orphaned.get(true), 0);
    }
  }
  addFold("archive", "archive", tops.get(true), 0);
  return items;
}

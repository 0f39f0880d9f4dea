// The order of the left pane: by workspace, pinned first, subagents under their parent, the archive last.

import { caseFolded, filterWords } from "render/values.js";

/** @typedef {{ type: "chat", chat: Api.Chat, depth: number }} ChatItem */
/** @typedef {{ type: "workspace", id: string, workspace: Api.Workspace | null, count: number, open: boolean }} WorkspaceItem */
/**
 * A line that folds some sessions away: one session's subagents, the subagents whose parent is gone, or the archive.
 * @typedef {object} FoldItem
 * @property {"children" | "orphans" | "archive"} type
 * @property {string} id
 * @property {number} count
 * @property {number} depth
 * @property {boolean} open
 * @property {boolean} running
 */
/** @typedef {ChatItem | WorkspaceItem | FoldItem} Item */

/** @typedef {Map<string, Api.Chat>} Chats By id. */

const ARCHIVE_ID = "archive";
/** @param {string | null} workspace */
const workspaceId = (workspace) => `workspace ${workspace}`;
/** @param {string | null} workspace */
const orphansId = (workspace) => `orphans ${workspace}`;
/** @param {Api.Chat} parent */
const childrenId = (parent) => `children ${parent.id}`;

/**
 * Pinned sessions first, then the newest.
 * @param {Api.Chat} a
 * @param {Api.Chat} b
 */
function compareChats(a, b) {
  if (a.pinned !== b.pinned) return a.pinned ? -1 : 1;
  const age = (b.updated ?? 0) - (a.updated ?? 0);
  if (age !== 0) return age;
  return a.id < b.id ? -1 : 1;
}

/**
 * A subagent's ancestors, nearest first. Empty if its parent is gone, or if damage makes it its own ancestor.
 * @param {Api.Chat} chat
 * @param {Chats} chats
 */
function ancestors(chat, chats) {
  /** @param {Api.Chat} child */
  const parentOf = (child) => (child.subagent ? chats.get(child.parent ?? "") : undefined);
  /** @type {Api.Chat[]} */
  const found = [];
  let parent = parentOf(chat);
  while (parent && !found.includes(parent)) {
    if (parent === chat) return [];
    found.push(parent);
    parent = parentOf(parent);
  }
  return found;
}

/**
 * The ids of the folds that must be open for a session to be seen.
 * @param {Api.Chat} chat
 * @param {Chats} chats
 */
export function foldsAround(chat, chats) {
  const parents = ancestors(chat, chats);
  const root = parents.at(-1) ?? chat;
  const ids = parents.map(childrenId);
  if (root.archived) {
    ids.push(ARCHIVE_ID);
  } else {
    ids.push(workspaceId(root.workspace));
    if (root.subagent) ids.push(orphansId(root.workspace));
  }
  return ids;
}

/** @type {WeakMap<Api.Chat, string>} Case folding thousands of rows at every key would be felt. */
const filterTexts = new WeakMap();

/**
 * What the filter looks for its words in.
 * @param {Api.Chat} chat
 * @param {Api.Workspace[]} workspaces
 */
function filterText(chat, workspaces) {
  let text = filterTexts.get(chat);
  if (text === undefined) {
    const { title, label, first_question, cwd, model, id } = chat;
    const workspace = workspaces.find((each) => each.id === chat.workspace);
    text = caseFolded([title, label, first_question, cwd, model, id, workspace?.title].join("\n"));
    filterTexts.set(chat, text);
  }
  return text;
}

/**
 * Groups sessions by workspace: first those that DSH has registered, in its order, then the others.
 * @param {Api.Chat[]} chats
 * @param {Api.Workspace[]} workspaces
 */
function byWorkspace(chats, workspaces) {
  const byId = new Map(workspaces.map((workspace) => [workspace.id, workspace]));
  const members = Map.groupBy(chats, (chat) => chat.workspace);
  const registered = workspaces.filter((workspace) => workspace.title !== null).map((workspace) => workspace.id);
  const keys = new Set([...registered, ...members.keys()]);
  const groups = [...keys].map((key) => ({
    key,
    workspace: byId.get(key ?? "") ?? null,
    members: members.get(key) ?? [],
  }));
  return groups.filter((group) => group.members.length > 0);
}

/**
 * The sessions that hold all the words, flat under their workspaces, whatever is folded.
 * @param {Chats} chats
 * @param {Api.Workspace[]} workspaces
 * @param {string[]} words
 */
function filteredItems(chats, workspaces, words) {
  const matching = [...chats.values()].filter((chat) => {
    const text = filterText(chat, workspaces);
    return words.every((word) => text.includes(word));
  });
  /** @type {Item[]} */
  const items = [];
  for (const { key, workspace, members } of byWorkspace(matching.sort(compareChats), workspaces)) {
    items.push({ type: "workspace", id: workspaceId(key), workspace, count: members.length, open: true });
    for (const chat of members) items.push({ type: "chat", chat, depth: 0 });
  }
  return items;
}

/**
 * All sessions as a tree, less what is folded away.
 * @param {Chats} chats
 * @param {Api.Workspace[]} workspaces
 * @param {Map<string, boolean>} folds
 */
function treeItems(chats, workspaces, folds) {
  const sorted = [...chats.values()].sort(compareChats);
  const byParent = Map.groupBy(sorted, (chat) => (ancestors(chat, chats).length > 0 ? chat.parent : null));
  const roots = byParent.get(null) ?? [];
  /** @type {Item[]} */
  const items = [];

  /**
   * @param {Api.Chat[]} members
   * @param {number} depth
   */
  function addChats(members, depth) {
    for (const chat of members) {
      items.push({ type: "chat", chat, depth });
      addFold("children", childrenId(chat), byParent.get(chat.id) ?? [], depth + 1);
    }
  }

  /**
   * @param {FoldItem["type"]} type
   * @param {string} id
   * @param {Api.Chat[]} members
   * @param {number} depth
   */
  function addFold(type, id, members, depth) {
    if (members.length === 0) return;
    const open = folds.get(id) ?? false;
    const running = members.some((chat) => chat.running);
    items.push({ type, id, count: members.length, depth, open, running });
    if (open) addChats(members, type === "orphans" ? depth + 1 : depth);
  }

  const active = roots.filter((chat) => !chat.archived);
  for (const { key, workspace, members } of byWorkspace(active, workspaces)) {
    const id = workspaceId(key);
    const open = folds.get(id) ?? true;
    items.push({ type: "workspace", id, workspace, count: members.length, open });
    if (!open) continue;
    const ordinary = members.filter((chat) => !chat.subagent);
    const orphans = members.filter((chat) => chat.subagent);
    addChats(ordinary, 0);
    addFold("orphans", orphansId(key), orphans, 0);
  }
  const archived = roots.filter((chat) => chat.archived);
  addFold("archive", ARCHIVE_ID, archived, 0);
  return items;
}

/**
 * The lines of the left pane, from top to bottom.
 * @param {Chats} chats
 * @param {Api.Workspace[]} workspaces
 * @param {string} filter
 * @param {Map<string, boolean>} folds Whether each is open, by id, for those that have been opened or closed.
 */
export function sessionItems(chats, workspaces, filter, folds) {
  const words = filterWords(filter);
  return words.length > 0 ? filteredItems(chats, workspaces, words) : treeItems(chats, workspaces, folds);
}

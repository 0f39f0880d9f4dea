// The order of the left pane: by workspace, pinned first, subagents under their parent, the archive last.

import { caseFolded, filterWords } from "render/values.js";

/** @typedef {{ type: "chat", chat: Api.Chat, depth: number }} ChatItem */
/**
 * @typedef {object} WorkspaceItem
 * @property {"workspace"} type
 * @property {string} id
 * @property {string | null} key What its sessions name as their workspace.
 * @property {Api.Workspace | null} workspace
 * @property {number} count
 * @property {boolean} open
 * @property {boolean} waiting
 */
/**
 * A line that folds some sessions away: one session's subagents, or the archive.
 * @typedef {object} FoldItem
 * @property {"children" | "archive"} type
 * @property {string} id
 * @property {number} count
 * @property {number} depth
 * @property {boolean} open
 * @property {boolean} running
 * @property {boolean} waiting
 */
/**
 * A line that stands in for a parent whose log is missing, and folds its subagents away.
 * @typedef {object} OrphansItem
 * @property {"orphans"} type
 * @property {string} id
 * @property {string} parent
 * @property {number} count With the subagents' own subagents, as in the table that the line opens.
 * @property {number | null} updated
 * @property {boolean} open
 * @property {boolean} running
 * @property {boolean} waiting
 */
/** @typedef {ChatItem | WorkspaceItem | FoldItem | OrphansItem} Item */

/**
 * A row's place in the pane.
 * @typedef {object} Spot
 * @property {string} row Its key.
 * @property {string[]} folds The ids of the folds around it, less its workspace's.
 * @property {string | null} [workspace] Absent in the archive.
 */

/** @typedef {Map<string, Api.Chat>} Chats Sessions by id. */

const ARCHIVE_ID = "archive";
/** @param {string | null} workspace */
export const workspaceId = (workspace) => `workspace ${workspace ?? ""}`;
/** @param {Api.Chat} chat */
export const chatKey = (chat) => `chat ${chat.id}`;
/** @param {string} parent */
export const childrenId = (parent) => `children ${parent}`;

/** @param {Api.Chat[]} chats */
const anyWaits = (chats) => chats.some((chat) => chat.state === "waiting");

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
 * The id of a subagent's parent, if that has no log here.
 * @param {Api.Chat} chat
 * @param {Chats} chats
 */
function missingParentOf({ subagent, parent }, chats) {
  return subagent && parent && !chats.has(parent) ? parent : null;
}

/**
 * The subagents of each missing parent, in the pane's order. A group stands in the workspace of its first member.
 * @param {Chats} chats
 */
function orphansByParent(chats) {
  const orphans = [...chats.values()].filter((chat) => !chat.archived && missingParentOf(chat, chats));
  return Map.groupBy(orphans.sort(compareChats), (chat) => chat.parent ?? "");
}

/**
 * Where a session, or the line of a missing parent, is in the pane.
 * @param {string} sid
 * @param {Chats} chats
 * @returns {Spot | null}
 */
export function locate(sid, chats) {
  const chat = chats.get(sid);
  if (!chat) {
    const orphans = orphansByParent(chats).get(sid);
    return orphans ? { row: childrenId(sid), folds: [], workspace: orphans[0].workspace } : null;
  }
  const row = chatKey(chat);
  const parents = ancestors(chat, chats);
  const folds = parents.map((parent) => childrenId(parent.id));
  const root = parents.at(-1) ?? chat;
  if (root.archived) return { row, folds: [...folds, ARCHIVE_ID] };

  const missingParent = missingParentOf(root, chats);
  if (!missingParent) return { row, folds, workspace: root.workspace };
  return { row, folds: [...folds, childrenId(missingParent)], workspace: locate(missingParent, chats)?.workspace };
}

/** @type {WeakMap<Api.Chat, string>} The cache of `filterText`. Case folding thousands of rows at every key is slow. */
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
 * The sessions that hold all the words, flat under their workspaces.
 * @param {Chats} chats
 * @param {Api.Workspace[]} workspaces
 * @param {string[]} words
 * @param {Map<string, boolean>} folds
 */
function filteredItems(chats, workspaces, words, folds) {
  const matching = [...chats.values()].filter((chat) => {
    const text = filterText(chat, workspaces);
    return words.every((word) => text.includes(word));
  });
  /** @type {Item[]} */
  const items = [];
  for (const { key, workspace, members } of byWorkspace(matching.sort(compareChats), workspaces)) {
    const id = workspaceId(key);
    const open = folds.get(id) ?? true;
    items.push({ type: "workspace", id, key, workspace, count: members.length, open, waiting: anyWaits(members) });
    if (!open) continue;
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
      addFold("children", childrenId(chat.id), byParent.get(chat.id) ?? [], depth + 1);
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
    // Subagents are counted with their own, as in their table.
    const counted = type === "children" ? members.flatMap(withDescendants) : members;
    const running = counted.some((chat) => chat.running);
    items.push({ type, id, count: counted.length, depth, open, running, waiting: anyWaits(counted) });
    if (open) addChats(members, depth);
  }

  /**
   * @param {Api.Chat} chat
   * @returns {Api.Chat[]}
   */
  function withDescendants(chat) {
    const children = byParent.get(chat.id) ?? [];
    return [chat, ...children.flatMap(withDescendants)];
  }

  /**
   * @param {string} parent
   * @param {Api.Chat[]} members
   */
  function addOrphans(parent, members) {
    const id = childrenId(parent);
    const open = folds.get(id) ?? false;
    const family = members.flatMap(withDescendants);
    const running = family.some((chat) => chat.running);
    items.push({
      type: "orphans",
      id,
      parent,
      count: family.length,
      updated: members[0].updated,
      open,
      running,
      waiting: anyWaits(family),
    });
    if (open) addChats(members, 1);
  }

  // A missing parent's first subagent holds the place of them all, so they are listed where the parent would be.
  const orphans = orphansByParent(chats);
  /** @param {Api.Chat} chat */
  const groupOf = (chat) => orphans.get(missingParentOf(chat, chats) ?? "") ?? [chat];
  const active = roots.filter((chat) => !chat.archived && groupOf(chat)[0] === chat);
  for (const { key, workspace, members } of byWorkspace(active, workspaces)) {
    const id = workspaceId(key);
    const open = folds.get(id) ?? true;
    const waiting = !open && anyWaits(members.flatMap(groupOf).flatMap(withDescendants));
    items.push({ type: "workspace", id, key, workspace, count: members.length, open, waiting });
    if (!open) continue;
    for (const chat of members) {
      const missingParent = missingParentOf(chat, chats);
      if (missingParent) addOrphans(missingParent, groupOf(chat));
      else addChats([chat], 0);
    }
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
  return words.length > 0 ? filteredItems(chats, workspaces, words, folds) : treeItems(chats, workspaces, folds);
}

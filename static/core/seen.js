// Which sessions have moved since the user last looked at them, in any tab.

import { movedAt } from "./family.js";

const KEY = "dsh-chat-viewer.seen";
/** Before anything has been marked as seen, this much of the past is news. */
const FIRST_LOOK_BACK_MS = 24 * 60 * 60 * 1000;
const MAX_SINGLY_SEEN = 200;

/** The time up to which every session counts as seen, and the sessions that were seen up to a later time. */
let seen = { all: Date.now() - FIRST_LOOK_BACK_MS, sessions: /** @type {Map<string, number>} */ (new Map()) };

function load() {
  try {
    const { all, sessions } = JSON.parse(localStorage.getItem(KEY) ?? "{}");
    if (typeof all === "number") seen = { all, sessions: new Map(sessions) };
  } catch {
    // What cannot be read counts as not seen.
  }
}

function save() {
  try {
    const sessions = [...seen.sessions].slice(-MAX_SINGLY_SEEN);
    localStorage.setItem(KEY, JSON.stringify({ all: seen.all, sessions }));
  } catch {
    // With storage switched off, it holds until the page is left.
  }
}

load();
save(); // so that the first look back does not slide on
addEventListener("storage", (event) => event.key === KEY && load());

export const allSeenAt = () => seen.all;

/** @param {string} sid */
export const seenAt = (sid) => Math.max(seen.all, seen.sessions.get(sid) ?? 0);

/** @param {Api.Chat} chat */
export function markSeen(chat) {
  const moved = movedAt(chat);
  if (moved <= seenAt(chat.id)) return;
  seen.sessions.delete(chat.id);
  seen.sessions.set(chat.id, moved);
  save();
}

/** @param {Api.Chat[]} chats Another machine's clock may be ahead, so their own times count too. */
export function markAllSeen(chats) {
  seen = { all: Date.now(), sessions: new Map() };
  save();
  for (const chat of chats) markSeen(chat);
}

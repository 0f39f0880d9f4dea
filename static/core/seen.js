// Which sessions have moved since the user last looked at them.

import { remember, settings } from "./settings.js";

/** Before anything has been marked as seen, this much of the past is news. */
const FIRST_LOOK_BACK_MS = 24 * 60 * 60 * 1000;
const MAX_SINGLY_SEEN = 200;

/** The time up to which every session counts as seen. It is stored at once, so that it does not slide on. */
export function allSeenAt() {
  if (!settings.allSeenAt) remember({ allSeenAt: Date.now() - FIRST_LOOK_BACK_MS });
  return settings.allSeenAt;
}

/** @param {string} sid */
export const seenAt = (sid) => Math.max(allSeenAt(), settings.seen.find((entry) => entry?.[0] === sid)?.[1] ?? 0);

/** @param {Api.Chat} chat */
export function markSeen({ id, updated }) {
  if (updated === null || updated <= seenAt(id)) return;
  const others = settings.seen.filter((entry) => entry?.[0] !== id);
  remember({ seen: [...others.slice(-MAX_SINGLY_SEEN), [id, updated]] });
}

/** @param {Api.Chat[]} chats Another machine's clock may be ahead, so their own times count too. */
export function markAllSeen(chats) {
  remember({ allSeenAt: Date.now(), seen: [] });
  for (const chat of chats) markSeen(chat);
}

// Keeps the page up to date with the disk. It polls, since a browser allows only six open connections to a host.

import { api, codeOf, isCutOff } from "./api.js";
import { isNotifying } from "./attention.js";
import { showBanner } from "./banner.js";
import { totalOf } from "./family.js";
import { settings } from "./settings.js";
import { announce, isOpening, refreshChats, state } from "./store.js";

/** @import { Connection } from "./banner.js" */
/** @import { OpenSession } from "./store.js" */

const POLL_MS = 400;
const RECONNECT_MS = 1000;
const HIDDEN_POLL_MS = 2000;

/** Whether the page waits for something, and so has to poll even if following is switched off. */
function isWaiting() {
  const { meta, session, chats } = state;
  const someUnread = [...chats.values()].some((chat) => !chat.loaded);
  return !meta || someUnread || isOpening(session) || !!session?.error;
}

function isMetaStale() {
  if (!state.meta) return true;
  const homeHasAppeared = !state.meta.home_exists && state.chats.size > 0;
  const homesInUse = new Set([...state.chats.values()].map((chat) => chat.home));
  return homeHasAppeared || state.meta.homes.some((home) => home.state !== "open" && homesInUse.has(home.path));
}

/**
 * Waits until it is time to poll. A tab that comes into view does so at once.
 * @param {boolean} online
 */
function nextTurn(online) {
  const visibleMs = online ? POLL_MS : RECONNECT_MS;
  return new Promise((resolve) => {
    const wake = () => {
      document.removeEventListener("visibilitychange", wake);
      resolve(null);
    };
    document.addEventListener("visibilitychange", wake);
    setTimeout(wake, document.hidden ? HIDDEN_POLL_MS : visibleMs);
  });
}

/** @param {() => Promise<void>} refreshOpenSession */
export function startFollowing(refreshOpenSession) {
  let online = true;
  let refreshing = false;
  /** @type {WeakMap<OpenSession, string | null>} What a session was at when it was last refreshed. */
  const revisions = new WeakMap();
  /** @type {Api.Changes | null} */
  let latest = null;

  async function poll() {
    const { session } = state;
    const wasOpening = isOpening(session);
    const changes = await api("GET /api/changes", { sid: session?.sid });
    // Every cost that has been fetched is out of date. A reload keeps the reader's place.
    if (latest && latest.prices !== changes.prices) location.reload();
    latest = changes;

    // A server that was away may have been started anew, on another home.
    const reconnected = !online;
    if (reconnected || isMetaStale()) {
      state.meta = await api("GET /api/meta");
      announce("chats");
    }
    online = true;
    if (changes.chats !== state.chatsRevision) await refreshChats();

    // A hidden tab needs only the list, for its title and its notifications.
    if (!session || session !== state.session || document.hidden) return;
    if (wasOpening) {
      session.progress = changes.progress;
      if (isOpening(session)) announce("session");
      return;
    }
    const wasCutOff = reconnected || isCutOff(session.error);
    const chat = state.chats.get(session.sid);
    const revision = `${changes.session} ${chat && totalOf(chat).subagentTokens}`;
    const hasChanged = settings.follow && revisions.get(session) !== revision;
    if ((wasCutOff || hasChanged) && !refreshing) {
      revisions.set(session, revision);
      refresh(); // not awaited, so that reading a long log does not hold up the list
    }
  }

  async function refresh() {
    refreshing = true;
    try {
      await refreshOpenSession();
    } finally {
      refreshing = false;
    }
  }

  async function loop() {
    /** @type {Connection} */
    let connection = "online";
    try {
      if (settings.follow || isNotifying() || !online || isWaiting()) await poll();
    } catch (error) {
      const code = codeOf(error);
      if (code === "offline" || code === "unauthorized") connection = code;
      online = connection === "online";
    }
    showBanner(connection, latest?.price_mistake ?? null);
    await nextTurn(online);
    loop();
  }

  setTimeout(loop, POLL_MS);
}

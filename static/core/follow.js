// Keeps the page up with the disk. Short polls, since a browser allows only six open connections to a host.

import { t } from "i18n";
import { byId, setChildren } from "render/dom.js";
import { icon } from "render/icons.js";
import { api, codeOf } from "./api.js";
import { settings } from "./settings.js";
import { announce, refreshChats, state } from "./store.js";

const POLL_MS = 400;
const RECONNECT_MS = 1000;

/** @param {boolean} online */
function showConnection(online) {
  const banner = byId("banner");
  if (online) setChildren(banner);
  else if (!banner.hasChildNodes()) setChildren(banner, icon("warning"), t("offline"));
}

/** @param {() => Promise<void>} refreshOpenSession */
export function startFollowing(refreshOpenSession) {
  let online = true;
  let refreshing = false;
  /** @type {WeakMap<object, string | null>} */
  const marks = new WeakMap();

  async function poll() {
    const { session } = state;
    const opening = !!session && !session.list && !session.error;
    const indexing = [...state.chats.values()].some((chat) => !chat.loaded);
    if (!(settings.follow || opening || indexing || session?.error || !online || !state.meta)) return;
    const changes = await api("GET /api/changes", { sid: session?.sid });
    const returned = !online;
    if (returned || !state.meta || (!state.meta.home_exists && state.chats.size))
      state.meta = await api("GET /api/meta");
    online = true;
    if (changes.chats !== state.chatsRevision) await refreshChats();
    if (!session || session !== state.session) return;
    if (opening) {
      session.progress = changes.progress;
      if (!session.list && !session.error) announce("session");
    } else if (
      !refreshing &&
      (returned || codeOf(session.error) === "offline" || (settings.follow && marks.get(session) !== changes.session))
    ) {
      marks.set(session, changes.session);
      refreshing = true; // not awaited: a long reading must not hold up the list
      refreshOpenSession().finally(() => {
        refreshing = false;
      });
    }
  }

  async function loop() {
    if (document.hidden) {
      document.addEventListener("visibilitychange", loop, { once: true });
      return;
    }
    try {
      await poll();
    } catch (error) {
      online = codeOf(error) !== "offline";
    }
    showConnection(online);
    setTimeout(loop, online ? POLL_MS : RECONNECT_MS);
  }

  setTimeout(loop, POLL_MS);
}

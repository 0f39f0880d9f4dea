// Starts the page.

import { setLanguage, t } from "i18n";
import { byId } from "render/dom.js";
import { setCurrency } from "render/money.js";
import { currentPlace } from "./core/address.js";
import { api, isAdmitted } from "./core/api.js";
import { watchForAttention } from "./core/attention.js";
import { startFollowing } from "./core/follow.js";
import { markSeen } from "./core/seen.js";
import { currency, settings } from "./core/settings.js";
import { announce, on, refreshChats, state } from "./core/store.js";
import { keepToken } from "./core/token.js";
import { mountKeys } from "./panes/keys.js";
import { mountLayout } from "./panes/layout.js";
import { mountPrices } from "./panes/prices.js";
import { followAddress, refreshOpenSession, refreshOtherSessions, showHomeOnceListed } from "./panes/reader.js";
import { SearchPane } from "./panes/search.js";
import { mountSessionHead } from "./panes/session-head.js";
import { mountSessions } from "./panes/sessions.js";
import { mountTopbar } from "./panes/topbar.js";

await takeTokenFromAddress();
setLanguage(settings.language);
setCurrency(currency());
mountTopbar();
mountLayout();
mountSessions();
mountSessionHead();
mountPrices();
mountKeys(new SearchPane());
byId("reader").setAttribute("aria-label", t("reader"));

addEventListener("hashchange", followAddress);
on(["chats"], showHomeOnceListed);
on(["chats"], refreshOtherSessions);
// What the page itself has changed must show, even with following switched off.
on(["written"], () => refreshOpenSession());
on(["session"], () => !document.hidden && state.session?.list && markSeen(state.session.list.chat));
watchForAttention();
startFollowing(refreshOpenSession);
load();

/** Moves the token from the address into storage. An old one, from a bookmark, must not replace the right one. */
async function takeTokenFromAddress() {
  const token = new URLSearchParams(location.search).get("token");
  if (token === null) return;
  const isNeededInAddress = (await isAdmitted(token)) && !keepToken(token);
  if (!isNeededInAddress) history.replaceState(null, "", location.pathname + location.hash);
}

async function load() {
  try {
    // The session in the address is opened at once, without waiting for the list.
    const [meta] = await Promise.all([api("GET /api/meta"), refreshChats(), currentPlace().sid && followAddress()]);
    state.meta = meta;
    announce("chats");
  } catch {
    // The server is gone already. Following says so, and tries again.
  }
}

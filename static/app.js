// Starts the page.

import { setLanguage, t } from "i18n";
import { byId } from "render/dom.js";
import { api } from "./page/api.js";
import { startFollowing } from "./page/follow.js";
import { mountKeys } from "./page/keys.js";
import { mountLayout } from "./page/layout.js";
import { followAddress, refreshOpenSession } from "./page/reader.js";
import { mountSearch } from "./page/search.js";
import { mountSessionHead } from "./page/session-head.js";
import { mountSessions } from "./page/sessions.js";
import { settings } from "./page/settings.js";
import { announce, on, refreshChats, state } from "./page/store.js";
import { mountTopbar } from "./page/topbar.js";

setLanguage(settings.language);
mountTopbar();
mountLayout();
mountSessions();
mountSessionHead();
mountKeys(mountSearch());
byId("reader").setAttribute("aria-label", t("reader"));

addEventListener("hashchange", followAddress);
on(["chats"], () => !state.place.sid && state.meta && followAddress());
startFollowing(refreshOpenSession);

// If the server is gone already, following says so and tries again.
Promise.all([api(["meta"]), refreshChats(), state.place.sid && followAddress()]).then(
  ([meta]) => {
    state.meta = meta;
    announce("chats");
  },
  () => {},
);

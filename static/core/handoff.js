// The button that copies what it takes to go on with a session in another.

import { t } from "i18n";
import { copyButton } from "render/widgets.js";
import { apiText } from "./api.js";

/** @param {string} sid */
export const handoffButton = (sid) =>
  copyButton(() => apiText("/api/chats/{sid}/handoff", { sid }), t("menu.copy_handoff"));

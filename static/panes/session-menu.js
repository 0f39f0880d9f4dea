// The session's menu: what one needs to go on with it in DSH.

import { t } from "i18n";
import { menuButton } from "render/menu.js";
import { copyButton } from "render/widgets.js";
import { api } from "../core/api.js";
import { handoffButton } from "../core/handoff.js";

/**
 * Adds the command, if DSH would take one. It would not for forks, subagents or the sessions of its own web page.
 * @param {HTMLElement} menu
 * @param {string} sid
 */
async function addResumeCommand(menu, sid) {
  try {
    const { command } = await api("GET /api/chats/{sid}/resume", { sid });
    if (command) menu.append(copyButton(() => command, t("menu.copy_resume")));
  } catch {
    // The banner says that the server is away.
  }
}

/** @param {Api.Chat} chat */
export function sessionMenu({ id, cwd }) {
  const items = () => [
    handoffButton(id),
    copyButton(() => id.replace(/~[0-9a-f]{8}$/, ""), t("menu.copy_id")), // a copied folder's id has a suffix here
    cwd && copyButton(() => cwd, t("menu.copy_folder")),
  ];
  return menuButton(t("menu"), items, (menu) => addResumeCommand(menu, id));
}

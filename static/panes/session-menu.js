// The session's menu: what one needs to go on with it in DSH.

import { t } from "i18n";
import { el } from "render/dom.js";
import { icon } from "render/icons.js";
import { button, copyButton } from "render/widgets.js";
import { api } from "../core/api.js";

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

/**
 * @param {Api.Chat} chat
 * @param {HTMLElement} opener
 */
function showMenu({ id, cwd }, opener) {
  /** @type {HTMLElement} */
  const menu = el(
    "div",
    { class: "menu", popover: "auto", "aria-label": t("menu"), role: "group" },
    copyButton(() => id.replace(/~[0-9a-f]{8}$/, ""), t("menu.copy_id")), // a copied folder's id has a suffix here
    cwd && copyButton(() => cwd, t("menu.copy_folder")),
  );
  menu.addEventListener("toggle", () => {
    const isOpen = menu.matches(":popover-open");
    opener.setAttribute("aria-expanded", String(isOpen));
    if (!isOpen) menu.remove();
  });
  const { bottom, right } = opener.getBoundingClientRect();
  menu.style.top = `${bottom + 4}px`;
  menu.style.right = `${document.documentElement.clientWidth - right}px`;
  document.body.append(menu);
  menu.showPopover();
  menu.querySelector("button")?.focus();
  addResumeCommand(menu, id);
}

/** @param {Api.Chat} chat */
export function menuButton(chat) {
  /** Whether the menu was open when the button was pressed. By the time of the click, the press has closed it. */
  let wasOpen = false;
  const onpointerdown = () => {
    wasOpen = opener.getAttribute("aria-expanded") === "true";
  };
  const toggle = () => {
    if (!wasOpen) showMenu(chat, opener);
    wasOpen = false;
  };
  const attributes = { "aria-label": t("menu"), title: t("menu"), "aria-expanded": "false", onpointerdown };
  /** @type {HTMLElement} */
  const opener = button(icon("more"), toggle, attributes);
  return opener;
}

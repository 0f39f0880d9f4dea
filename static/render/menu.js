// A "⋯" button, and the menu that it opens.

import { el } from "render/dom.js";
import { icon } from "render/icons.js";
import { button } from "render/widgets.js";

const GAP_PIXELS = 4;

/**
 * Puts a menu under its button, or above it if there is no room, and inside the window.
 * @param {HTMLElement} menu
 * @param {HTMLElement} opener
 */
function place(menu, opener) {
  const { top, bottom, left } = opener.getBoundingClientRect();
  const { clientWidth, clientHeight } = document.documentElement;
  const fitsBelow = bottom + GAP_PIXELS + menu.offsetHeight <= clientHeight;
  menu.style.top = `${fitsBelow ? bottom + GAP_PIXELS : Math.max(0, top - GAP_PIXELS - menu.offsetHeight)}px`;
  menu.style.left = `${Math.max(0, Math.min(left, clientWidth - menu.offsetWidth - GAP_PIXELS))}px`;
}

/**
 * @param {HTMLElement} opener
 * @param {string} label
 * @param {Child} items
 */
function showMenu(opener, label, items) {
  /** @param {MouseEvent} event A button that copies leaves the menu open, to say whether it has. */
  const onclick = ({ target }) => {
    if (target instanceof Element && target.closest(".button:not(.copy)")) menu.hidePopover();
  };
  /** @type {HTMLElement} */
  const menu = el("div", { class: "menu", popover: "auto", "aria-label": label, role: "group", onclick }, items);
  const resizes = new ResizeObserver(() => place(menu, opener));
  menu.addEventListener("toggle", () => {
    const isOpen = menu.matches(":popover-open");
    opener.setAttribute("aria-expanded", String(isOpen));
    if (isOpen) return;
    resizes.disconnect();
    menu.remove();
  });
  document.body.append(menu);
  menu.showPopover();
  place(menu, opener);
  resizes.observe(menu);
  menu.querySelector("button")?.focus();
  return menu;
}

/**
 * @param {string} label
 * @param {() => Child} items
 * @param {(menu: HTMLElement) => unknown} [onOpen] May add items later.
 */
export function menuButton(label, items, onOpen) {
  /** Whether the menu was open when the button was pressed. By the time of the click, the press has closed it. */
  let wasOpen = false;
  const onpointerdown = () => {
    wasOpen = opener.getAttribute("aria-expanded") === "true";
  };
  const toggle = () => {
    const menu = wasOpen ? null : showMenu(opener, label, items());
    if (menu) onOpen?.(menu);
    wasOpen = false;
  };
  /** @type {HTMLElement} */
  const opener = button(icon("more"), toggle, {
    "aria-label": label,
    title: label,
    "aria-expanded": "false",
    onpointerdown,
  });
  return opener;
}

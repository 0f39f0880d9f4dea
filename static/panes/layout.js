// The side panes: folded, resized and remembered on a wide window, and drawers on a narrow one.

import { t } from "i18n";
import { byId, isInLink } from "render/dom.js";
import { defaults, remember, settings } from "../core/settings.js";

/** @typedef {"sessions" | "questions"} Pane */

/** @type {Pane[]} */
const PANES = ["sessions", "questions"];
const MIN_WIDTH = 200;
const MAX_WIDTH = 640;
const FOLD_BELOW_WIDTH = 110;
const ARROW_KEY_PIXELS = 16;
const DRAWER_WHEN = { sessions: matchMedia("(max-width: 1099px)"), questions: matchMedia("(max-width: 719px)") };

/** @type {Pane | null} */
let openDrawer = null;

/** @param {Pane} pane */
const isDrawer = (pane) => DRAWER_WHEN[pane].matches;
/** @param {Pane} pane */
const isShown = (pane) => (isDrawer(pane) ? openDrawer === pane : !settings[`${pane}Folded`]);
/** @param {number} width */
const clampWidth = (width) => Math.round(Math.min(MAX_WIDTH, Math.max(MIN_WIDTH, width)));

function drawLayout() {
  if (openDrawer && !isDrawer(openDrawer)) openDrawer = null; // the window has grown
  for (const pane of PANES) {
    const element = byId(pane);
    const sash = byId(`${pane}-sash`);
    const width = clampWidth(settings[`${pane}Width`]);
    element.hidden = !isShown(pane);
    element.classList.toggle("drawer", isDrawer(pane));
    element.style.setProperty("--width", `${width}px`);
    sash.hidden = isDrawer(pane) || !isShown(pane);
    sash.setAttribute("aria-valuenow", `${width}`);
    byId(`${pane}-toggle`).setAttribute("aria-expanded", String(isShown(pane)));
  }
  byId("scrim").hidden = !openDrawer;
  byId("main").inert = !!openDrawer;
}

/**
 * @param {Pane} pane
 * @param {boolean} shown
 */
export function showPane(pane, shown) {
  const hadFocus = byId(pane).contains(document.activeElement);
  if (isDrawer(pane)) {
    if (shown) openDrawer = pane;
    else if (openDrawer === pane) openDrawer = null;
  } else {
    remember({ [`${pane}Folded`]: !shown });
    if (shown) openDrawer = null; // the other pane's drawer would cover it
  }
  drawLayout();
  if (!shown && hadFocus) byId(`${pane}-toggle`).focus();
  if (shown && isDrawer(pane)) byId(pane).querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
}

/** @param {Pane} pane */
export const togglePane = (pane) => showPane(pane, !isShown(pane));

/** Goes to the next of three layouts: both panes, the questions alone, neither. */
export function cyclePanes() {
  if (isShown("sessions")) {
    showPane("sessions", false);
  } else if (isShown("questions")) {
    showPane("questions", false);
  } else {
    // The sessions come last, since showing another pane would close their drawer.
    showPane("questions", true);
    showPane("sessions", true);
  }
}

export const isDrawerOpen = () => openDrawer !== null;

export function closeDrawer() {
  if (openDrawer) showPane(openDrawer, false);
}

/**
 * @param {Pane} pane
 * @param {number} width The width that it was dragged to. Below a minimum, the pane folds.
 */
function resize(pane, width) {
  if (width < FOLD_BELOW_WIDTH) remember({ [`${pane}Folded`]: true });
  else remember({ [`${pane}Folded`]: false, [`${pane}Width`]: clampWidth(width) });
  drawLayout();
}

/**
 * Sets up the handle at a pane's edge, which resizes it by pointer or keyboard.
 * @param {Pane} pane
 */
function mountSash(pane) {
  const sash = byId(`${pane}-sash`);
  sash.setAttribute("role", "separator");
  sash.setAttribute("tabindex", "0");
  sash.setAttribute("aria-orientation", "vertical");
  sash.setAttribute("aria-label", t(`resize.${pane}`));
  sash.setAttribute("aria-valuemax", `${MAX_WIDTH}`);

  let paneLeft = 0;
  sash.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    paneLeft = event.clientX - byId(pane).offsetWidth;
    sash.setPointerCapture(event.pointerId);
  });
  sash.addEventListener("pointermove", (event) => {
    if (sash.hasPointerCapture(event.pointerId)) resize(pane, event.clientX - paneLeft);
  });

  const reset = () => resize(pane, defaults[`${pane}Width`]);
  sash.addEventListener("dblclick", reset);
  sash.addEventListener("keydown", (event) => {
    const width = settings[`${pane}Width`];
    if (event.key === "ArrowLeft") resize(pane, width - ARROW_KEY_PIXELS);
    else if (event.key === "ArrowRight") resize(pane, width + ARROW_KEY_PIXELS);
    else if (event.key === "Enter") reset();
  });
}

export function mountLayout() {
  for (const pane of PANES) {
    mountSash(pane);
    DRAWER_WHEN[pane].addEventListener("change", drawLayout);
    byId(pane).addEventListener("click", (event) => {
      if (openDrawer === pane && isInLink(event.target)) closeDrawer();
    });
  }
  byId("scrim").addEventListener("click", closeDrawer);
  drawLayout();
}

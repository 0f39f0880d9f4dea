// The side panes: folded, resized and remembered on a wide window, and drawers on a narrow one.

import { t } from "i18n";
import { byId } from "render/dom.js";
import { defaults, remember, settings } from "../core/settings.js";

/** @typedef {"sessions" | "questions"} Pane */

/** @type {Pane[]} */
const PANES = ["sessions", "questions"];
const [MIN_WIDTH, MAX_WIDTH, FOLD_BELOW, KEY_STEP] = [200, 640, 110, 16];
const DRAWER_WHEN = { sessions: matchMedia("(max-width: 1099px)"), questions: matchMedia("(max-width: 719px)") };

/** @type {Pane | null} */
let openDrawer = null;

/** @param {Pane} pane */
const isDrawer = (pane) => DRAWER_WHEN[pane].matches;
/** @param {Pane} pane */
const isShown = (pane) => (isDrawer(pane) ? openDrawer === pane : !settings[`${pane}Folded`]);
/** @param {number} width */
const allowed = (width) => Math.round(Math.min(MAX_WIDTH, Math.max(MIN_WIDTH, width)));

function apply() {
  if (openDrawer && !isDrawer(openDrawer)) openDrawer = null;
  for (const pane of PANES) {
    const [element, sash, width] = [byId(pane), byId(`${pane}-sash`), allowed(settings[`${pane}Width`])];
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
  if (!isDrawer(pane)) remember({ [`${pane}Folded`]: !shown });
  else if (shown || openDrawer === pane) openDrawer = shown ? pane : null;
  if (shown && !isDrawer(pane)) openDrawer = null;
  apply();
  if (!shown && hadFocus) byId(`${pane}-toggle`).focus();
  if (shown && isDrawer(pane)) byId(pane).querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
}

/** @param {Pane} pane */
export const togglePane = (pane) => showPane(pane, !isShown(pane));

/** All shown, then the sessions hidden, then both. */
export function cyclePanes() {
  if (isShown("sessions")) showPane("sessions", false);
  else if (isShown("questions")) showPane("questions", false);
  else for (const pane of PANES.toReversed()) showPane(pane, true);
}

/** Says whether one was open. */
export function closeDrawer() {
  const pane = openDrawer;
  if (pane) showPane(pane, false);
  return !!pane;
}

/**
 * @param {Pane} pane
 * @param {number} width Dragged narrow enough, a pane folds.
 */
function resize(pane, width) {
  remember(
    width < FOLD_BELOW ? { [`${pane}Folded`]: true } : { [`${pane}Folded`]: false, [`${pane}Width`]: allowed(width) },
  );
  apply();
}

/** @param {Pane} pane */
function mountSash(pane) {
  const sash = byId(`${pane}-sash`);
  const attributes = {
    role: "separator",
    tabindex: "0",
    "aria-orientation": "vertical",
    "aria-label": t(`resize.${pane}`),
  };
  for (const [name, value] of Object.entries({ ...attributes, "aria-valuemax": `${MAX_WIDTH}` }))
    sash.setAttribute(name, value);
  let left = 0;
  sash.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    left = event.clientX - byId(pane).offsetWidth;
    sash.setPointerCapture(event.pointerId);
  });
  sash.addEventListener(
    "pointermove",
    (event) => sash.hasPointerCapture(event.pointerId) && resize(pane, event.clientX - left),
  );
  sash.addEventListener("dblclick", () => resize(pane, defaults[`${pane}Width`]));
  sash.addEventListener("keydown", (event) => {
    const width = settings[`${pane}Width`];
    const wanted = { ArrowLeft: width - KEY_STEP, ArrowRight: width + KEY_STEP, Enter: defaults[`${pane}Width`] }[
      event.key
    ];
    if (wanted) resize(pane, wanted);
  });
}

export function mountLayout() {
  for (const pane of PANES) {
    mountSash(pane);
    DRAWER_WHEN[pane].addEventListener("change", apply);
    byId(pane).addEventListener("click", (event) => {
      if (openDrawer === pane && event.target instanceof Element && event.target.closest("a")) closeDrawer();
    });
  }
  byId("scrim").addEventListener("click", closeDrawer);
  apply();
}

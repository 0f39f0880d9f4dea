// Every shortcut, in one list that the help dialog shows too.

import { t } from "i18n";
import { byId, el, isComposing } from "render/dom.js";
import { showDialog } from "render/widgets.js";
import { state } from "../core/store.js";
import { closeFind, stepMatch } from "../views/conversation/find.js";
import { closeDrawer, cyclePanes, isDrawerOpen, showPane, togglePane } from "./layout.js";
import { stepQuestion } from "./questions.js";

/** @typedef {{ input: HTMLInputElement, hits: import("./search-results.js").HitList }} Search */

/**
 * @type {{ keys: string[], label: string, whileTyping?: boolean, run: (search: Search) => unknown }[]}
 */
const SHORTCUTS = [
  { keys: ["j", "↓"], label: "keys.next", run: (search) => step(search, 1) },
  { keys: ["k", "↑"], label: "keys.previous", run: (search) => step(search, -1) },
  { keys: ["/"], label: "keys.search", run: focusSearch },
  { keys: ["n"], label: "find.next", run: () => stepMatch(1) },
  { keys: ["N"], label: "find.previous", run: () => stepMatch(-1) },
  { keys: ["Ctrl+B"], label: "keys.panes", whileTyping: true, run: cyclePanes },
  { keys: ["Ctrl+Shift+B"], label: "keys.questions", whileTyping: true, run: () => togglePane("questions") },
  { keys: ["Esc"], label: "keys.escape", whileTyping: true, run: dismiss },
  { keys: ["?"], label: "keys", run: showKeys },
];

/** @type {Record<string, string>} */
const KEY_NAMES = { ArrowDown: "↓", ArrowUp: "↑", Escape: "Esc" };

const isTyping = () => !!document.activeElement?.matches("input:not([type=checkbox]), select, textarea");

/** @param {Search} search */
function focusSearch({ input }) {
  showPane("questions", true);
  input.focus();
  input.select();
}

/**
 * Steps through a search's hits if there are any, else through the questions.
 * @param {Search} search
 * @param {1 | -1} direction
 */
function step(search, direction) {
  const hasHits = search.hits.step(direction);
  if (!hasHits) stepQuestion(direction);
}

/** Leaves the innermost thing: a text box, a drawer or the find bar. */
function dismiss() {
  if (isTyping()) {
    /** @type {HTMLElement} */ (document.activeElement).blur();
    byId("reader").focus({ preventScroll: true });
  } else if (isDrawerOpen()) {
    closeDrawer();
  } else {
    closeFind();
  }
}

export function showKeys() {
  const rows = SHORTCUTS.map(({ keys, label }) => {
    const caps = keys.map((key) => el("kbd", {}, key));
    return [el("dt", {}, caps), el("dd", {}, t(label))];
  });
  showDialog(t("keys"), el("dl", { class: "fields keys" }, rows), "narrow");
}

/**
 * A key's name, as SHORTCUTS spells it.
 * @param {KeyboardEvent} event
 */
function nameOf({ key, ctrlKey, metaKey, shiftKey }) {
  if (ctrlKey || metaKey) return `Ctrl+${shiftKey ? "Shift+" : ""}${key.toUpperCase()}`;
  if (shiftKey) return key; // so that Shift with an arrow still extends the selection
  return KEY_NAMES[key] ?? key;
}

/** @param {Search} search */
export function mountKeys(search) {
  addEventListener("keydown", (event) => {
    if (isComposing(event) || event.altKey || document.querySelector("dialog[open]")) return;
    if (event.key.startsWith("Arrow") && state.place.view !== "chat") return; // in the other tabs, arrows scroll
    const shortcut = SHORTCUTS.find(({ keys }) => keys.includes(nameOf(event)));
    if (!shortcut) return;
    if (isTyping() && !shortcut.whileTyping) return;
    event.preventDefault();
    shortcut.run(search);
  });
}

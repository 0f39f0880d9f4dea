// Every shortcut, in one list that the help dialog shows too.

import { t } from "i18n";
import { byId, el } from "render/dom.js";
import { showDialog } from "render/widgets.js";
import { state } from "../core/store.js";
import { closeFind, stepMatch } from "../views/conversation/find.js";
import { closeDrawer, cyclePanes, showPane, togglePane } from "./layout.js";
import { stepQuestion } from "./questions.js";

/** @typedef {{ input: HTMLInputElement, stepHit: (direction: 1 | -1) => boolean }} Search */

/**
 * @type {{ keys: string[], label: string, whileTyping?: boolean, run: (search: Search) => unknown }[]}
 */
const SHORTCUTS = [
  { keys: ["j", "↓"], label: "keys.next", run: (search) => search.stepHit(1) || stepQuestion(1) },
  { keys: ["k", "↑"], label: "keys.previous", run: (search) => search.stepHit(-1) || stepQuestion(-1) },
  { keys: ["/"], label: "keys.search", run: focusSearch },
  { keys: ["n"], label: "find.next", run: () => stepMatch(1) },
  { keys: ["N"], label: "find.previous", run: () => stepMatch(-1) },
  { keys: ["Ctrl+B"], label: "keys.panes", whileTyping: true, run: cyclePanes },
  { keys: ["Ctrl+Shift+B"], label: "keys.questions", whileTyping: true, run: () => togglePane("questions") },
  { keys: ["Esc"], label: "keys.escape", whileTyping: true, run: leave },
  { keys: ["?"], label: "keys", run: showKeys },
];

const isTyping = () => !!document.activeElement?.matches("input:not([type=checkbox]), select, textarea");

/** @param {Search} search */
function focusSearch({ input }) {
  showPane("questions", true);
  input.focus();
  input.select();
}

function leave() {
  if (isTyping()) {
    /** @type {HTMLElement} */ (document.activeElement).blur();
    byId("reader").focus({ preventScroll: true });
  } else if (!closeDrawer()) closeFind();
}

export function showKeys() {
  const rows = SHORTCUTS.map(({ keys, label }) => [
    el(
      "dt",
      {},
      keys.map((key) => el("kbd", {}, key)),
    ),
    el("dd", {}, t(label)),
  ]);
  showDialog(t("keys"), el("dl", { class: "fields keys" }, rows), "narrow");
}

/** @param {KeyboardEvent} event */
function nameOf({ key, ctrlKey, metaKey, shiftKey }) {
  if (ctrlKey || metaKey) return `Ctrl+${shiftKey ? "Shift+" : ""}${key.toUpperCase()}`;
  return (!shiftKey && { ArrowDown: "↓", ArrowUp: "↑", Escape: "Esc" }[key]) || key;
}

/** @param {Search} search */
export function mountKeys(search) {
  addEventListener("keydown", (event) => {
    // Safari ends a composition before its last keydown, which then has only the old key code to show for it.
    if (event.isComposing || event.keyCode === 229 || event.altKey || document.querySelector("dialog[open]")) return;
    if (event.key.startsWith("Arrow") && state.place.view !== "chat") return; // there they scroll
    const shortcut = SHORTCUTS.find(({ keys }) => keys.includes(nameOf(event)));
    if (shortcut && (shortcut.whileTyping || !isTyping())) {
      event.preventDefault();
      shortcut.run(search);
    }
  });
}

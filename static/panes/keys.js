// Every shortcut, in one list that the help dialog shows too.

import { t } from "i18n";
import { byId, el, isComposing } from "render/dom.js";
import { showDialog } from "render/widgets.js";
import { pixelsBelow } from "../core/scrolling.js";
import { state } from "../core/store.js";
import { closeFind, stepMatch } from "../views/conversation/find.js";
import { openConversation } from "../views/conversation/view.js";
import { closeDrawer, cyclePanes, isDrawerOpen, showPane, togglePane } from "./layout.js";
import { stepQuestion } from "./questions.js";

/** @typedef {import("./search.js").SearchPane} Search */

/**
 * @type {{ keys: string[], label: string, whileTyping?: boolean, run: (search: Search) => unknown }[]}
 */
const SHORTCUTS = [
  { keys: ["j", "↓"], label: "keys.next", run: (search) => step(search, 1) },
  { keys: ["k", "↑"], label: "keys.previous", run: (search) => step(search, -1) },
  { keys: ["f"], label: "failure.next", run: () => openConversation()?.stepFailure(1) },
  { keys: ["F"], label: "failure.previous", run: () => openConversation()?.stepFailure(-1) },
  { keys: ["o"], label: "keys.order", run: switchMode },
  { keys: ["/"], label: "keys.search", run: focusSearch },
  { keys: ["n"], label: "find.next", run: () => stepMatch(1) },
  { keys: ["N"], label: "find.previous", run: () => stepMatch(-1) },
  { keys: ["Ctrl+B"], label: "keys.panes", whileTyping: true, run: cyclePanes },
  { keys: ["Ctrl+Shift+B"], label: "keys.questions", whileTyping: true, run: () => togglePane("questions") },
  { keys: ["Ctrl+P"], label: "keys.print", whileTyping: true, run: () => (openConversation() ?? window).print() },
  { keys: ["Esc"], label: "keys.escape", whileTyping: true, run: dismiss },
  { keys: ["?"], label: "keys", run: showKeys },
];

/** @type {Record<string, string>} */
const KEY_NAMES = { ArrowDown: "↓", ArrowUp: "↑", Escape: "Esc" };

const PAGING_KEYS = ["PageDown", "PageUp", " ", "Home", "End"];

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

function switchMode() {
  const conversation = openConversation();
  conversation?.setInOrder(!conversation.inOrder);
}

/**
 * Whether a key is left to the browser, to scroll with. Arrows step through questions only where one shows at a time,
 * and only from its top or its end. One that is held down stops there.
 * @param {KeyboardEvent} event
 */
function scrolls({ key, repeat }) {
  if (!key.startsWith("Arrow")) return PAGING_KEYS.includes(key);
  if (state.place.view !== "chat" || openConversation()?.inOrder) return true;
  const { scrollTop, scrollHeight, clientHeight } = byId("reader");
  const pixelsLeft = key === "ArrowUp" ? scrollTop : pixelsBelow();
  return pixelsLeft > 1 || (repeat && scrollHeight > clientHeight);
}

/**
 * Makes the right pane the one that a key scrolls. The browser scrolls what has the focus, which after a load is
 * nothing, and after a click on a question is the list of questions.
 * @param {string} key
 */
function aimAtReader(key) {
  const focused = document.activeElement ?? document.body;
  const isOnButton = focused.matches("button") && key !== " "; // Space presses it
  const hasNoUseForKey = focused === document.body || focused.matches("a") || isOnButton;
  if (!hasNoUseForKey || isDrawerOpen() || byId("reader").contains(focused)) return;
  byId("reader").focus({ preventScroll: true, focusVisible: false });
}

/**
 * Handles Home and End in a session that is read in order.
 * @param {KeyboardEvent} event
 */
function jumpToEdge(event) {
  const isEdgeKey = (event.key === "Home" || event.key === "End") && !event.shiftKey;
  if (!isEdgeKey || isTyping() || !byId("reader").contains(document.activeElement)) return;
  const hasJumped = openConversation()?.goToEdge(event.key === "Home" ? "start" : "end");
  if (hasJumped) event.preventDefault();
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
    if (isComposing(event) || event.altKey || document.querySelector("dialog[open], :popover-open")) return;
    if (scrolls(event)) {
      aimAtReader(event.key);
      jumpToEdge(event);
      return;
    }
    const shortcut = SHORTCUTS.find(({ keys }) => keys.includes(nameOf(event)));
    if (!shortcut) return;
    if (isTyping() && !shortcut.whileTyping) return;
    event.preventDefault();
    shortcut.run(search);
  });
}

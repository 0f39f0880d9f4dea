// Tells the reader what needs them while they look elsewhere: in the tab's title, and if asked to, by notifications.

import { t, term } from "i18n";
import { chatTitle } from "render/format.js";
import { go, sessionHref } from "./address.js";
import { callToApprove } from "./approvals.js";
import { remember, settings } from "./settings.js";
import { on, state } from "./store.js";

const PRODUCT = "DSH Chat Viewer";
const ENDINGS = ["finished", "failed", "stopped"];
const MAX_BODY_CHARACTERS = 200;

/** @type {string | null} */
let subject = null;
let waitingCount = 0;

function drawTitle() {
  const count = waitingCount > 0 ? `(${waitingCount}) ` : "";
  document.title = count + (subject ? `${subject} · ${PRODUCT}` : PRODUCT);
}

/** @param {string | null} text The name of what the right pane shows, for the tab's title. */
export function setTitle(text) {
  subject = text;
  drawTitle();
}

export const canNotify = () => "Notification" in window;
export const isNotifying = () => canNotify() && settings.notify && Notification.permission === "granted";

/**
 * @param {boolean} wanted
 * @returns {Promise<boolean>} False if the browser refuses to allow notifications.
 */
export async function setNotifying(wanted) {
  const isAllowed = !wanted || (await Notification.requestPermission()) === "granted";
  remember({ notify: wanted && isAllowed });
  return isAllowed;
}

/**
 * A key for a session's state, which differs for each wait and for each ending.
 * @param {Api.Chat} chat
 */
const momentOf = (chat) => `${chat.state} ${chat.waiting_for?.since ?? chat.question_count}`;

/**
 * Whether a session has just begun to wait, or has just ended. A subagent's end is its parent's business.
 * @param {Api.Chat} chat
 * @param {Api.Chat | undefined} before
 * @param {number} watchedSince
 */
function isNews(chat, before, watchedSince) {
  const isWorthTelling = chat.state === "waiting" || (ENDINGS.includes(chat.state ?? "") && !chat.subagent);
  if (!isWorthTelling || chat.copy || chat.question_count === 0) return false;
  // A log that is read for the first time has not changed, unless that happened while the page was open.
  return before?.state ? momentOf(chat) !== momentOf(before) : (chat.updated ?? 0) > watchedSince;
}

/** @param {Api.Chat} chat */
async function notify(chat) {
  const { waiting_for: wait } = chat;
  const lines = wait ? [term("waiting", wait.kind), await callToApprove(chat), wait.text] : [t(`notify.${chat.state}`)];
  const what = lines.filter(Boolean).join("\n");
  // The mark keeps the start of a command from passing for all of it.
  const body = what.length > MAX_BODY_CHARACTERS ? `${what.slice(0, MAX_BODY_CHARACTERS)}…` : what;
  // With the same tag, several tabs show one notification between them.
  const options = { body, tag: `${chat.id} ${momentOf(chat)}` };
  const notification = new Notification(chatTitle(chat), options);
  notification.onclick = () => {
    window.focus();
    go(sessionHref(chat.id, { at: "latest" }));
    notification.close();
  };
}

export function watchForAttention() {
  const watchedSince = Date.now();
  /** @type {Map<string, Api.Chat>} */
  const known = new Map();
  on(["chats"], () => {
    const chats = [...state.chats.values()];
    waitingCount = chats.filter((chat) => chat.state === "waiting" && !chat.copy).length;
    drawTitle();
    for (const chat of chats) {
      const before = known.get(chat.id);
      known.set(chat.id, chat);
      if (chat !== before && isNotifying() && isNews(chat, before, watchedSince)) notify(chat);
    }
  });
}

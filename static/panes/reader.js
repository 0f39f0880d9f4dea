// Decides what the right pane shows for the address, and what it says when there is nothing to show.

import { t } from "i18n";
import { outputBlock } from "render/blocks.js";
import { byId, el, setChildren } from "render/dom.js";
import { button, emptyState } from "render/widgets.js";
import { currentPlace, sessionHref } from "../core/address.js";
import { codeOf } from "../core/api.js";
import { announce, openSession, refreshSession, state } from "../core/store.js";
import { closeFind } from "../views/conversation/find.js";
import { ConversationView } from "../views/conversation/view.js";
import { EventsView } from "../views/events/view.js";
import { WorkflowView } from "../views/workflow/view.js";

const VIEWS = { chat: ConversationView, workflow: WorkflowView, events: EventsView };

/** @type {{ name: string, view: View } | null} */
let shown = null;
/** The view's work on the latest address. A refresh waits for it, as it would otherwise cancel it. */
let navigation = Promise.resolve();

/**
 * Ends the current view, and fills the pane with something else.
 * @param {Child} content
 */
function showInstead(content) {
  shown?.view.dispose();
  shown = null;
  closeFind();
  setChildren(byId("reader"), content);
}

/** @param {Api.Meta} meta */
function noSessions({ home, home_exists, command }) {
  const start = command ?? "python server.py";
  return emptyState(
    "folder",
    t(home_exists ? "home.empty" : "home.missing"),
    el("p", {}, t("home.looked"), " ", el("code", {}, home)),
    outputBlock(`${start} --home PATH`, t("home.other"), "wrapped"),
    outputBlock(`${start} --demo`, t("home.demo"), "wrapped"),
  );
}

/** @param {unknown} error */
function showError(error) {
  const code = codeOf(error);
  if (code === "offline" && shown) return; // what is on screen stays; the banner says the rest
  if (code === "not_found") {
    const detail = [el("p", {}, t("session.missing_detail")), el("code", {}, state.place.sid)];
    showInstead(emptyState("search", t("session.missing"), detail));
  } else {
    const detail = el("p", {}, error instanceof Error && error.message);
    const retry = button(t("retry"), refreshOpenSession, { class: "button framed" });
    showInstead(emptyState("warning", t("error"), detail, retry));
  }
}

/**
 * Waits for a view's work, and shows its failure unless the view has been left meanwhile.
 * @param {View} view
 * @param {Promise<void>} work
 */
async function reportFailure(view, work) {
  try {
    await work;
  } catch (error) {
    if (shown?.view === view) showError(error);
  }
}

/** Shows the current address in its view. Each tab of each session gets a view of its own. */
async function showPlace() {
  const { place, session } = state;
  if (!session?.list) return;
  const name = `${place.view} ${session.sid}`;
  if (shown?.name !== name) {
    const view = new VIEWS[place.view](session.sid);
    showInstead(view.element);
    shown = { name, view };
  }
  navigation = reportFailure(shown.view, shown.view.show(place));
  await navigation;
}

/** Waits until no navigation is under way. A new one may start during the wait. */
async function waitForNavigation() {
  let awaited;
  do {
    awaited = navigation;
    await awaited;
  } while (awaited !== navigation);
}

/** Fetches what has changed in the open session, and shows it. */
export async function refreshOpenSession() {
  const { session } = state;
  if (!session) return;
  await refreshSession(session);
  await waitForNavigation();
  if (session !== state.session) return;

  if (session.error) {
    if (codeOf(session.error) === "not_found") session.list = null;
    announce("session");
    showError(session.error);
  } else if (shown) {
    await reportFailure(shown.view, shown.view.refresh());
  } else {
    await showPlace();
  }
}

/**
 * The session to open when the address names none: the newest that a person works in, else the newest of all.
 * @returns {Api.Chat | undefined}
 */
function defaultSession() {
  const newestFirst = [...state.chats.values()].sort((a, b) => (b.updated ?? 0) - (a.updated ?? 0));
  const preferred = newestFirst.find((chat) => !chat.subagent && !chat.archived && chat.question_count !== 0);
  return preferred ?? newestFirst[0];
}

/** Makes the page show what the address names. */
export async function followAddress() {
  if (!currentPlace().sid) {
    const chat = defaultSession();
    if (chat) history.replaceState(null, "", sessionHref(chat.id));
  }
  state.place = currentPlace();
  const { sid } = state.place;
  const isAnotherSession = sid !== state.session?.sid;
  if (isAnotherSession) openSession(sid);
  announce("place");

  if (!sid) {
    showInstead(state.meta && noSessions(state.meta));
  } else if (isAnotherSession) {
    showInstead(el("p", { class: "loading" }, t("reading")));
    await refreshOpenSession();
  } else {
    await showPlace();
  }
}

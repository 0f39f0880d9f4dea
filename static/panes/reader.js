// Decides what the right pane shows for the address, and what it says when there is nothing to show.

import { t } from "i18n";
import { outputBlock } from "render/blocks.js";
import { byId, el, setChildren } from "render/dom.js";
import { button, emptyState } from "render/widgets.js";
import { currentPlace, isFilesPlace, subagentsHref } from "../core/address.js";
import { codeOf, isCutOff, Latest } from "../core/api.js";
import { isMissingParent } from "../core/family.js";
import { announce, openSession, refreshSession, state } from "../core/store.js";
import { closeFind } from "../views/conversation/find.js";
import { ConversationView } from "../views/conversation/view.js";
import { EventsView } from "../views/events/view.js";
import { FileHistoryView } from "../views/files/history.js";
import { FileListView } from "../views/files/list.js";
import { OverviewView } from "../views/overview/view.js";
import { SubagentsView } from "../views/subagents/view.js";
import { WorkflowView } from "../views/workflow/view.js";

/** @import { OpenSession } from "../core/store.js" */

const VIEWS_OF_THE_HOME = { overview: OverviewView, files: FileListView, history: FileHistoryView };
const VIEWS = { chat: ConversationView, workflow: WorkflowView, events: EventsView, subagents: SubagentsView };

/** @type {{ name: string, view: View } | null} */
let shown = null;
/** The view's work on the latest address. A refresh waits for it, as it would otherwise cancel it. */
let navigation = Promise.resolve();
const navigations = new Latest();

/**
 * Ends the current view, and fills the pane with something else.
 * @param {Child} content
 */
function showInstead(content) {
  shown?.view.dispose();
  shown = null;
  closeFind();
  byId("reader").ariaBusy = null;
  setChildren(byId("reader"), content);
}

/** @param {Api.Meta} meta */
function noSessions({ homes, home_exists, command, desktop_home, desktop_command }) {
  const start = command ?? "python server.py";
  const isUnreadable = homes.some((home) => home.state === "unreadable");
  return emptyState(
    "folder",
    t(isUnreadable ? "home.unreadable" : home_exists ? "home.empty" : "home.missing"),
    el(
      "p",
      {},
      t("home.looked"),
      homes.map((home) => [" ", el("code", {}, home.path)]),
    ),
    desktop_home && el("p", {}, t("home.desktop_has")),
    desktop_home && outputBlock(desktop_command ?? `${start} --home ${desktop_home}`, t("home.desktop"), "wrapped"),
    outputBlock(`${start} --home PATH`, t("home.other"), "wrapped"),
    outputBlock(`${start} --demo`, t("home.demo"), "wrapped"),
  );
}

/** @param {string} sid */
function missingSession(sid) {
  const link = isMissingParent(sid) && el("a", { href: subagentsHref(sid) }, t("subagents.see"));
  return emptyState(
    "search",
    t("session.missing"),
    el("p", {}, t("session.missing_detail")),
    el("code", {}, sid),
    link,
  );
}

/** @param {unknown} error */
function showError(error) {
  const code = codeOf(error);
  if (code === "not_found") {
    showInstead(missingSession(state.place.sid ?? ""));
    return;
  }
  const outlook = code === "offline" && [el("br"), t("error.comes_back")];
  const detail = el("p", {}, error instanceof Error && error.message, outlook);
  const retry = button(t("retry"), refreshOpenSession, { class: "button framed" });
  const hadFocus = byId("reader").contains(document.activeElement);
  showInstead(emptyState("warning", t("error"), detail, retry));
  if (hadFocus) retry.focus();
}

/**
 * Waits for a view's work, and shows its failure unless the view has been left meanwhile.
 * @param {View} view
 * @param {Promise<void>} work
 * @param {() => boolean} isStillRight Whether what is on screen still belongs to the address and the marked question.
 */
async function reportFailure(view, work, isStillRight) {
  try {
    await work;
  } catch (error) {
    if (shown?.view !== view) return;
    // With this error the page polls even if following is off, shows its banner, and refreshes once it can.
    if (isCutOff(error) && state.session) state.session.error = error;
    if (!isCutOff(error) || !isStillRight()) showError(error);
  }
}

/**
 * Runs a view's refresh. If the server is away, what is on screen stays, unless the view was moving to another question.
 * @param {View} view
 * @param {() => Promise<void>} refresh
 */
function refreshView(view, refresh) {
  const marked = state.question?.seq;
  return reportFailure(view, refresh(), () => state.question?.seq === marked);
}

/**
 * Whether the address's view has what it needs. Only the table of subagents can do without the session's log.
 * @param {OpenSession} session
 */
function canShow({ list, error }) {
  return list !== null || (state.place.view === "subagents" && error !== null);
}

/** Shows the current address in its view. Each tab of each session gets a view of its own. */
async function showPlace() {
  const { place, session } = state;
  if (!session) return;
  if (!canShow(session)) {
    if (session.error) showError(session.error);
    return;
  }
  const name = `${place.view} ${session.sid}`;
  const reader = byId("reader");
  if (shown?.name === name) {
    reader.ariaBusy = "true"; // the old content stays until the new is there, and fades if that takes long
  } else {
    const view = new VIEWS[place.view](session.sid);
    showInstead(view.element);
    shown = { name, view };
  }

  const isCurrent = navigations.start();
  // The failure of an address that has been left does not matter: the later one reports its own.
  navigation = reportFailure(shown.view, shown.view.show(place), () => !isCurrent());
  await navigation;
  if (isCurrent()) reader.ariaBusy = null;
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

  const failure = session.error ? codeOf(session.error) : null;
  if (failure === "not_found") session.list = null;
  if (failure) announce("session");
  if (isCutOff(session.error) && shown) return; // what is on screen stays; the banner says the rest

  const isOrphansTable = failure === "not_found" && canShow(session);
  if (failure && !isOrphansTable) {
    showError(session.error);
  } else if (shown) {
    const { view } = shown;
    await refreshView(view, () => view.refresh());
  } else {
    await showPlace();
  }
}

/** Lets a view that shows other sessions than the open one catch up with the list of sessions. */
export async function refreshOtherSessions() {
  await waitForNavigation();
  const view = shown?.view;
  if (view) await refreshView(view, async () => view.refreshOthers?.());
}

/** @param {Place} place A place with no session. */
function viewOfTheHome(place) {
  if (!isFilesPlace(place)) return "overview";
  return place.params.has("path") ? "history" : "files";
}

/** With no session in the address, shows the overview or files, or says that the home has no sessions. */
async function showHome() {
  if (state.chats.size === 0) {
    showInstead(state.meta && noSessions(state.meta));
    return;
  }
  const name = viewOfTheHome(state.place);
  if (shown?.name !== name) {
    const view = new VIEWS_OF_THE_HOME[name]();
    showInstead(view.element);
    shown = { name, view };
  }
  await shown.view.show(state.place);
}

/** Redraws the home view when the first sessions come after the page has loaded, or the last ones go. */
export function showHomeOnceListed() {
  const place = currentPlace();
  const isShown = shown?.name === viewOfTheHome(place) && state.chats.size > 0;
  if (!place.sid && state.meta && !isShown) followAddress();
}

/** Makes the page show what the address names. */
export async function followAddress() {
  state.place = currentPlace();
  const { sid } = state.place;
  const isAnotherSession = sid !== state.session?.sid;
  if (isAnotherSession) openSession(sid);
  announce("place");

  if (!sid) {
    await showHome();
  } else if (isAnotherSession) {
    showInstead(el("p", { class: "loading" }, t("reading")));
    await refreshOpenSession();
  } else {
    await showPlace();
  }
}

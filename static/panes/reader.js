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
/** A refresh waits for this, or it would cancel the reader's own move. */
let arrival = Promise.resolve();

/** @param {Child} content */
function showInstead(content) {
  shown?.view.dispose?.();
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
    showInstead(
      emptyState(
        "search",
        t("session.missing"),
        el("p", {}, t("session.missing_detail")),
        el("code", {}, state.place.sid),
      ),
    );
  } else {
    const again = button(t("retry"), refreshOpenSession, { class: "button framed" });
    showInstead(emptyState("warning", t("error"), el("p", {}, error instanceof Error && error.message), again));
  }
}

async function showPlace() {
  const { place, session } = state;
  if (!session?.list) return;
  const name = `${place.view} ${session.sid}`;
  if (shown?.name !== name) {
    const view = new VIEWS[place.view](session.sid);
    showInstead(view.element);
    shown = { name, view };
  }
  const { view } = shown;
  arrival = view.show(place).catch((error) => {
    if (shown?.view === view) showError(error);
  });
  await arrival;
}

export async function refreshOpenSession() {
  const { session } = state;
  if (!session) return;
  await refreshSession(session);
  for (let awaited = null; awaited !== arrival; ) {
    awaited = arrival;
    await awaited;
  }
  if (session !== state.session) return;
  const view = shown?.view;
  if (session.error) {
    if (codeOf(session.error) === "not_found") session.list = null;
    announce("session");
    showError(session.error);
  } else if (view) await view.refresh().catch((error) => shown?.view === view && showError(error));
  else await showPlace();
}

/** With no address, the newest session that a person started. */
function chooseFirst() {
  /** @param {Api.Chat} chat */
  const rank = (chat) => (chat.subagent || chat.archived || chat.question_count === 0 ? 0 : 1e15) + (chat.updated ?? 0);
  const [newest] = [...state.chats.values()].sort((a, b) => rank(b) - rank(a));
  if (newest) history.replaceState(null, "", sessionHref(newest.id));
}

export async function followAddress() {
  if (!currentPlace().sid) chooseFirst();
  state.place = currentPlace();
  const { sid } = state.place;
  const elsewhere = sid !== state.session?.sid;
  if (elsewhere) openSession(sid);
  announce("place");
  if (!sid) showInstead(state.meta && noSessions(state.meta));
  else if (!elsewhere) await showPlace();
  else {
    showInstead(el("p", { class: "loading" }, t("reading")));
    await refreshOpenSession();
  }
}

// What the page knows: the list of sessions, and the open session's questions.

import { currentPlace, sessionHref } from "./address.js";
import { api, pathWith } from "./api.js";

/**
 * @typedef {object} OpenSession
 * @property {string} sid
 * @property {Api.QuestionList | null} list Null while the log is being read.
 * @property {unknown} error
 * @property {number | null} progress
 */

export const state = {
  /** @type {Api.Meta | null} */
  meta: null,
  /** @type {Map<string, Api.Chat>} */
  chats: new Map(),
  /** @type {Api.Workspace[]} */
  workspaces: [],
  chatsRevision: "",
  place: currentPlace(),
  /** @type {OpenSession | null} */
  session: null,
  /** @type {Api.QuestionRow | null} The one that is shown, or that belongs to the turn that is shown. */
  question: null,
};

/** @typedef {"chats" | "session" | "place" | "question"} Topic */

const topics = new EventTarget();

/**
 * @param {Topic[]} names
 * @param {() => void} listener
 */
export function on(names, listener) {
  for (const name of names) topics.addEventListener(name, listener);
}

/** @param {Topic} name */
export const announce = (name) => topics.dispatchEvent(new Event(name));

export async function refreshChats() {
  const listing = await api("GET /api/chats", { since: state.chatsRevision });
  if (!listing.partial) state.chats.clear();
  for (const sid of listing.removed) state.chats.delete(sid);
  for (const chat of listing.chats) state.chats.set(chat.id, chat);
  Object.assign(state, { workspaces: listing.workspaces, chatsRevision: listing.revision });
  announce("chats");
}

/** @param {string | null} sid */
export function openSession(sid) {
  state.session = sid === null ? null : { sid, list: null, error: null, progress: null };
  setQuestion(null);
  announce("session");
}

/** @param {OpenSession} session Only the questions that have changed are fetched. */
export async function refreshSession(session) {
  try {
    const known = session.list;
    const list = await api("GET /api/chats/{sid}/questions", { sid: session.sid, since: known?.revision });
    if (list.partial && known) {
      const questions = [...known.questions];
      for (const question of list.questions) questions[question.number - 1] = question;
      list.questions = questions;
    }
    Object.assign(session, { list, error: null });
    if (JSON.stringify(list.chat) !== JSON.stringify(state.chats.get(list.chat.id))) {
      state.chats.set(list.chat.id, list.chat);
      announce("chats");
    }
  } catch (error) {
    session.error = error;
  }
  if (session === state.session) announce("session");
}

/** @param {string} href Corrects the address, without going anywhere. */
export function replaceAddress(href) {
  if (location.hash !== state.place.hash) return; // the reader has moved on, and the page is about to hear of it
  history.replaceState(history.state, "", href);
  state.place = currentPlace();
}

/** @param {Api.QuestionRow | null} question */
export function setQuestion(question) {
  state.question = question;
  announce("question");
}

/**
 * @param {string} sid
 * @returns {RenderContext}
 */
export const renderContext = (sid) => ({
  attachmentUrl: (id) => pathWith(["attachment"], { id, sid }),
  fileUrl: (path) => pathWith(["file"], { path, sid }),
  sessionHref: (other) => (state.chats.has(other) ? sessionHref(other) : null),
});

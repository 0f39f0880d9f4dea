// What the page knows: the list of sessions, and the open session's questions.

import { currentPlace, filesHref, putPlaceInAddress, sessionHref } from "./address.js";
import { api, apiImage, pathWith } from "./api.js";

/**
 * @typedef {object} OpenSession
 * @property {string} sid
 * @property {Api.QuestionList | null} list Null while the log is being read.
 * @property {unknown} error
 * @property {number | null} progress The share of the log that has been read.
 */

export const state = {
  /** @type {Api.Meta | null} */
  meta: null,
  /** @type {Map<string, Api.Chat>} */
  chats: new Map(),
  /** @type {Api.Workspace[]} */
  workspaces: [],
  /** @type {string[]} The sessions that lie only in DSH's SQLite store. */
  notRead: [],
  chatsRevision: "",
  place: currentPlace(),
  /** @type {OpenSession | null} */
  session: null,
  /** @type {Api.QuestionRow | null} The question that is shown, or that belongs to the turn that is shown. */
  question: null,
};

/** @typedef {"chats" | "session" | "place" | "question" | "written"} Topic */

const topics = new EventTarget();

/**
 * @param {Topic[]} names
 * @param {() => void} listener
 * @param {AbortSignal} [signal] Ends the listening.
 */
export function on(names, listener, signal) {
  for (const name of names) topics.addEventListener(name, listener, { signal });
}

/** @param {Topic} name */
export const announce = (name) => topics.dispatchEvent(new Event(name));

/** @param {OpenSession | null} session */
export const isOpening = (session) => session !== null && !session.list && !session.error;

/** The open session's questions; none while its log is being read. */
export const openQuestions = () => state.session?.list?.questions ?? [];

/**
 * The epoch of the open session's log: the part of its revision before the first ".", which names one reading of it.
 * When a log is replaced it is read anew, and nothing that was fetched under the old epoch holds any longer.
 */
export function openLogEpoch() {
  const revision = state.session?.list?.revision ?? "";
  return revision.split(".")[0];
}

/** Brings the list of sessions up to date. Only those that have changed are fetched. */
export async function refreshChats() {
  const listing = await api("GET /api/chats", { since: state.chatsRevision });
  if (!listing.partial) state.chats.clear();
  for (const sid of listing.removed) state.chats.delete(sid);
  for (const chat of listing.chats) state.chats.set(chat.id, chat);
  state.workspaces = listing.workspaces;
  state.notRead = listing.not_read;
  state.chatsRevision = listing.revision;
  announce("chats");
}

/** @param {string | null} sid */
export function openSession(sid) {
  state.session = sid === null ? null : { sid, list: null, error: null, progress: null };
  setQuestion(null);
  announce("session");
}

/**
 * @param {Api.QuestionRow[]} known
 * @param {Api.QuestionRow[]} changed
 */
function mergeQuestions(known, changed) {
  const questions = [...known];
  for (const question of changed) questions[question.number - 1] = question;
  return questions;
}

/**
 * Puts a session's own row into the list, whose row is often older.
 * @param {Api.Chat} chat
 */
function updateChat(chat) {
  if (JSON.stringify(chat) === JSON.stringify(state.chats.get(chat.id))) return;
  state.chats.set(chat.id, chat);
  announce("chats");
}

/**
 * Brings a session's questions up to date, or sets its `error`. Only those that have changed are fetched.
 * @param {OpenSession} session
 */
export async function refreshSession(session) {
  try {
    const known = session.list;
    const list = await api("GET /api/chats/{sid}/questions", { sid: session.sid, since: known?.revision });
    if (list.partial && known) list.questions = mergeQuestions(known.questions, list.questions);
    session.list = list;
    session.error = null;
    updateChat(list.chat);
  } catch (error) {
    session.error = error;
  }
  if (session === state.session) announce("session");
}

/**
 * Corrects the address, without going anywhere.
 * @param {string} href
 */
export function replaceAddress(href) {
  if (currentPlace().hash !== state.place.hash) return; // the user has moved on, and `hashchange` is still to come
  putPlaceInAddress(href);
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
  attachmentUrl: (id) => apiImage(pathWith(["attachment"], { id, sid })),
  fileUrl: (path) => apiImage(pathWith(["file"], { path, sid })),
  sessionHref: (other) => (state.chats.has(other) ? sessionHref(other) : null),
  historyHref: (path) => filesHref({ path, sid }),
});

// Where the reader was in the latest entries of the browser's history, for Back, Forward and Reload.
// It is kept in the tab's session storage, which a reload leaves alone.

/**
 * @typedef {object} Visit
 * @property {string} sid
 * @property {Key} seq The chosen question.
 * @property {boolean} inOrder
 * @property {boolean} byLink Whether a link to an item, and not the switch, had put the session in order.
 * @property {any} bookmark The place, as the mode that showed it describes it.
 */

const KEY = "dsh-chat-viewer visits";
const MAX_VISITS = 50;

/** @returns {Map<number, Visit>} The visits by the history entry's id, oldest first. */
function load() {
  try {
    return new Map(JSON.parse(sessionStorage.getItem(KEY) ?? "[]"));
  } catch {
    return new Map();
  }
}

const visits = load();

/** @param {number} entryId */
export const visitOf = (entryId) => visits.get(entryId);

/**
 * @param {number} entryId
 * @param {Visit} visit
 */
export function saveVisit(entryId, visit) {
  visits.delete(entryId);
  visits.set(entryId, visit);
  if (visits.size > MAX_VISITS) {
    const [oldest] = visits.keys();
    visits.delete(oldest);
  }
  try {
    sessionStorage.setItem(KEY, JSON.stringify([...visits]));
  } catch {
    // With storage switched off or full, Back still works, but a reload starts at the question's top.
  }
}

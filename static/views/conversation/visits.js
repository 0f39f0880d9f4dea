// What the latest entries of the browser's history showed, so that Back and Forward find an answer as it was left.

/** @typedef {{ shown: import("./shown-answer.js").ShownAnswer, scrollTop: number }} Visit */

const MAX_VISITS = 12;

/** @type {Map<number, Visit>} By the history entry's id, oldest first. */
const visits = new Map();

/** @param {number} entryId */
export const visitOf = (entryId) => visits.get(entryId);

/**
 * @param {number} entryId
 * @param {Visit} visit
 */
export function saveVisit(entryId, visit) {
  visits.set(entryId, visit);
  if (visits.size > MAX_VISITS) {
    const [oldest] = visits.keys();
    visits.delete(oldest);
  }
}

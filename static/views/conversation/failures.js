// Finds the next failure in a session: a call that failed, or a turn that did.

import { api } from "../../core/api.js";

/** The position of a turn's end, which comes after all of its calls. */
export const TURN_END = Infinity;

/** @param {Api.QuestionRow} question */
const endedBadly = ({ end, running }) => !running && (end === "error" || end === "blocked");

/** @param {Api.QuestionRow} question */
export const hasFailure = (question) => question.failure_count > 0 || endedBadly(question);

/**
 * Where a question's failures are, in order: the numbers of calls, and TURN_END.
 * @param {string} sid
 * @param {Api.QuestionRow} question
 */
async function failuresOf(sid, question) {
  const ends = endedBadly(question) ? [TURN_END] : [];
  if (question.failure_count === 0) return ends;
  const { items } = await api("GET /api/turn/{sid}/{seq}/items", { sid, seq: question.seq });
  const calls = items.filter((item) => item.kind === "call");
  return [...calls.filter((call) => call.failed).map((call) => call.call + 1), ...ends];
}

/**
 * The nearest failure in a direction, and the parameters of its address.
 * @param {string} sid
 * @param {Api.QuestionRow[]} questions
 * @param {{ number: number, position: number }} from A question's number, and a position among its calls.
 * @param {1 | -1} direction
 */
export async function nearestFailure(sid, questions, from, direction) {
  for (let index = from.number - 1; questions[index]; index += direction) {
    const question = questions[index];
    if (!hasFailure(question)) continue;
    /** @param {number} position */
    const isAhead = (position) => (direction > 0 ? position > from.position : position < from.position);
    const all = await failuresOf(sid, question);
    const ahead = question.number === from.number ? all.filter(isAhead) : all;
    const nearest = ahead.at(direction > 0 ? 0 : -1);
    if (nearest === TURN_END) return { question, params: { at: "end" } };
    if (nearest !== undefined) return { question, params: { call: nearest } };
  }
  return null;
}

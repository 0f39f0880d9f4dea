// Finding a question in the open session's list, and naming it in the address.

import { questionHref } from "../../core/address.js";
import { openLogEpoch, replaceAddress } from "../../core/store.js";
import { familyRevision } from "./surroundings.js";

/**
 * The question that an address names. The message's id wins over the seq, since migration renumbers seqs.
 * @param {Api.QuestionRow[]} questions
 * @param {string} seq
 * @param {string | null} messageId
 */
export function findQuestion(questions, seq, messageId) {
  const withSeq = questions.find((question) => String(question.seq) === seq);
  if (!messageId || withSeq?.message_id === messageId) return withSeq;
  const withId = questions.find((question) => question.message_id === messageId);
  return withId ?? withSeq;
}

/**
 * The question to show when the address names none: where a running session is at work, else its own first one.
 * @param {Api.QuestionRow[]} questions
 * @param {boolean} wantsLatest
 */
export function defaultQuestion(questions, wantsLatest) {
  const last = questions.at(-1);
  if (last?.running || wantsLatest) return last;
  return questions.find((question) => !question.inherited) ?? last;
}

/**
 * A revision for a question's answer. Whenever the answer changes, so does the question's row or the log's epoch.
 * @param {Api.QuestionRow} question
 */
export const answerRevision = (question) => JSON.stringify([openLogEpoch(), question]);

/**
 * A revision for an answer's calls. A subagent's card draws on the child's log too, once that is listed.
 * @param {string} sid
 * @param {Api.Answer} answer
 */
export const callsRevision = (sid, answer) => `${answer.calls_revision} ${familyRevision(sid)}`;

/**
 * Makes the address name a question, without going anywhere.
 * @param {string} sid
 * @param {Api.QuestionRow} question
 * @param {import("../../core/api.js").Params} [params]
 */
export function correctAddress(sid, question, params) {
  replaceAddress(questionHref(sid, question, { ...params, m: question.message_id }));
}

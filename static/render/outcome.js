// How a turn ended, and the requests that failed on the way.

import { t, term } from "i18n";
import { outputBlock } from "render/blocks.js";
import { el, fold } from "render/dom.js";
import { clockTime, duration } from "render/format.js";
import { waitingBox } from "render/waiting.js";
import { badge, callout, facts } from "render/widgets.js";

/** @param {Api.Failure | null} failure */
export function failureText(failure) {
  const codes = [failure?.code, failure?.status && `HTTP ${failure.status}`].filter(Boolean).join(", ");
  return [failure?.message ?? t("failure.unrecorded"), codes && [" ", el("code", { class: "codes" }, codes)]];
}

/**
 * The badges that set a question apart from an ordinary, well-ended one.
 * @param {Api.QuestionRow | Api.Answer} question
 */
export function questionBadges(question) {
  const { kind, running, end, withdrawn, inherited } = question;
  const waiting = "waiting" in question ? question.waiting : !!question.waiting_for;
  const badlyEnded = !running && end !== null && end !== "completed";
  const { trigger } = question;
  const isRetry = (typeof trigger === "string" ? trigger : trigger?.kind) === "retry";
  return [
    kind !== "user" && badge(term("kind", isRetry ? "retry" : kind)),
    inherited && badge(t("question.inherited")),
    question.unverified && badge(t("question.unverified"), "warn"),
    question.prompt_damage && badge(term("prompt", question.prompt_damage), "warn"),
    withdrawn && badge(t("question.withdrawn"), "warn"),
    waiting && badge(t("waiting"), "warn"),
    running && !waiting && badge(t("running"), "live"),
    badlyEnded && badge(term("end", end), end === "error" || end === "blocked" ? "bad" : "warn"),
  ];
}

/** @param {Api.Attempt} attempt */
function attemptDetail({ time, failure, retry, delay_ms, text }) {
  const next = retry ? t("attempt.retried", { n: retry, delay: duration(delay_ms) }) : t("attempt.final");
  return [
    el("div", {}, failureText(failure)),
    facts([clockTime(time), next]),
    text && outputBlock(text, t("attempt.text"), "wrapped"),
  ];
}

/**
 * A failed request, folded to a line.
 * @param {Api.Attempt} attempt
 */
export function attemptLine(attempt) {
  const line = [
    el("span", { class: "fold-label" }, t("attempt")),
    el("span", { class: "line preview" }, attempt.failure?.message ?? t("failure.unrecorded")),
  ];
  return fold({ class: "aside one-line attempt" }, line, () => el("div", {}, attemptDetail(attempt)));
}

/** @param {Api.Attempt[]} attempts */
export const attemptList = (attempts) =>
  el(
    "ol",
    { class: "attempts" },
    attempts.map((attempt) => el("li", {}, attemptDetail(attempt))),
  );

/**
 * The data that an answer's ending shows. It is built again when this changes.
 * @param {Api.Answer} answer
 */
export function endingShows({ running, waiting_for, end, end_cause, error, unfinished, answer }) {
  return [running, waiting_for, end, end_cause, error, unfinished, !answer];
}

/**
 * @param {Api.Answer} answer
 * @param {RenderContext} context
 */
export function ending(
  { end, end_cause, error, running, answer, unfinished, waiting_for, waiting_arguments },
  context,
) {
  if (waiting_for) return waitingBox(waiting_for, waiting_arguments, context);
  if (running) return el("p", { class: "working" }, badge(t(unfinished ? "answer.writing" : "answer.working"), "live"));
  const cutShort = unfinished && el("p", {}, t("answer.unfinished"));
  if (end === null || end === "completed") {
    const remark = end === null ? t("answer.taken_over") : !answer && t("answer.none");
    return [cutShort && callout("warn", cutShort), remark && el("p", { class: "remark" }, remark)];
  }
  const cause = end_cause && el("p", {}, term("cause", end_cause));
  const tone = end === "error" || end === "blocked" ? "bad" : "warn";
  return callout(tone, el("strong", {}, term("ended", end)), cause, error && el("p", {}, failureText(error)), cutShort);
}

/**
 * @param {Api.Answer} answer
 * @param {RenderContext} context
 */
export function outcome(answer, context) {
  const { attempts } = answer;
  const worthListing = attempts.some((attempt) => attempt.retry || attempt.text || !answer.error);
  const summary = t("attempts", { n: attempts.length });
  return el(
    "div",
    { class: "outcome" },
    ending(answer, context),
    worthListing && fold({ class: "aside", open: answer.end === "error" }, summary, () => attemptList(attempts)),
  );
}

// What made a turn slow or expensive: a sentence for each finding, its cost, and links to the steps.

import { t } from "i18n";
import { el } from "render/dom.js";
import { compact, duration } from "render/format.js";
import { costFact } from "render/money.js";
import { button, facts } from "render/widgets.js";
import { workflowHref } from "../../core/address.js";

const FIRST_LINES = 3;

/** @param {Api.Evidence} miss */
export function causesOf({ causes, duration: pause }) {
  if (causes.length === 0) return t("miss.unknown");
  return causes.map((cause) => t(`miss.${cause}`, { time: duration(pause) })).join(t("run.comma"));
}

/** @param {Api.Evidence} evidence */
const callOf = ({ tool, summary }) => el("span", { class: "line mono", title: summary }, `${tool ?? "?"} ${summary}`);

/**
 * @typedef {object} Wording
 * @property {(finding: Api.TurnFinding) => Child} sentence
 * @property {(evidence: Api.Evidence) => Child} [detail] Without it, the steps are listed on one line.
 */

/** @type {Record<Api.TurnFinding["kind"], Wording>} */
const WORDINGS = {
  cache_misses: {
    sentence: ({ count, tokens }) => t("finding.cache_misses", { n: count, count: compact(tokens) }),
    detail: (miss) => facts([t("count.tok", { count: compact(miss.tokens) }), causesOf(miss)]),
  },
  large_results: {
    sentence: ({ count, tokens }) => t("finding.large_results", { n: count, count: compact(tokens) }),
    detail: (result) => [
      callOf(result),
      facts([t("finding.carried", { count: compact(result.tokens), n: result.later_calls ?? 0 })]),
    ],
  },
  repeated_failure: {
    sentence: ({ count, evidence }) => [t("finding.repeated_failure", { n: count }), callOf(evidence[0])],
  },
  retries: {
    sentence: (finding) => t("finding.retries", { n: finding.count, time: duration(finding.duration) }),
  },
  person: {
    sentence: (finding) => t("finding.person", { time: duration(finding.duration) }),
  },
};

/**
 * The first few lines, and a button for the others.
 * @param {HTMLElement[]} lines
 * @param {number} limit
 */
function firstOf(lines, limit) {
  if (lines.length <= limit + 1) return lines;
  const others = lines.slice(limit);
  const showOthers = () => {
    more.replaceWith(...others);
    others[0].querySelector("a")?.focus();
  };
  const more = el("li", {}, button(t("finding.more", { n: others.length }), showOthers, { class: "more" }));
  return [...lines.slice(0, limit), more];
}

/**
 * @param {string} sid
 * @param {Api.TurnRow} turn
 * @param {Api.TurnFinding} finding
 */
function findingRow(sid, turn, finding) {
  const { sentence, detail } = WORDINGS[finding.kind];
  const lines = finding.evidence.map((evidence) => {
    const href = workflowHref(sid, turn.seq, { step: evidence.seq });
    return el("li", {}, el("a", { href }, t("step", { n: evidence.step ?? "?" })), detail?.(evidence));
  });
  const cost = costFact(finding);
  return el(
    "li",
    { "data-kind": finding.kind },
    el("p", { class: "sentence" }, sentence(finding)),
    el("span", { class: "finding-cost" }, cost && [t(`finding.cost_of_${finding.kind}`), " ", cost]),
    el(
      "ul",
      { class: detail ? "evidence" : "evidence inline" },
      firstOf(lines, detail ? FIRST_LINES : 2 * FIRST_LINES),
    ),
  );
}

/**
 * @param {string} sid
 * @param {Api.TurnRow} turn
 */
export const findingList = (sid, turn) =>
  el(
    "ul",
    { class: "turn-findings", "aria-label": t("finding.list") },
    turn.findings.map((finding) => findingRow(sid, turn, finding)),
  );

// Lists of what a diagnosis found.

import { t, term } from "i18n";
import { el } from "render/dom.js";
import { detailsFold, problemTitle } from "render/notices.js";
import { badge } from "render/widgets.js";

/** @type {Api.Finding["kind"][]} The findings for which no salvaged copy of the session would help. */
const BEYOND_SALVAGE = [
  "newer_version",
  "blocked_by_neighbour",
  "unreadable",
  "no_header",
  "empty_log",
  "utf16",
  "cr_line_ends",
  "pretty_printed",
  "curly_quotes",
];

/** @param {Api.Finding} finding */
export function needsSalvage({ kind, effect, repairable, blocked, for_upgrade }) {
  return !(repairable || blocked || for_upgrade || effect === "unknown" || BEYOND_SALVAGE.includes(kind));
}

/** @param {Api.Finding} finding */
function advice({ kind, repairable, blocked, for_upgrade }) {
  if (blocked) return t("health.blocked");
  if (for_upgrade) return t("health.for_upgrade");
  if (repairable) return t(kind === "unknown_event" ? "health.ignorable" : "health.safe");
  return BEYOND_SALVAGE.includes(kind) ? term("advice", kind) : t("health.report_only");
}

/** @param {Api.Finding} finding */
function verdict(finding) {
  const { kind, effect, repairable, only_newer } = finding;
  if (kind === "newer_version") return advice(finding);
  if (effect === "unknown") return term("effect", effect);
  const whatDshDoes = term("effect", only_newer && effect === "refuses" ? "newer_refuses" : effect);
  return [repairable && [badge(t("health.repairable"), "good"), " "], whatDshDoes, " ", advice(finding)];
}

/**
 * @param {Api.Finding} finding
 * @param {Child} words
 */
function findingItem(finding, words) {
  const details = detailsFold(finding, finding.details);
  return el("li", { class: "finding" }, problemTitle(finding), words && el("p", {}, words), details);
}

/**
 * Findings that stand, each with its effect on DSH and what can be done.
 * @param {Api.Finding[]} findings
 * @param {Api.Finding[]} [notes]
 */
export function findingList(findings, notes = []) {
  const noteWords = (/** @type {Api.Finding} */ note) => [
    term("note", note.kind),
    note.for_upgrade && [" ", advice(note)],
  ];
  const items = [
    ...findings.map((finding) => findingItem(finding, verdict(finding))),
    ...notes.map((note) => findingItem(note, noteWords(note))),
  ];
  return items.length > 0 && el("ul", { class: "findings" }, items);
}

/** @param {Api.Finding[]} findings */
export function repairedList(findings) {
  const items = findings.map((finding) =>
    findingItem(finding, badge(t("repair.places", { n: finding.count }), "good")),
  );
  return el("ul", { class: "findings" }, items);
}

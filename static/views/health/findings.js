// Lists of what a diagnosis found.

import { t, term } from "i18n";
import { el } from "render/dom.js";
import { placeFacts } from "render/notices.js";
import { badge, facts } from "render/widgets.js";

/** @param {Api.Finding} finding */
function advice({ kind, repairable, blocked }) {
  if (blocked) return t("health.blocked");
  if (kind === "unknown_event") return t(repairable ? "health.ignorable" : "health.not_ignorable");
  return t(repairable ? "health.safe" : "health.report_only");
}

/**
 * @param {Api.Finding} finding
 * @param {Child} verdict
 */
function findingItem(finding, verdict) {
  const details = finding.details.map((detail) => el("code", {}, detail));
  return el(
    "li",
    { class: "finding" },
    el("strong", {}, term("problem", finding.kind)),
    facts([...placeFacts(finding), ...details]),
    el("p", {}, verdict),
  );
}

/**
 * Findings that stand, each with its effect on DSH and what can be done.
 * @param {Api.Finding[]} findings
 */
export function findingList(findings) {
  const items = findings.map((finding) => {
    const label = finding.repairable ? badge(t("health.repairable"), "good") : badge(t("health.unrepairable"), "bad");
    return findingItem(finding, [label, " ", term("effect", finding.effect), " ", advice(finding)]);
  });
  return el("ul", { class: "findings" }, items);
}

/** @param {Api.Finding[]} findings */
export function repairedList(findings) {
  const items = findings.map((finding) =>
    findingItem(finding, badge(t("repair.places", { n: finding.count }), "good")),
  );
  return el("ul", { class: "findings" }, items);
}

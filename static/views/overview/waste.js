// The overview's largest causes of waste, each with the turns that it comes from.

import { t } from "i18n";
import { el, fold } from "render/dom.js";
import { compact } from "render/format.js";
import { costFigure } from "render/money.js";
import { workflowHref } from "../../core/address.js";
import { titleOf } from "./tables.js";

/**
 * @param {Child} name
 * @param {Api.WasteTotal} figures
 */
const cells = (name, figures) => [
  el("span", { class: "line" }, name),
  el("span", { class: "muted" }, t("count.tok", { count: compact(figures.tokens) })),
  costFigure(figures),
];

/** @param {Api.WasteCause} cause */
function turnRows({ turns, others }) {
  const rows = turns.map((each) => {
    const name = `${titleOf(each.sid)} · ${t("turn", { n: each.turn ?? "?" })}`;
    return el("a", { class: "waste-row", href: workflowHref(each.sid, each.seq, { at: "turn" }) }, cells(name, each));
  });
  const rest = others && cells(t("waste.other_turns", { n: others.turn_count }), others);
  return [rows, rest && el("div", { class: "waste-row muted" }, rest)];
}

/** @param {Api.WasteCause[]} causes */
export function wasteList(causes) {
  const lines = causes.map((cause) => {
    const name = t(`waste.${cause.kind}`, { n: cause.turn_count });
    return fold({ "data-kind": cause.kind }, cells(name, cause), () => turnRows(cause));
  });
  return el("section", { class: "waste" }, el("h3", {}, t("overview.waste")), lines);
}

// The dialog behind a cost's ≈, + or dash: which models are meant, and how to give them your own rates.

import { t } from "i18n";
import { block } from "render/blocks.js";
import { el, setChildren } from "render/dom.js";
import { dayText } from "render/format.js";
import { modelOf, onPriceQuestion } from "render/money.js";
import { callout, showDialog } from "render/widgets.js";
import { api } from "../core/api.js";

/** An address has room for no more. */
const MAX_ENTRIES = 30;

/**
 * @param {string} label
 * @param {string} text
 */
const copyable = (label, text) => block({ label, text, kind: "wrapped" }, el("pre", {}, el("code", {}, text)));

/**
 * @param {readonly Api.PriceNote[]} notes
 * @param {Api.PriceHelp} help
 */
function reasons(notes, { catalogue_as_of, cny_per_usd }) {
  const rows = [...Map.groupBy(notes, modelOf)].map(([name, ofModel]) => {
    const sentences = ofModel.map(({ reason }) => t(`price.${reason}`, { ratio: cny_per_usd }));
    return el("div", {}, el("dt", { class: "mono" }, name), el("dd", {}, sentences.join(" ")));
  });
  return [
    el("dl", { class: "price-reasons" }, rows),
    el("p", { class: "muted" }, t("price.catalogue", { day: dayText(catalogue_as_of) })),
  ];
}

/** @param {Api.PriceHelp} help */
const correction = ({ path, exists, entries }) => [
  el("p", {}, t(exists ? "price.add_to_file" : "price.make_file")),
  copyable(t("price.file"), path),
  copyable(t("price.entries"), entries),
];

/** @param {readonly Api.PriceNote[]} notes */
async function showPrices(notes) {
  const body = el("div", { class: "stack" }, el("p", { class: "loading" }, t("loading")));
  showDialog(t("price.title"), body);
  const named = notes.filter(({ provider, model }) => provider !== null && model !== null);
  const models = JSON.stringify(named.slice(0, MAX_ENTRIES).map(({ provider, model }) => [provider, model]));
  try {
    const help = await api("GET /api/prices", { models });
    setChildren(body, reasons(notes, help), help.entries && correction(help));
  } catch (error) {
    setChildren(body, callout("bad", /** @type {Error} */ (error).message));
  }
}

export const mountPrices = () => onPriceQuestion(showPrices);

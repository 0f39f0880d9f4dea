// Costs, in the currency that the page has asked the server for. An exported file has none, and shows no costs.

import { locale, t } from "i18n";
import { el } from "render/dom.js";
import { exact, UNKNOWN } from "render/format.js";

/** @typedef {{ cost: number | null, unpriced_tokens: number }} Priced */
/** @typedef {Api.Overview["currency"]} Currency */

/** A smaller amount is shown with four decimals, since cents would say nothing. */
const SMALL_AMOUNT = 0.01;
const LEAST_SHOWN = 0.0001;

/** @type {{ small: Intl.NumberFormat, usual: Intl.NumberFormat } | null} */
let formats = null;

/** @param {Currency} currency */
export function setCurrency(currency) {
  /** @type {Intl.NumberFormatOptions} */
  const options = { style: "currency", currency, currencyDisplay: "narrowSymbol" };
  formats = {
    small: new Intl.NumberFormat(locale(), { ...options, minimumFractionDigits: 4 }),
    usual: new Intl.NumberFormat(locale(), options),
  };
}

/** @param {number | null} amount */
export function money(amount) {
  if (amount === null || !formats) return UNKNOWN;
  if (amount <= 0 || amount >= SMALL_AMOUNT) return formats.usual.format(amount);
  return amount < LEAST_SHOWN ? `<${formats.small.format(LEAST_SHOWN)}` : formats.small.format(amount);
}

/**
 * A cost as text. A plus sign says that some tokens have no price.
 * @param {Priced} priced
 */
export function costText({ cost, unpriced_tokens }) {
  return cost !== null && unpriced_tokens > 0 ? `${money(cost)}+` : money(cost);
}

/** @param {Priced} priced */
export function costFigure(priced) {
  const { unpriced_tokens } = priced;
  const title = unpriced_tokens > 0 && t("cost.unpriced", { count: exact(unpriced_tokens) });
  return el("span", { class: "cost", title }, costText(priced));
}

/**
 * A cost for a line of facts, or nothing if no token has a price.
 * @param {Priced} priced
 */
export const costFact = (priced) => formats !== null && priced.cost != null && costFigure(priced);

// Costs, in the currency that the page has asked the server for. An exported file has none, and shows no costs.

import { locale, t } from "i18n";
import { el } from "render/dom.js";
import { exact, sum, UNKNOWN } from "render/format.js";

/** @typedef {Pick<Api.Spent, "cost" | "unpriced_tokens" | "estimated_tokens" | "price_notes">} Priced */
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
 * The sum of some costs.
 * @param {(Priced | null)[]} parts
 * @returns {Priced}
 */
export function costSum(parts) {
  const known = parts.filter((part) => part !== null);
  const notes = new Map(known.flatMap((part) => part.price_notes).map((note) => [JSON.stringify(note), note]));
  return {
    cost: sum(known.map((part) => part.cost)),
    unpriced_tokens: sum(known.map((part) => part.unpriced_tokens)) ?? 0,
    estimated_tokens: sum(known.map((part) => part.estimated_tokens)) ?? 0,
    price_notes: [...notes.values()],
  };
}

/**
 * A cost in three parts: ≈ if it rests on an estimate, the amount, and + or a dash if some tokens have no price.
 * @param {Priced} priced
 */
function costParts({ cost, unpriced_tokens, estimated_tokens }) {
  if (cost === null) return unpriced_tokens > 0 ? ["", "", UNKNOWN] : ["", UNKNOWN, ""];
  return [estimated_tokens > 0 ? "≈" : "", money(cost), unpriced_tokens > 0 ? "+" : ""];
}

/** @param {Priced} priced */
export const costText = (priced) => costParts(priced).join("");

/** @param {Api.PriceNote} note */
export const modelOf = ({ provider, model }) => `${provider ?? "?"} / ${model ?? "?"}`;

/** @param {Priced} priced */
export function costCaveats({ unpriced_tokens, estimated_tokens, price_notes }) {
  return [
    estimated_tokens > 0 && t("cost.estimated", { count: exact(estimated_tokens) }),
    unpriced_tokens > 0 && t("cost.unpriced", { count: exact(unpriced_tokens) }),
    ...price_notes.map((note) => `${modelOf(note)}: ${t(`price.${note.reason}_short`)}`),
  ].filter((line) => line !== false);
}

/** @type {(notes: readonly Api.PriceNote[]) => unknown} */
let explain = () => {};

/** @param {typeof explain} handler Called when someone asks why a cost is not exact. */
export function onPriceQuestion(handler) {
  explain = handler;
}

/** @param {Priced} priced */
export const explainCost = (priced) => explain(priced.price_notes);

/** @param {Priced} priced */
export function costFigure(priced) {
  const [before, amount, after] = costParts(priced);
  /** @param {MouseEvent} event */
  const onclick = (event) => {
    event.preventDefault(); // most costs stand within a link
    event.stopPropagation();
    explainCost(priced);
  };
  /** @param {string} sign */
  const mark = (sign) => sign && el("button", { type: "button", class: "cost-mark", tabindex: -1, onclick }, sign);
  const title = costCaveats(priced).join("\n");
  return el("span", { class: "cost", title: title || null }, mark(before), amount, mark(after));
}

/**
 * A cost for a line of facts, or nothing if no token has a price.
 * @param {Priced} priced
 */
export const costFact = (priced) => formats !== null && priced.cost != null && costFigure(priced);

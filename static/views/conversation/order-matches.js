// Marks a search's terms in the rows of a question that is read in order. Most of those rows are not in the DOM.

import { el } from "render/dom.js";
import { MAX_CARDS } from "./matches.js";

/** @import { Entry, Item } from "render/items.js" */
/** @import { Marker, Match } from "./matches.js" */

const ASIDES = ["message", "command", "undelivered"];

/** @type {Record<string, string[]>} The kinds of item that each scope covers. A text may start with a thought. */
const KINDS = {
  all: ["text", ...ASIDES],
  a: ["text", ...ASIDES],
  q: ASIDES,
  reasoning: ["reasoning", "text"],
  tools: ["call"],
};

/**
 * @param {Element} row
 * @param {Item} item
 * @param {Marker} marker
 * @param {string} scope
 */
function markItem(row, item, marker, scope) {
  if (scope === "reasoning") return [...row.querySelectorAll(".thinking")].flatMap((fold) => marker.mark(fold));
  const matches = marker.mark(row);
  if (matches.length > 0 || item.kind !== "text" || !marker.isIn(item.text)) return matches;
  // The match is in a link's address, in maths or in the markup itself.
  const source = el("pre", { class: "source for-matches" }, item.text);
  row.querySelector(".reply")?.append(source);
  return marker.mark(source);
}

/**
 * @param {import("render/in-order.js").OrderedExchange} exchange With its calls, if the scope is theirs.
 * @param {Marker} marker
 * @param {string} scope
 * @param {(entries: Entry[]) => (Element | undefined)[]} rowsOf Builds the rows of some items.
 * @returns {Match[]}
 */
export function markItems(exchange, marker, scope, rowsOf) {
  const kinds = Object.hasOwn(KINDS, scope) ? KINDS[scope] : KINDS.all;
  /** @param {Entry} entry */
  const mayMatch = ({ item }) => {
    if (!kinds.includes(item.kind)) return false;
    if (item.kind !== "call") return marker.mayBeIn(item);
    return item.call < exchange.calls.length && marker.isInCall(exchange.calls[item.call]);
  };
  const entries = exchange.entries.filter(mayMatch).slice(0, MAX_CARDS);
  const rows = rowsOf(entries);
  return entries.flatMap(({ item }, index) => {
    const row = rows[index];
    if (!row) return [];
    if (item.kind !== "call") return markItem(row, item, marker, scope);
    const card = /** @type {HTMLDetailsElement} */ (row.querySelector(".card"));
    return marker.markCalls([{ call: exchange.calls[item.call], card }]);
  });
}

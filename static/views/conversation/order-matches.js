// Marks a search's terms in the rows of a question that is read in order. Most of those rows are not in the DOM.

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
  commands: ["call"],
  everything: ["text", "reasoning", "call", "context", "attempt", "compaction", "image", "unknown", ...ASIDES],
};

/**
 * @param {import("render/in-order.js").OrderedExchange} exchange With its calls, if the scope covers them.
 * @param {Marker} marker
 * @param {string} scope
 * @param {(entries: Entry[]) => (Element | undefined)[]} rowsOf Builds the rows of some items.
 * @returns {Promise<Match[]>}
 */
export async function markItems(exchange, marker, scope, rowsOf) {
  const kinds = Object.hasOwn(KINDS, scope) ? KINDS[scope] : KINDS.all;
  /** @param {Entry} entry */
  const mayMatch = ({ item }) => {
    if (!kinds.includes(item.kind)) return false;
    if (item.kind !== "call") return marker.mayBeIn(item);
    return item.call < exchange.calls.length && marker.isInCall(exchange.calls[item.call], scope);
  };
  /**
   * @param {Element} row
   * @param {Item} item
   */
  const markRow = (row, item) => {
    if (item.kind === "call") {
      const card = /** @type {HTMLDetailsElement} */ (row.querySelector(".card"));
      return marker.markCalls([{ call: exchange.calls[item.call], card }], scope);
    }
    const parts = scope === "reasoning" ? [...row.querySelectorAll(".thinking")] : [row];
    return parts.flatMap((part) => marker.mark(part));
  };

  const entries = exchange.entries.filter(mayMatch);
  const matches = [];
  for (const [index, row] of rowsOf(entries).entries()) {
    if (row) matches.push(...(await markRow(row, entries[index].item)));
  }
  return matches;
}

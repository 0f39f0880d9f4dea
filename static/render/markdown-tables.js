// Pipes that must not split a cell: those in its code or maths, and those beyond the table's last column.

import { readsAsMaths } from "render/markdown-maths.js";

/** Stands in for such a pipe while the row is split. It is a Unicode noncharacter. */
export const KEPT_PIPE = "\ufdd0";

const TABLE = /^(?=.*\|).*\n([ :|-]+)\n(?:.+\n?)*/;
/** A pipe that no backslash escapes. */
const PIPE = /\|(?<!(?<!\\)\\(?:\\\\)*\|)/g;
const CODE = "`[^`]+`";
const BRACKET_MATHS = String.raw`\\[([](?:(?!\\[()[\]]).)+\\[)\]]`;
const DOLLAR_MATHS = String.raw`\$[^\s$][^$]*[^\s$]\$(?!\w)`;
const PADDED_DOLLAR_MATHS = String.raw`\$ [^\s$|][^$]* \$`;
const SPAN = new RegExp(`${CODE}|${BRACKET_MATHS}|${DOLLAR_MATHS}`, "g");
const SPAN_OR_PADDED = new RegExp(`${SPAN.source}|${PADDED_DOLLAR_MATHS}`, "g");

/** @param {string} row */
function cellCount(row) {
  const withoutBorders = row.trim().replace(/^\||\|$/g, "");
  return withoutBorders.split(PIPE).length;
}

/** @param {string} span */
const keepPipes = (span) => span.replace(PIPE, KEPT_PIPE);

/**
 * Whether a span may as well be the end of one cell and the start of the next, as in "$5 | 10$".
 * @param {string} span
 */
const isDoubtful = (span) => span[0] !== "`" && / \| |^\$\d/.test(span);

/**
 * A row with the pipes in its code and maths protected. A doubtful one is protected only while the row has more cells
 * than the table has columns.
 * @param {string} row
 * @param {number} columns
 */
function protectedRow(row, columns) {
  const certain = row.replace(SPAN, (span) => (isDoubtful(span) ? span : keepPipes(span)));
  let surplus = cellCount(certain) - columns;
  if (surplus <= 0) return certain;
  return certain.replace(SPAN_OR_PADDED, (span) => {
    const pipes = span.split(PIPE).length - 1;
    const isMaths = span[0] !== "$" || (span.length < 2000 && readsAsMaths(span.slice(1, -1)));
    if (pipes > surplus || !isMaths) return span;
    surplus -= pipes;
    return keepPipes(span);
  });
}

/**
 * A row whose surplus cells are joined to its last one, since marked would drop them.
 * @param {string} row
 * @param {number} columns
 */
function withoutSurplus(row, columns) {
  const cells = row.split(PIPE);
  const lastColumn = row.trimStart().startsWith("|") ? columns : columns - 1;
  const end = cells.findLastIndex((cell) => cell.trim() !== "") + 1;
  if (end <= lastColumn + 1) return row;
  return [...cells.slice(0, lastColumn), cells.slice(lastColumn, end).join(KEPT_PIPE), ...cells.slice(end)].join("|");
}

/**
 * The table that a text starts with, ready to be split at its pipes; or null if it starts with none.
 * @param {string} text
 */
export function protectedTable(text) {
  const table = TABLE.exec(text);
  if (!table) return null;
  const columns = cellCount(table[1]);
  const [head, ...rows] = table[0].split("\n").map((row) => protectedRow(row, columns));
  return [head, ...rows.map((row) => withoutSurplus(row, columns))].join("\n");
}

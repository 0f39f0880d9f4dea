// Where maths begins and ends, in prose that also holds prices, shell variables and escaped brackets.

import { inline } from "render/markdown-inline.js";

/** @import { Extension } from "marked" */

/** @param {string} tex What stands between two dollar signs. */
function readsAsMaths(tex) {
  const hasOperator = /[\\^_=<>]/.test(tex);
  if (/^\s|\s$/.test(tex)) return /^ \S.* $/.test(tex) && (hasOperator || /^ [a-z] $/i.test(tex));
  if (/^_\.|^[A-Z_]{2,}[=/:]$/.test(tex) || (/^\{\w+\}|^\(.*\s/.test(tex) && !/[\\^=,+]/.test(tex))) return false;
  return hasOperator || !/[\u3000-\u9fff\uff00-\uffef]|^\d.*\s\(?[a-z]{2}|[/:,-]$/i.test(tex);
}

const CITATION_OR_LABEL = /^(?:[\d\s,–-]+|[A-Za-z ]{3,}|[\u4e00-\u9fff]+)$/;
const DISPLAY = String.raw`\$\$((?:(?!\$\$|\n\s*\n)[^\x60]){1,8000})\$\$|\\\[((?:(?!\\\]|\n\s*\n)[^\x60]){1,8000})\\\]`;
const SPACED_DISPLAY = String.raw`\$\$[ \t]*\n((?:(?!\$\$)[^\x60]){1,8000})\$\$`;
const ENVIRONMENT = String.raw`(\\begin\{((?:equation|align|aligned|gather|cases|[pbv]?matrix)\*?)\}[^\x60]{1,8000}?\\end\{\5\})`;
const BLOCK = new RegExp(`^ {0,3}(?:${DISPLAY}|${SPACED_DISPLAY}|${ENVIRONMENT})[ \\t]*(?:\\n|$)`);

/** @type {Extension} */
const block = {
  name: "maths",
  level: "block",
  start(source) {
    const paragraphEnd = source.indexOf("\n\n");
    const paragraph = paragraphEnd < 0 ? source : source.slice(0, paragraphEnd + 1);
    const openings = [...paragraph.matchAll(/\n(?= {0,3}(?:\$\$|\\\[|\\begin))/g)];
    return openings.find((opening) => BLOCK.test(source.slice(opening.index + 1)))?.index;
  },
  tokenizer(source) {
    const match = BLOCK.exec(source);
    return match ? { type: "maths", raw: match[0], text: match.slice(1).find(Boolean), display: true } : undefined;
  },
};

export const mathsExtensions = [
  block,
  inline(
    "displayMaths",
    /\$\$|\\\[/,
    new RegExp(`^(?:${DISPLAY})`),
    (match) => !CITATION_OR_LABEL.test(match[2] ?? "") && { type: "maths", text: match[1] ?? match[2], display: true },
  ),
  inline("bracketMaths", /\\\(/, /^\\\(([^`]{1,4000}?)\\\)/, (match) => ({ type: "maths", text: match[1] })),
  inline(
    "dollarMaths",
    /\$/,
    /^\$((?:\\.|[^$\\\n`]){1,2000})\$(?![A-Za-z0-9{])/,
    (match) => readsAsMaths(match[1]) && { type: "maths", text: match[1] },
  ),
];

// Where maths begins and ends, in prose that also holds prices, shell variables and escaped brackets.

import { inline } from "render/markdown-inline.js";

/** @import { Extension } from "marked" */

const OPERATOR = /[\\^_=<>]/;
const FUNCTION_NAME = /\b(?:log|ln|lg|exp|sin|cos|tan|max|min|mod|gcd)\b/g;
/** A function of one letter with its arguments, which may be words: O(mn), P(正面). */
const APPLICATION = /\b(?:[A-Za-z]|Pr|Var)\([^()]*\)/g;
const CHINESE = /[\u3000-\u9fff\uff00-\uffef]/;
const ENDS_MIDWAY = /[/:,-]$/;
/** PowerShell's $_.Name, or the start of $NAME=$value or $HOME/$USER. */
const SHELL_VARIABLE = /^_\.|^[A-Z_]{2,}[=/:]$/;
/** The start of ${name} or $(a command). */
const SHELL_EXPANSION = /^\{\w+\}|^\(.*\s/;
const PRICE_AND_WORDS = /^\d.*\s\(?[a-z]{2}/i;

/**
 * Whether a text has variables of one letter and no words.
 * @param {string} tex
 */
function isAlgebra(tex) {
  const symbols = tex.replace(APPLICATION, "f").replace(FUNCTION_NAME, "").trim();
  const hasWords = /[a-z]{2}/i.test(symbols) || CHINESE.test(symbols);
  return /[a-z]/i.test(symbols) && !hasWords && !ENDS_MIDWAY.test(symbols);
}

/** @param {string} tex What stands between two dollar signs. */
export function readsAsMaths(tex) {
  const isPadded = /^ \S.* $/.test(tex);
  if (isPadded) return OPERATOR.test(tex) || isAlgebra(tex);
  if (tex !== tex.trim() || SHELL_VARIABLE.test(tex)) return false;
  if (SHELL_EXPANSION.test(tex)) return /[\\^=,+]/.test(tex) || (tex[0] === "(" && isAlgebra(tex));
  if (OPERATOR.test(tex) || isAlgebra(tex)) return true;
  return !CHINESE.test(tex) && !PRICE_AND_WORDS.test(tex) && !ENDS_MIDWAY.test(tex);
}

/**
 * Whether maths may stand directly before a word, as in $n$th and $\mu$m. Mostly a dollar sign before a word begins a
 * price or a variable, as in $a$b.
 * @param {string} tex
 * @param {string} word What directly follows the second dollar sign.
 */
function mayPrecede(tex, word) {
  if (word === "") return true;
  if (/^(?:st|nd|rd|th)$/.test(word) && isAlgebra(tex)) return true;
  return /^\\[A-Za-z]|^\w+\^[\w{]/.test(tex);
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
  inline("bracketMaths", /\\\(/, /^\\\(((?:(?!(?<!\\)\\\()[^`]){1,4000}?)\\\)/, (match) => ({
    type: "maths",
    text: match[1],
  })),
  inline(
    "dollarMaths",
    /\$/,
    /^\$((?:\\.|[^$\\\n`]){1,2000})\$(?=([A-Za-z0-9{]{0,3}))/,
    (match) => mayPrecede(match[1], match[2]) && readsAsMaths(match[1]) && { type: "maths", text: match[1] },
  ),
];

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

const MAX_FORMULA_CHARACTERS = 8000;
const CITATION_OR_LABEL = /^(?:[\d\s,–-]+|[A-Za-z ]{3,}|[\u4e00-\u9fff]+)$/;
const DISPLAY = String.raw`\$\$((?:(?!\$\$|\n\s*\n)[^\x60]){1,${MAX_FORMULA_CHARACTERS}})\$\$|\\\[((?:(?!\\\]|\n\s*\n)[^\x60]){1,${MAX_FORMULA_CHARACTERS}})\\\]`;
/** Display maths that may hold blank lines. */
const SPACED_DISPLAY = String.raw`\$\$[ \t]*\n((?:(?!\$\$)[^\x60]){1,${MAX_FORMULA_CHARACTERS}})\$\$|\\\[((?:\\[^\[\]\x60]|[^\\\x60]){1,${MAX_FORMULA_CHARACTERS}})\\\]`;
const ENVIRONMENT = String.raw`(\\begin\{(?<name>(?:equation|align|aligned|gather|cases|[pbv]?matrix)\*?)\}[^\x60]{1,${MAX_FORMULA_CHARACTERS}}?\\end\{\k<name>\})`;
const BLOCK = new RegExp(`^ {0,3}(?:${DISPLAY}|${SPACED_DISPLAY}|${ENVIRONMENT})[ \\t]*(?:\\n|$)`);
const FORMULA = new RegExp(`^(?:${DISPLAY}|${SPACED_DISPLAY})`);

/** Stands in for a line break inside a formula while its paragraph is parsed. It is a Unicode noncharacter. */
export const KEPT_BREAK = "\ufdd1";

const PARAGRAPH_END = String.raw`\n(?=[ \t]*\n| {0,3}(?:\x60{3}|~{3}|>|#{1,6}\s|[-*+]\s|1[.)]\s|(?:=+|-+) *\n))`;
/** What matters on the way through a paragraph: its end, a code span, and where a formula may begin. */
const LANDMARK = new RegExp(
  String.raw`(?<end>${PARAGRAPH_END})|\x60[^\x60\n]+\x60|(?<line>\n)(?= {0,3}(?:\$\$|\\\[|\\begin))|(?<opening>\$\$|\\\[)`,
  "g",
);

/**
 * The display formula that begins at an offset. One that shares its lines with prose must look like maths, since `$$`
 * is also the shell's process id.
 * @param {string} text
 * @param {number} offset
 */
function formulaAt(text, offset) {
  const [formula = ""] = FORMULA.exec(text.slice(offset)) ?? [];
  const mayHoldBlankLines = formula.startsWith("\\") || offset === 0 || text[offset - 1] === "\n";
  if (!mayHoldBlankLines && /\n\s*\n/.test(formula)) return "";
  return OPERATOR.test(formula.slice(2, -2)) || /^..\s*\n/.test(formula) ? formula : "";
}

/**
 * A text that starts with a paragraph, prepared so that no line of a formula is taken for a heading's underline or a
 * list's item. It ends before a formula that has lines of its own. Other formulas have their line breaks hidden.
 * @param {string} text
 */
export function withWholeFormulas(text) {
  let prepared = "";
  LANDMARK.lastIndex = 0;
  for (let found = LANDMARK.exec(text); found && !found.groups?.end; found = LANDMARK.exec(text)) {
    const { index, groups } = found;
    if (groups?.line && BLOCK.test(text.slice(index + 1))) return prepared + text.slice(prepared.length, index);
    const formula = groups?.opening ? formulaAt(text, index) : "";
    if (formula.includes("\n")) prepared += text.slice(prepared.length, index) + formula.replaceAll("\n", KEPT_BREAK);
    if (formula) LANDMARK.lastIndex = index + formula.length;
  }
  return prepared + text.slice(prepared.length);
}

/**
 * Like `withWholeFormulas`, for a text of which only the first line is wanted. Reading no further than that line's
 * formula can reach keeps a long item of a list linear.
 * @param {string} text
 */
export function withWholeFirstLine(text) {
  const [line] = text.split("\n", 1);
  return /\$\$|\\\[/.test(line) ? withWholeFormulas(text.slice(0, line.length + MAX_FORMULA_CHARACTERS)) : line;
}

/** @type {Extension} */
const block = {
  name: "maths",
  level: "block",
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

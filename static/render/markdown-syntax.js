// What models write beyond GitHub's Markdown: maths, Windows paths, and images by path.

import { Marked } from "marked";
import cjkFriendly from "marked-cjk-friendly";
import { IMAGE_SUFFIX, MARKED_IMAGE } from "render/images.js";

/** @import { Extension, Token } from "marked" */

/** marked asks where an extension may next apply at every token; looking only so far keeps that linear. */
const LOOKAHEAD = 1000;

/**
 * @param {string} name
 * @param {RegExp} opening
 * @param {RegExp} whole
 * @param {(match: RegExpExecArray) => Omit<Token, "raw"> | false} token
 * @returns {Extension}
 */
function inline(name, opening, whole, token) {
  return {
    name,
    level: "inline",
    start(source) {
      const at = source.slice(0, LOOKAHEAD + 80).search(opening);
      return at >= 0 ? at : source.length > LOOKAHEAD ? LOOKAHEAD : undefined;
    },
    tokenizer(source) {
      const match = whole.exec(source);
      const fields = match && token(match);
      return fields ? { ...fields, raw: match[0] } : undefined;
    },
  };
}

/** @param {string} tex What stands between two dollar signs, which may as well be prices or shell variables. */
function readsAsMaths(tex) {
  const hasOperator = /[\\^_=<>]/.test(tex);
  if (/^\s|\s$/.test(tex)) return /^ \S.* $/.test(tex) && (hasOperator || /^ [a-z] $/i.test(tex));
  if (/^\{\w+\}|^\(.*\s/.test(tex) && !/[\\^=,+]/.test(tex)) return false;
  return hasOperator || !/[\u3000-\u9fff\uff00-\uffef]|^\d.*\s\(?[a-z]{2}|[/:,-]$/i.test(tex);
}

const DISPLAY_MATHS = String.raw`\$\$((?:(?!\$\$|\n\s*\n)[^\x60]){1,8000})\$\$|\\\[((?:(?!\\\]|\n\s*\n)[^\x60]){1,8000})\\\]`;
const MATHS_BLOCK = new RegExp(`^ {0,3}(?:${DISPLAY_MATHS})[ \\t]*(?:\\n|$)`);

/** @type {Extension} */
const mathsBlock = {
  name: "maths",
  level: "block",
  start(source) {
    const paragraphEnd = source.indexOf("\n\n");
    const paragraph = paragraphEnd < 0 ? source : source.slice(0, paragraphEnd + 1);
    const openings = [...paragraph.matchAll(/\n(?= {0,3}(?:\$\$|\\\[))/g)];
    return openings.find((opening) => MATHS_BLOCK.test(paragraph.slice(opening.index + 1)))?.index;
  },
  tokenizer(source) {
    const match = MATHS_BLOCK.exec(source);
    return match ? { type: "maths", raw: match[0], text: match[1] ?? match[2], display: true } : undefined;
  },
};

const PATH_ROOT = String.raw`(?:[A-Za-z]:|\.{1,2}|~|%\w+%|\\\\[\w.$-]+)\\(?![\\()\[\]*$])`;
const PATH_PART = String.raw`[^\s<>"|*\x60，。；、\[\]]`;
const PATH_WORD = String.raw`[^\s<>"|*\x60，。；、\[\]\\$]`;

const extensions = [
  mathsBlock,
  inline("displayMaths", /\$\$|\\\[/, new RegExp(`^(?:${DISPLAY_MATHS})`), (match) => ({
    type: "maths",
    text: match[1] ?? match[2],
    display: true,
  })),
  inline("bracketMaths", /\\\(/, /^\\\(([^`]{1,4000}?)\\\)/, (match) => ({ type: "maths", text: match[1] })),
  inline(
    "dollarMaths",
    /\$/,
    /^\$((?:\\.|[^$\\\n`]){1,2000})\$(?![A-Za-z0-9{])/,
    (match) => readsAsMaths(match[1]) && { type: "maths", text: match[1] },
  ),
  inline(
    "localImage",
    /!\[/,
    new RegExp(
      String.raw`^!\[([^\]\n]{0,500})\]\(\s*<?((?:[^()\n<>"]|\([^()\n]*\)){1,1000}?${IMAGE_SUFFIX})>?(?:\s+"[^"\n]*")?\s*\)`,
      "i",
    ),
    (match) => ({ type: "image", text: match[1], href: match[2] }),
  ),
  inline("markedImage", /MEDIA:|@image:/, new RegExp(`^(?=MEDIA|@image)${MARKED_IMAGE}`, "i"), (match) => ({
    type: "image",
    text: "",
    href: match[1],
  })),
  inline("attachment", /sha256:/, /^sha256:[0-9a-f]{64}\b/, () => ({ type: "attachment" })),
  inline(
    "windowsPath",
    new RegExp(`(?<![A-Za-z0-9_])${PATH_ROOT}`),
    // A path goes on past a space if a backslash soon follows, as in C:\Program Files\.config.
    new RegExp(String.raw`^${PATH_ROOT}${PATH_PART}*(?:(?: ${PATH_WORD}+){1,3}\\(?![(\[])${PATH_PART}*)*`),
    () => ({ type: "literal" }),
  ),
];

// With no tokenizer for HTML, tags are ordinary text.
const noHtml = { tokenizer: { html: () => undefined, tag: () => undefined } };
const parser = new Marked(cjkFriendly(), noHtml, { gfm: true, breaks: true, extensions });

/** @param {string} text */
export const tokensOf = (text) => parser.lexer(text);

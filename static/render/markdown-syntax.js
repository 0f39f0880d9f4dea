// Markdown as models write it: with maths, Windows paths, images by path, and Chinese around it.

import { Marked, Tokenizer } from "marked";
import cjkFriendly from "marked-cjk-friendly";
import { IMAGE_SUFFIX, MARKED_IMAGE } from "render/images.js";
import { maskAsterisks, startsWithLiteralAsterisk } from "render/markdown-asterisks.js";
import { inline } from "render/markdown-inline.js";
import { bareAddress } from "render/markdown-links.js";
import { mathsExtensions, withWholeFirstLine, withWholeFormulas } from "render/markdown-maths.js";
import { protectedTable } from "render/markdown-tables.js";

const PATH_ROOT = String.raw`(?:[A-Za-z]:|\.{1,2}|~|%\w+%|\\\\[\w.$-]+)\\(?![\\()\[\]*$])`;
const PATH_PART = String.raw`[^\s<>"|*\x60，。；、\[\]]`;
const PATH_WORD = String.raw`[^\s<>"|*\x60，。；、\[\]\\$]`;

/** Words that Markdown would take apart: node_modules\.bin\tsc, __name__ and PowerShell's $_. */
const CODE_WORD = String.raw`[\w.-]{1,200}(?=[\w.\\-]{0,200}\\(?:\.?[A-Za-z0-9]|__))(?:\\[\w.-]+)+|__[A-Za-z0-9]\w{0,60}__|\$_(?![\w{])`;

const extensions = [
  inline("codeWord", new RegExp(String.raw`(?<![\w.\\-])(?:${CODE_WORD})`), new RegExp(`^(?:${CODE_WORD})`), () => ({
    type: "literal",
  })),
  ...mathsExtensions,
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

const DEFINITION = new RegExp(String.raw`^ {0,3}\[[^\]^\n]+\]:\s*<?(?:https?:|mailto:|\S+${IMAGE_SUFFIX})`, "i");

// Each returns undefined for "not this token", or false to leave it to marked.
const tokenizer = {
  html: () => undefined,
  tag: () => undefined,
  /**
   * Only two tildes strike through, since "3~5 天，10~20 元" is two ranges.
   * @param {string} source
   */
  del: (source) => (source.startsWith("~~") ? false : undefined),
  /**
   * Only what looks like a link definition is one, so "[INFO]: started" stays text.
   * @param {string} source
   */
  def: (source) => (DEFINITION.test(source) ? false : undefined),
  /** @param {string} source @param {string} masked */
  emStrong: (source, masked) => (startsWithLiteralAsterisk(source, masked) ? undefined : false),
  /** @this {Tokenizer} @param {string} source */
  url(source) {
    if (!/^(?:https?:|www\.)/i.test(source)) return false;
    return Tokenizer.prototype.url.call(this, bareAddress(source));
  },
  /** @this {Tokenizer} @param {string} source */
  table(source) {
    const rows = protectedTable(source);
    return rows ? Tokenizer.prototype.table.call(this, rows) : false;
  },
  /** @this {Tokenizer} @param {string} source */
  lheading(source) {
    const { lheading } = Tokenizer.prototype;
    return lheading.call(this, source) && lheading.call(this, withWholeFormulas(source));
  },
  /** @this {Tokenizer} @param {string} source */
  paragraph(source) {
    return Tokenizer.prototype.paragraph.call(this, withWholeFormulas(source));
  },
  /**
   * A line of a list's item.
   * @this {Tokenizer}
   * @param {string} source
   */
  text(source) {
    return Tokenizer.prototype.text.call(this, withWholeFirstLine(source));
  },
};

const hooks = { emStrongMask: maskAsterisks };
const parser = new Marked(cjkFriendly(), { gfm: true, breaks: true, tokenizer, hooks, extensions });

/** @param {string} text */
export const tokensOf = (text) => parser.lexer(text);

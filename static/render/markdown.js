// The one way from Markdown to the page. It builds nodes from tokens, so no log text is ever parsed as HTML.

import katex from "katex";
import { codeBlock } from "render/blocks.js";
import { el } from "render/dom.js";
import { externalLink, mentionedAttachment, namedImage } from "render/images.js";
import { KEPT_BREAK } from "render/markdown-maths.js";
import { tokensOf } from "render/markdown-syntax.js";
import { KEPT_PIPE } from "render/markdown-tables.js";
import { sync } from "render/sync.js";

/** @import { Token } from "marked" */

const MAX_MARKDOWN_CHARACTERS = 400_000;
/** The most emphasis marks and brackets in a paragraph that is parsed. marked takes quadratic time in them. */
const MAX_MARKS_IN_A_PARAGRAPH = 3000;

/** @type {WeakMap<Element, string>} */
const sources = new WeakMap();

/**
 * The Markdown that an element was rendered from.
 * @param {Element} prose
 */
export const sourceOf = (prose) => sources.get(prose) ?? "";

/**
 * A token's text, with the characters back that were hidden from the parser.
 * @param {string} text
 */
const restored = (text) => text.replaceAll(KEPT_PIPE, "|").replaceAll(KEPT_BREAK, "\n");

/** @param {string} text */
function decoded(text) {
  /** @param {string} entity */
  const character = (entity) =>
    new DOMParser().parseFromString(`<pre>.${entity}`, "text/html").body.textContent?.slice(1);
  return text.replace(/&(?:\w{2,31}|#\d{1,7}|#x[\da-f]{1,6});/gi, (entity) => character(entity) ?? entity);
}

/**
 * @param {Token} token
 * @param {string} tex
 */
function maths(token, tex) {
  const element = el("span", { class: token.display ? "maths display" : "maths" });
  try {
    katex.render(tex.replace(/\\label\{[^}]*\}/g, ""), element, {
      displayMode: !!token.display,
      strict: false,
      maxSize: 20,
    });
    return element;
  } catch {
    return el("code", {}, restored(token.raw));
  }
}

/**
 * @param {Token} token
 * @param {RenderContext} context
 */
function table(token, context) {
  /**
   * Turns `<br>` in a table's cell into a line break. A cell has no other way to make one, so this one tag is obeyed.
   * @param {Child} child
   */
  const withBreaks = (child) =>
    typeof child === "string" ? child.split(/<br ?\/?>/).map((line, index) => [index > 0 && el("br"), line]) : child;
  /** @param {"th" | "td"} tag @param {Token[]} cells */
  const row = (tag, cells) =>
    el(
      "tr",
      {},
      cells.map((cell, column) =>
        el(tag, { "data-align": token.align?.[column] }, nodes(cell.tokens, context).map(withBreaks)),
      ),
    );
  const head = el("thead", {}, row("th", token.header ?? []));
  return el(
    "div",
    { class: "table" },
    el(
      "table",
      {},
      head,
      el(
        "tbody",
        {},
        token.rows?.map((cells) => row("td", cells)),
      ),
    ),
  );
}

/**
 * @param {Token[] | undefined} tokens
 * @param {RenderContext} context
 * @returns {Child[]}
 */
const nodes = (tokens, context) => (tokens ?? []).map((token) => node(token, context));

/**
 * @param {Token} token
 * @param {RenderContext} context
 * @returns {Child}
 */
function node(token, context) {
  const inside = () => nodes(token.tokens, context);
  const text = restored(token.text ?? "");
  switch (token.type) {
    case "space":
      return null;
    case "def":
      return el("p", { class: "muted" }, token.raw.trim());
    case "text":
      return token.tokens ? inside() : decoded(text);
    case "escape":
      return text;
    case "paragraph":
      return el("p", {}, inside());
    case "heading":
      return el(/** @type {"h1"} */ (`h${token.depth}`), {}, inside());
    case "em":
      return el("em", { class: /\p{Script=Han}/u.test(text) && "han" }, inside());
    case "blockquote":
    case "strong":
    case "del":
    case "br":
    case "hr":
      return el(token.type, {}, inside());
    case "list":
      return el(
        token.ordered ? "ol" : "ul",
        { start: token.start === "" ? null : token.start },
        nodes(token.items, context),
      );
    case "list_item":
      return el("li", { class: token.task && "task" }, inside());
    case "checkbox":
      return el("input", { type: "checkbox", disabled: true, checked: token.checked });
    case "code":
      return codeBlock(text, (token.lang ?? "").split(/[\s:{]/)[0]);
    case "codespan":
      return el("code", {}, text);
    case "table":
      return table(token, context);
    case "link":
      return externalLink(decoded(token.href ?? ""), inside());
    case "image":
      return namedImage(token.href ?? "", text, context);
    case "attachment":
      return mentionedAttachment(token.raw, context);
    case "maths":
      return maths(token, text);
    default:
      return restored(token.raw);
  }
}

/** @param {string} text */
function tooDense(text) {
  const prose = text.replace(/^(```|~~~)[\s\S]*?(?:^\1|(?![\s\S]))/gm, "");
  const paragraphs = prose
    .split(/\n(?=\s*\n|\s*[|*+-]|\s*\d+\.)/)
    .filter((part) => part.length > MAX_MARKS_IN_A_PARAGRAPH);
  return paragraphs.some((paragraph) => paragraph.replace(/[^*_~[<]/g, "").length > MAX_MARKS_IN_A_PARAGRAPH);
}

/**
 * Renders Markdown into an element. Unchanged blocks are left alone, so a growing answer can be read and selected.
 * Text that is too long, too dense or too deeply nested to parse quickly is shown as it is.
 * @param {HTMLElement} target
 * @param {string} text
 * @param {RenderContext} context
 */
export function setMarkdown(target, text, context) {
  sources.set(target, text);
  try {
    if (text.length > MAX_MARKDOWN_CHARACTERS || tooDense(text)) throw new RangeError("beyond the limits");
    const blocks = tokensOf(text).filter((token) => token.type !== "space");
    /** @param {Token} token */
    const build = (token) => {
      const built = node(token, context);
      return built instanceof HTMLElement ? built : el("p", {}, built);
    };
    sync(
      target,
      blocks.map((token, index) => ({ key: `${index}`, shows: token.raw.trimEnd(), build: () => build(token) })),
    );
  } catch {
    sync(target, [{ key: "plain", shows: text, build: () => el("p", { class: "verbatim" }, text) }]);
  }
}

/**
 * @param {string} text
 * @param {RenderContext} context
 */
export function markdown(text, context) {
  const element = el("div", { class: "prose" });
  setMarkdown(element, text, context);
  return element;
}

// Code, output and diffs: each with Copy, and folded when long.

import hljs from "highlight.js";
import dockerfile from "highlight.js/languages/dockerfile.min.js";
import dos from "highlight.js/languages/dos.min.js";
import powershell from "highlight.js/languages/powershell.min.js";
import { t } from "i18n";
import { ansiNodes, withoutAnsi } from "render/ansi.js";
import { changedWords } from "render/changed-words.js";
import { el } from "render/dom.js";
import { indentedJson } from "render/json-text.js";
import { button, copyButton, pathText, tally } from "render/widgets.js";

for (const [name, grammar] of Object.entries({ powershell, dos, dockerfile })) hljs.registerLanguage(name, grammar);

const FOLDED_LINES = 22;
const FOLDED_WRAPPED_CHARACTERS = 4000;
const MAX_HIGHLIGHTED_CHARACTERS = 100_000;
/** @type {Record<string, string>} */
const ALIASES = { psm1: "powershell", psd1: "powershell", vue: "xml", htm: "xml", jsonl: "json", batch: "dos" };

/** @param {string | null} path */
export const languageOf = (path) =>
  (path ?? "")
    .toLowerCase()
    .split(/[./\\]/)
    .at(-1) ?? "";

/**
 * @param {string} text
 * @param {string} name
 */
function highlighted(text, name) {
  const language = Object.hasOwn(ALIASES, name) ? ALIASES[name] : name;
  const code = el("code");
  if (text.length > MAX_HIGHLIGHTED_CHARACTERS || !hljs.getLanguage(language)) code.textContent = text;
  else code.innerHTML = hljs.highlight(text, { language, ignoreIllegals: true }).value; // it escapes the text
  return code;
}

/**
 * @param {{ label: Child, text: string, kind?: string }} about `text` is what Copy copies.
 * @param {...Child} content
 */
export function block({ label, text, kind = "" }, ...content) {
  const lines = text.replace(/\n$/, "").split("\n").length;
  const long = lines > FOLDED_LINES || (kind.includes("wrapped") && text.length > FOLDED_WRAPPED_CHARACTERS);
  const element = el(
    "div",
    { class: `block ${kind}${long ? " long" : ""}` },
    el(
      "div",
      { class: "block-head" },
      el("span", { class: "block-label" }, label),
      copyButton(() => text),
    ),
    el("div", { class: "block-body" }, content),
  );
  if (long) {
    /** @param {boolean} whole */
    const show = (whole) => {
      element.classList.toggle("whole", whole);
      more.setAttribute("aria-expanded", String(whole));
      more.textContent = whole ? t("block.less") : t("block.more", { n: lines });
    };
    const toggle = () => {
      show(!element.classList.contains("whole"));
      if (!element.classList.contains("whole")) more.scrollIntoView({ block: "nearest" });
    };
    const more = button("", toggle, { class: "block-more" });
    element.addEventListener("reveal", () => show(true));
    element.append(more);
    show(false);
  }
  return element;
}

/**
 * @param {string} text
 * @param {string} language
 * @param {{ label?: Child, firstLine?: number | null }} [options]
 */
export function codeBlock(text, language, { label = language, firstLine = null } = {}) {
  const shown = text.replace(/\r\n/g, "\n").replace(/\n$/, "");
  const numbers =
    firstLine != null &&
    shown
      .split("\n")
      .map((_, index) => firstLine + index)
      .join("\n");
  const gutter = numbers && el("pre", { class: "gutter", "aria-hidden": "true" }, numbers);
  return block({ label, text }, gutter, el("pre", {}, highlighted(shown, language.toLowerCase())));
}

/**
 * @param {string} text
 * @param {Child} label
 * @param {string} [kind]
 */
export const outputBlock = (text, label, kind = "") =>
  block({ label, text: withoutAnsi(text), kind }, el("pre", {}, el("code", {}, ansiNodes(text.replace(/\r?\n$/, "")))));

/**
 * A block of text, indented if it is JSON. Its numbers and the order of its keys stay as they are.
 * @param {string} text
 * @param {Child} label
 */
export function textBlock(text, label) {
  const json = indentedJson(text);
  return json === null ? outputBlock(text, label, "wrapped") : codeBlock(json, "json", { label });
}

/**
 * @param {string} line A line of a hunk, starting with its sign.
 * @param {import("render/changed-words.js").Stretch[]} [stretches]
 */
function diffLine(line, stretches) {
  const sign = line[0];
  const marked = stretches?.map(({ text, isChanged }) => (isChanged ? el("span", { class: "changed" }, text) : text));
  const content = [marked ?? line.slice(1), "\n"];
  if (sign === "+") return el("ins", { "data-sign": sign }, content);
  if (sign === "-") return el("del", { "data-sign": sign }, content);
  return el("span", { "data-sign": sign }, content);
}

/**
 * @param {Api.Diff} diff
 * @param {Child} [label]
 */
export function diffBlock(diff, label = pathText(diff.path ?? "")) {
  const hunks = diff.hunks.map((hunk) => {
    const changed = changedWords(hunk);
    return el(
      "code",
      { class: "hunk" },
      hunk.map((line, index) => diffLine(line, changed.get(index))),
    );
  });
  const text = diff.hunks.map((hunk) => hunk.join("\n")).join("\n@@\n");
  return block({ label: [label, tally(diff)], text, kind: "diff" }, el("pre", {}, hunks));
}

/** @param {Api.RawBlock[]} blocks */
export const rawBlocks = (blocks) =>
  blocks.map((raw) => textBlock(raw.json, t("block.unknown", { type: raw.type ?? "?" })));

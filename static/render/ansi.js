// Terminal output as text and spans. Every colour becomes one of the theme's, so it stays readable.

import { el } from "render/dom.js";

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are the terminal's control sequences
const ESCAPE = /\x1b(?:\[([0-?]*)[ -/]*([@-~])|\][^\x07\x1b\n]*(?:\x07|\x1b\\)?|[ -/]*[0-~])/g;
const HUES = ["", "red", "green", "yellow", "blue", "magenta", "cyan", ""];
/** @type {Record<number, string>} */
const STYLES = { 1: "bold", 2: "dim", 4: "underline" };

/** @param {string} text A carriage return starts its line again, as a progress bar means it to. */
const overwritten = (text) =>
  text.includes("\r")
    ? text
        .split("\n")
        .map((line) => line.split("\r").findLast(Boolean) ?? "")
        .join("\n")
    : text;

/** @param {string} text */
export const withoutAnsi = (text) => overwritten(text.replace(ESCAPE, ""));

/** @param {number[]} rgb */
function nearestHue(rgb) {
  const middle = (Math.max(...rgb) + Math.min(...rgb)) / 2;
  return HUES[rgb.reduce((bits, level, index) => bits | (Number(level > middle) << index), 0)];
}

/** @param {number[]} codes Those after a 38 or 48; the colour's are taken off. */
function extendedHue(codes) {
  if (codes.shift() === 2) return nearestHue(codes.splice(0, 3));
  const index = codes.shift() ?? 0;
  if (index < 16 || index > 231) return index < 16 ? HUES[index % 8] : "";
  return nearestHue([36, 6, 1].map((unit) => Math.floor((index - 16) / unit) % 6));
}

/**
 * @param {Record<string, string>} state
 * @param {number[]} codes
 */
function apply(state, codes) {
  for (let code = codes.shift(); code !== undefined; code = codes.shift()) {
    const layer = { 3: "ink", 9: "ink", 4: "back", 10: "back" }[Math.floor(code / 10)];
    if (code === 0) for (const key of Object.keys(state)) state[key] = "";
    else if (code in STYLES) state[STYLES[code]] = STYLES[code];
    else if (code === 22) Object.assign(state, { bold: "", dim: "" });
    else if (code === 24) state.underline = "";
    else if (layer) {
      const hue = code % 10 === 8 ? extendedHue(codes) : HUES[code % 10];
      state[layer] = hue ? `${layer}-${hue}` : "";
    }
  }
}

/**
 * @param {string} output
 * @returns {Child[]}
 */
export function ansiNodes(output) {
  const text = overwritten(output);
  /** @type {Record<string, string>} */
  const state = {};
  /** @type {Child[]} */
  const nodes = [];
  let at = 0;
  /** @param {number} end */
  const emit = (end) => {
    const classes = Object.values(state)
      .filter(Boolean)
      .map((name) => `ansi-${name}`);
    if (end > at)
      nodes.push(classes.length ? el("span", { class: classes.join(" ") }, text.slice(at, end)) : text.slice(at, end));
  };
  for (const match of text.matchAll(ESCAPE)) {
    emit(match.index);
    if (match[2] === "m") apply(state, match[1].split(/[;:]/).map(Number));
    at = match.index + match[0].length;
  }
  emit(text.length);
  return nodes;
}

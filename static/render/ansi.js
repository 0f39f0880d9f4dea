// Terminal output as text and spans. Every colour becomes one of the theme's, so it stays readable.

import { el } from "render/dom.js";

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are the terminal's control sequences
const ESCAPE = /\x1b(?:\[([0-?]*)[ -/]*([@-~])|\][^\x07\x1b\n]*(?:\x07|\x1b\\)?|[ -/]*[0-~])/g;
const HUES = ["", "red", "green", "yellow", "blue", "magenta", "cyan", ""];
/** @type {Record<number, string>} */
const STYLES = { 1: "bold", 2: "dim", 4: "underline" };

/**
 * The text as a terminal would leave it: a carriage return starts its line again, as in a progress bar.
 * @param {string} text
 */
function overwritten(text) {
  if (!text.includes("\r")) return text;
  const lines = text.split("\n").map((line) => line.split("\r").findLast(Boolean) ?? "");
  return lines.join("\n");
}

/** @param {string} text */
export const withoutAnsi = (text) => overwritten(text.replace(ESCAPE, ""));

/** @param {number[]} rgb */
function nearestHue(rgb) {
  // The terminal's eight colours are numbered by their channels: red counts 1, green 2 and blue 4.
  const middle = (Math.max(...rgb) + Math.min(...rgb)) / 2;
  const [red, green, blue] = rgb.map((level) => level > middle);
  return HUES[(red ? 1 : 0) + (green ? 2 : 0) + (blue ? 4 : 0)];
}

/**
 * The hue of a 24-bit or 256-colour code.
 * @param {number[]} codes Those after a 38 or 48. The colour's own are taken off the list.
 */
function extendedHue(codes) {
  const isRgb = codes.shift() === 2;
  if (isRgb) return nearestHue(codes.splice(0, 3));
  const index = codes.shift() ?? 0;
  if (index < 16) return HUES[index % 8];
  if (index > 231) return ""; // a grey
  const inCube = index - 16; // the others form a cube of 6 × 6 × 6
  return nearestHue([Math.floor(inCube / 36), Math.floor(inCube / 6) % 6, inCube % 6]);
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

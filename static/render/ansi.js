// Terminal output as text and spans. Every colour becomes one of the theme's, so it stays readable.

import { el } from "render/dom.js";
import { Screen } from "render/screen.js";

/** @import { Run } from "render/screen.js" */

const SEQUENCE = String.raw`\x1b(?:\[([0-?]*)[ -/]*([@-~])|\][^\x07\x1b\n]*(?:\x07|\x1b\\)?|[ -/]*[0-~])`;
/** Any control character but the tab and the line feed. */
const CONTROL_CHARACTER = String.raw`[\x00-\x08\x0b-\x1f\x7f]`;
const CONTROL = new RegExp(`${SEQUENCE}|${CONTROL_CHARACTER}|\n`, "g");
const CONTROL_CHARACTERS = new RegExp(CONTROL_CHARACTER, "g");
/** Controls that mean the same as a control sequence with this last character. */
const SHORT_FORMS = new Map([
  ["\b", "D"],
  ["\x1bM", "A"],
  ["\x1b7", "s"],
  ["\x1b8", "u"],
]);
const ESCAPES = new Map([
  ["\0", "\\0"],
  ["\b", "\\b"],
  ["\r", "\\r"],
]);
const MAX_STYLE_CODES = 32;
const HUES = ["", "red", "green", "yellow", "blue", "magenta", "cyan", ""];
/** @type {Record<number, string>} */
const STYLES = { 1: "bold", 2: "dim", 4: "underline" };

/** @param {string} control */
function escapeOf(control) {
  const hex = control.charCodeAt(0).toString(16).padStart(2, "0");
  return ESCAPES.get(control) ?? `\\x${hex}`;
}

/**
 * The text with its control characters spelt out and dimmed. Many fonts lack Unicode's symbols for them.
 * @param {string} text
 * @returns {Child[]}
 */
export function withVisibleControls(text) {
  const pieces = text.split(new RegExp(`(${CONTROL_CHARACTER})`));
  return pieces.map((piece, index) => {
    const isControl = index % 2 === 1;
    return isControl ? el("span", { class: "control" }, escapeOf(piece)) : piece;
  });
}

/**
 * Some Windows programs write UTF-16. Logged as UTF-8, it has a NUL after each letter, and its byte order mark has
 * become two replacement characters. Other NULs separate things, as in `find -print0`, and so end a line.
 * @param {string} text
 */
function withoutNuls(text) {
  if (!text.includes("\0")) return text;
  const isUtf16 = /(?:[^\0]\0){3}/.test(text);
  if (!isUtf16) return text.replaceAll("\0", "\n");
  return text.replace(/^\ufffd\ufffd/, "").replaceAll("\0", "");
}

/** @param {number[]} rgb */
function nearestHue(rgb) {
  // The terminal's eight colours are numbered by their channels: red counts 1, green 2 and blue 4.
  const middle = (Math.max(...rgb) + Math.min(...rgb)) / 2;
  const [red, green, blue] = rgb.map((level) => level > middle);
  return HUES[(red ? 1 : 0) + (green ? 2 : 0) + (blue ? 4 : 0)];
}

/**
 * The hue of a 24-bit or 256-colour code.
 * @param {number[]} codes The codes after a 38 or 48. Those of the colour are taken off the list.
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

/** @param {Record<string, string>} state */
function classesOf(state) {
  const names = Object.values(state).filter(Boolean);
  return names.map((name) => `ansi-${name}`).join(" ");
}

/**
 * The output as a terminal would leave it, after all redrawing. A run's style is its CSS classes.
 * @param {string} output
 * @returns {Run[]}
 */
function finalRuns(output) {
  const text = withoutNuls(output).replaceAll("\r\n", "\n");
  if (text.search(CONTROL_CHARACTERS) < 0) return [{ text, style: "" }];

  const screen = new Screen();
  /** @type {Record<string, string>} */
  const state = {};
  let style = "";
  let at = 0;
  for (const match of text.matchAll(CONTROL)) {
    const [control, parameters = "", command = SHORT_FORMS.get(control)] = match;
    screen.write(text.slice(at, match.index), style);
    at = match.index + control.length;
    const isPrivate = /^[<-?]/.test(parameters);
    if (isPrivate) continue;
    const numbers = parameters.split(/[;:]/).map(Number);
    if (control === "\n") {
      screen.newLine();
    } else if (control === "\r") {
      screen.carriageReturn();
    } else if (command === "m") {
      apply(state, numbers.slice(0, MAX_STYLE_CODES));
      style = classesOf(state);
    } else if (command) {
      screen.control(command, numbers[0] || 0);
    }
  }
  screen.write(text.slice(at), style);
  return screen.runs();
}

/** @param {string} output */
export function withoutAnsi(output) {
  const texts = finalRuns(output).map((run) => run.text);
  return texts.join("");
}

/**
 * @param {string} output
 * @returns {Child[]}
 */
export const ansiNodes = (output) =>
  finalRuns(output).map(({ text, style }) => (style ? el("span", { class: style }, text) : text));

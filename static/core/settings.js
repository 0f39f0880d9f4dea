// The user's settings, kept in the browser's local storage.

import { language } from "i18n";

const KEY = "dsh-chat-viewer";

const DEFAULTS = {
  version: 1,
  language: "",
  follow: true,
  sessionsWidth: 288,
  questionsWidth: 320,
  sessionsFolded: false,
  questionsFolded: false,
  inOrder: false,
  currency: "",
  notify: false,
  /** @type {string[]} */
  foldedWorkspaces: [],
};

/** @typedef {typeof DEFAULTS} Settings */

/** @returns {Record<string, unknown>} */
function stored() {
  try {
    return { ...JSON.parse(localStorage.getItem(KEY) ?? "{}") };
  } catch {
    return {};
  }
}

export const defaults = Object.freeze({ ...DEFAULTS });

/**
 * @param {unknown} a
 * @param {unknown} b
 */
const haveSameType = (a, b) => typeof a === typeof b && Array.isArray(a) === Array.isArray(b);

/**
 * The stored settings. Where one is missing or of the wrong type, its default stands in.
 * @returns {Settings}
 */
function load() {
  const loaded = { ...DEFAULTS };
  const values = stored();
  for (const [name, fallback] of Object.entries(DEFAULTS)) {
    if (haveSameType(values[name], fallback)) Object.assign(loaded, { [name]: values[name] });
  }
  return loaded;
}

export const settings = load();

/** The currency setting as the page loaded. It stays fixed, since the costs that have been fetched are in it. */
const chosenCurrency = settings.currency;

/** @returns {import("render/money.js").Currency} */
export function currency() {
  if (chosenCurrency === "USD" || chosenCurrency === "CNY") return chosenCurrency;
  return language() === "zh" ? "CNY" : "USD";
}

/**
 * Changes settings. They are merged into what is stored now, which another tab may have changed.
 * @param {Partial<Settings>} change
 */
export function remember(change) {
  Object.assign(settings, change);
  try {
    localStorage.setItem(KEY, JSON.stringify({ version: DEFAULTS.version, ...stored(), ...change }));
  } catch {
    // With storage switched off, the setting holds until the page is left.
  }
}

/**
 * Remembers whether one workspace is folded, and leaves the others as any tab has stored them.
 * @param {string} workspace
 * @param {boolean} folded
 */
export function rememberWorkspaceFold(workspace, folded) {
  const others = load().foldedWorkspaces.filter((each) => each !== workspace);
  remember({ foldedWorkspaces: folded ? [...others, workspace] : others });
}

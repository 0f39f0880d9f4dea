// What the browser remembers.

const KEY = "dsh-chat-viewer";

const DEFAULTS = {
  version: 1,
  language: "",
  follow: true,
  sessionsWidth: 288,
  questionsWidth: 320,
  sessionsFolded: false,
  questionsFolded: false,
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

/** @type {Settings} */
export const settings = {
  ...DEFAULTS,
  ...Object.fromEntries(
    Object.entries(stored()).filter(([name, value]) => typeof value === typeof Reflect.get(DEFAULTS, name)),
  ),
};

/** @param {Partial<Settings>} change Merged into what is stored now, which another tab may have changed. */
export function remember(change) {
  Object.assign(settings, change);
  try {
    localStorage.setItem(KEY, JSON.stringify({ version: DEFAULTS.version, ...stored(), ...change }));
  } catch {
    // With storage switched off, the setting holds until the page is left.
  }
}

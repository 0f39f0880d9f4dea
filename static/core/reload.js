// What a tab keeps over a reload, which is also how the language is switched: filters, folds and scroll positions.

const KEY = "dsh-chat-viewer.reload";

/** @type {Map<string, () => unknown>} */
const readers = new Map();

/**
 * What the page before this one kept. It holds only at the same address: a link to another place starts afresh.
 * @returns {Record<string, unknown>}
 */
function load() {
  try {
    const { hash, values } = JSON.parse(sessionStorage.getItem(KEY) ?? "{}");
    return hash === location.hash ? { ...values } : {};
  } catch {
    return {};
  }
}

function save() {
  const values = Object.fromEntries([...readers].map(([name, read]) => [name, read()]));
  try {
    sessionStorage.setItem(KEY, JSON.stringify({ hash: location.hash, values }));
  } catch {
    // With storage switched off, a reload starts afresh.
  }
}

const kept = load();
addEventListener("pagehide", save);

/**
 * Keeps a value over the next reload, and gives the one that was kept over the last.
 * @template Value
 * @param {string} name
 * @param {() => Value} read Called as the page is left. It must give plain JSON.
 * @returns {Value | undefined}
 */
export function keepOverReload(name, read) {
  readers.set(name, read);
  return /** @type {Value | undefined} */ (kept[name]);
}

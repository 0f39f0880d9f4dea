// The homes that the viewer reads, where there are several.

import { state } from "./store.js";

const WSL_SHARE = /^\\\\wsl(?:\$|\.localhost)\\([^\\]+)/i;
const WINDOWS_DRIVE = /^(?:[A-Za-z]:\\|\/mnt\/[a-z]\/Users\/)/;

/**
 * Ways to name a home, from the shortest on.
 * @param {string} path
 */
function namesOf(path) {
  const folders = path.split(/[\\/]/).filter((name) => name && name !== ".dsh" && name !== "sessions");
  const tails = folders.map((_, index) => folders.slice(-index - 1).join("/"));
  const system = WSL_SHARE.exec(path)?.[1] ?? (WINDOWS_DRIVE.test(path) ? "Windows" : null);
  return system ? [system, ...tails] : tails;
}

/**
 * The shortest name that tells a home from the others; null if it is the only one.
 * @param {string | null} path
 */
export function homeName(path) {
  const others = (state.meta?.homes ?? []).filter((home) => home.path !== path);
  if (!path || others.length === 0) return null;
  const [shortest, ...longer] = namesOf(path);
  const otherNames = others.map((home) => namesOf(home.path));
  if (shortest && otherNames.every((names) => names[0] !== shortest)) return shortest;
  return longer.find((name) => !otherNames.flat().includes(name)) ?? path;
}

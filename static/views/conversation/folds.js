// What the reader has opened and closed, in a form that outlives the elements.

import { unfold, wasClosed } from "render/dom.js";
import { keyOf, within } from "render/sync.js";

/** @typedef {Record<string, boolean>} Folds Whether each is open, by name. Those at their default are left out. */

const FOLDABLE = "details, .block.long";

/**
 * The keys of the parts that lead from a root down to an element.
 * @param {Element} element
 * @param {Element} root
 */
export function pathTo(element, root) {
  const keys = [];
  for (let each = element; each !== root && each.parentElement; each = each.parentElement) {
    const key = keyOf(each);
    if (key !== undefined) keys.unshift(key);
  }
  return keys;
}

/**
 * A fold's name: the path to the part that holds it, and its place among that part's folds.
 * @param {Element} fold
 * @param {Element} root
 */
function nameOf(fold, root) {
  let part = fold;
  while (part !== root && keyOf(part) === undefined && part.parentElement) part = part.parentElement;
  return [...pathTo(part, root), within(part, FOLDABLE).indexOf(fold)].join("/");
}

/**
 * @param {Element} root
 * @returns {Folds}
 */
export function foldsIn(root) {
  /** @type {Folds} */
  const folds = {};
  for (const fold of root.querySelectorAll(FOLDABLE)) {
    if (fold.matches("[open], .whole")) folds[nameOf(fold, root)] = true;
    else if (fold instanceof HTMLDetailsElement && wasClosed(fold)) folds[nameOf(fold, root)] = false;
  }
  return folds;
}

/**
 * @param {Element} root
 * @param {Folds} folds
 */
export function restoreFolds(root, folds) {
  // A walker also comes to the folds that are built by opening others.
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT);
  while (walker.nextNode()) {
    const fold = /** @type {Element} */ (walker.currentNode);
    const open = fold.matches(FOLDABLE) ? folds[nameOf(fold, root)] : undefined;
    if (open === undefined) continue;
    if (!(fold instanceof HTMLDetailsElement)) fold.dispatchEvent(new Event("reveal"));
    else if (open) unfold(fold);
    else fold.open = false;
  }
}

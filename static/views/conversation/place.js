// The reader's place in an answer: noting it, and keeping it while the answer grows.

import { byId } from "render/dom.js";
import { keyOf } from "render/sync.js";
import { isAtEnd, isInView, scrollToEnd, topInView } from "../../core/scrolling.js";
import { isFindOpen } from "./find.js";
import { pathTo } from "./folds.js";

/** @typedef {{ path: string[], top: number }} Spot A part, and how far below the top of the view it starts. */

const cardBeingRead = () => [...byId("reader").querySelectorAll(".card[open]")].find(isInView);

/** Whether the reader is waiting at the end for more, rather than reading a card or a search's matches. */
export const isWaitingAtEnd = () => isAtEnd() && !isFindOpen() && !cardBeingRead();

/**
 * @param {Element} element
 * @param {Element} root
 * @returns {Spot}
 */
const spotOf = (element, root) => ({ path: pathTo(element, root), top: topInView(element) });

/**
 * The part that a path leads to.
 * @param {Element} root
 * @param {string[]} path
 * @returns {Element | undefined}
 */
function partAt(root, path) {
  if (path.length === 0) return root;
  for (const child of root.children) {
    const key = keyOf(child);
    if (key !== undefined && key !== path[0]) continue;
    const found = partAt(child, key === undefined ? path : path.slice(1));
    if (found) return found;
  }
  return undefined;
}

/**
 * The smallest part at the top of the view. Unlike a scroll position, it holds in another language or width.
 * @param {Element} root
 */
export function spotInView(root) {
  let part = root;
  for (let inner = [...root.children].find(isInView); inner; inner = [...inner.children].find(isInView)) {
    if (keyOf(inner) !== undefined) part = inner;
  }
  return spotOf(part, root);
}

/**
 * @param {HTMLElement} root
 * @param {Spot} spot
 */
export function scrollToSpot(root, { path, top }) {
  const reader = byId("reader");
  const part = partAt(root, path);
  if (!part) return;
  // The browser gives a card that it has not painted yet the height of one line.
  const card = part.closest(".calls > .cards > .card");
  if (card instanceof HTMLElement) card.style.contentVisibility = "visible";
  const drift = topInView(part) - top;
  if (Math.abs(drift) < 1) return;
  // A short answer may not reach far enough down to be scrolled by that much.
  const heightNeeded = drift + reader.clientHeight - topInView(root);
  if (heightNeeded > root.offsetHeight) root.style.minHeight = `${heightNeeded}px`;
  reader.scrollTop += drift;
}

/**
 * Changes an answer. A reader who waits at its end stays at the end, and an open card stays where it is.
 * All happens at once, since the reader may do something else during any wait.
 * @param {HTMLElement} root
 * @param {() => void} change
 * @param {{ follow: boolean }} options
 */
export function keepingPlace(root, change, { follow }) {
  if (!root.isConnected) {
    change();
    return;
  }
  const isFollowing = follow && isWaitingAtEnd();
  const card = cardBeingRead();
  const spot = card && spotOf(card, root);
  change();
  if (isFollowing) scrollToEnd();
  else if (spot) scrollToSpot(root, spot);
}

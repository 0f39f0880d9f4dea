// The reader's place in an answer: noting it, and keeping it while the answer grows.

import { byId } from "render/dom.js";
import { keyOf } from "render/sync.js";
import { isAtEnd, isBusy, isInView, scrollToEnd, topInView } from "../../core/scrolling.js";
import { state } from "../../core/store.js";
import { isFindOpen } from "./find.js";
import { pathTo } from "./folds.js";

/** @typedef {{ path: string[], top: number }} Spot A part, and how far below the top of the view it starts. */

/** The most of the view that a long conclusion is given, and the room above a short one. */
const CONCLUSION_SHARE = 0.7;
const CONCLUSION_MARGIN = 24;

const cardBeingRead = () => [...byId("reader").querySelectorAll(".card[open]")].find(isInView);

/**
 * @type {{ element: Element, scrollTop: number } | null} What a reader who waits for more is watching, short of the end:
 *   the reasoning that they have just opened, or a reply above the cards. It holds until they scroll or click.
 */
let watched = null;

/** @param {Element} element */
function watch(element) {
  watched = { element, scrollTop: byId("reader").scrollTop };
}

const isWatching = () => !!watched?.element.isConnected && Math.abs(watched.scrollTop - byId("reader").scrollTop) < 1;

/** Whether the reader is waiting at the end for more, rather than reading a card or a search's matches. */
export const isWaitingAtEnd = () => (isAtEnd() || (isWatching() && !isBusy())) && !isFindOpen() && !cardBeingRead();

/**
 * Keeps following a reader who opens the latest reasoning of a running turn, although that pushes the end away.
 * @param {AbortSignal} signal Ends the listening.
 */
export function watchWaitingReader(signal) {
  const reader = byId("reader");
  /** @param {MouseEvent} event */
  const onClick = ({ target }) => {
    const latest = [...reader.querySelectorAll(".reasoning, .thinking")].at(-1);
    const isOnLatest = target instanceof Element && target.closest("summary")?.parentElement === latest;
    if (latest && isOnLatest && state.question?.running && isWaitingAtEnd()) watch(latest);
    else watched = null;
  };
  const onScroll = () => {
    if (!isWatching()) watched = null;
  };
  reader.addEventListener("click", onClick, { signal });
  reader.addEventListener("scroll", onScroll, { signal, passive: true });
}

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
 * Scrolls to the end, or only so far that the end of an answer's conclusion stays in sight above the cards.
 * @param {Element | null} conclusion
 */
function scrollAlong(conclusion) {
  scrollToEnd();
  if (!conclusion) return;
  const reader = byId("reader");
  const { height } = conclusion.getBoundingClientRect();
  const hiddenAbove =
    Math.min(height + CONCLUSION_MARGIN, reader.clientHeight * CONCLUSION_SHARE) - (topInView(conclusion) + height);
  if (hiddenAbove <= 0) return;
  reader.scrollTop -= hiddenAbove;
  watch(conclusion);
}

/**
 * Changes an answer. A reader who waits at its end stays at the end, and an open card stays where it is.
 * All happens at once, since the reader may do something else during any wait.
 * @param {import("render/answer.js").AnswerView} view
 * @param {() => void} change
 * @param {{ follow: boolean }} options
 */
export function keepingPlace(view, change, { follow }) {
  const root = view.element;
  if (!root.isConnected) {
    change();
    return;
  }
  const isFollowing = follow && isWaitingAtEnd();
  const wasWatching = isWatching();
  const concluded = view.conclusion?.textContent;
  const card = cardBeingRead();
  const spot = card && spotOf(card, root);
  change();
  // Whoever has scrolled on past the conclusion has seen it, and is not taken back.
  const showsConclusion = wasWatching || view.conclusion?.textContent !== concluded;
  if (isFollowing) scrollAlong(showsConclusion ? view.conclusion : null);
  else if (spot) scrollToSpot(root, spot);
}

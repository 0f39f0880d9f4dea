// Updating DOM without disturbing the user: what has not changed stays, and what is rebuilt keeps its state.

import { textNodes, unfold, wasClosed } from "render/dom.js";

/**
 * One child of an element that `sync` keeps up to date.
 * @typedef {object} Part
 * @property {string} key
 * @property {unknown} [shows] The data that it shows. It is built again only when this changes.
 * @property {() => HTMLElement} build
 * @property {(element: HTMLElement) => unknown} [update] Changes the existing element, instead of building another.
 */

const FOCUSABLE = "a, button, summary, input, select, [tabindex]";

/** @type {WeakMap<Element, { key: string, json: string | undefined }>} Each element's part, with `shows` as JSON. */
const builtFrom = new WeakMap();

/** Whether any text is selected. It is cached, since asking lays the page out: too slow for each rebuilt row. */
let hasSelection = false;
document.addEventListener("selectionchange", () => {
  hasSelection = getSelection()?.isCollapsed === false;
});

/** @param {Element} element */
export const keyOf = (element) => builtFrom.get(element)?.key;

/**
 * Makes `parts` the parent's children, leaving unchanged ones in place with their selection, focus and scroll.
 * @param {Element} parent
 * @param {(Part | false | null | undefined)[]} parts
 * @param {Map<string, Element>} [spares] Elements that were built earlier and are not in the parent now, by key.
 */
export function sync(parent, parts, spares) {
  const wanted = parts.filter((part) => !!part);
  const wantedKeys = new Set(wanted.map((part) => part.key));
  /** @type {Map<string, Element>} */
  const existing = new Map();
  for (const child of [...parent.children]) {
    const key = keyOf(child);
    if (key !== undefined && wantedKeys.has(key)) existing.set(key, child);
    else child.remove();
  }

  /** @type {Element | null} */
  let previous = null;
  for (const part of wanted) {
    const element = elementFor(part, existing.get(part.key) ?? spares?.get(part.key));
    /** @type {Element | null} */
    const inItsPlace = previous ? previous.nextElementSibling : parent.firstElementChild;
    if (element !== inItsPlace) parent.insertBefore(element, inItsPlace);
    previous = element;
  }
}

/**
 * The existing element if it still shows the part's data, else a new one.
 * @param {Part} part
 * @param {Element | undefined} existing
 */
export function elementFor({ key, shows, build, update }, existing) {
  const json = JSON.stringify(shows);
  if (existing && builtFrom.get(existing)?.json === json) return existing;
  let element = existing;
  if (!element) element = build();
  else if (update) update(/** @type {HTMLElement} */ (element));
  else element = replace(element, build());
  builtFrom.set(element, { key, json });
  return element;
}

/**
 * The elements that match a selector, the root included.
 * @param {Element} root
 * @param {string} selector
 */
export function within(root, selector) {
  const descendants = [...root.querySelectorAll(selector)];
  return root.matches(selector) ? [root, ...descendants] : descendants;
}

/**
 * Puts a fresh element in an old one's place, carrying over what was open, focused and selected.
 * @param {Element} old
 * @param {HTMLElement} fresh
 * @returns {Element} The one that now stands there.
 */
function replace(old, fresh) {
  if (old === fresh) return old;
  if (hasOnlyGrown(old, fresh)) {
    appendGrowth(old, fresh);
    return old;
  }
  const focusIndex = within(old, FOCUSABLE).indexOf(/** @type {Element} */ (document.activeElement));
  const selection = hasSelection && selectionIn(old);
  old.replaceWith(fresh);
  reopen(old, fresh);
  const toFocus = /** @type {HTMLElement | undefined} */ (within(fresh, FOCUSABLE)[focusIndex]);
  toFocus?.focus({ preventScroll: true });
  if (selection) select(fresh, selection);
  return fresh;
}

/**
 * Opens and closes the folds and long blocks of a fresh element as they were in the old one.
 * @param {Element} old
 * @param {Element} fresh
 */
function reopen(old, fresh) {
  const oldFolds = /** @type {HTMLDetailsElement[]} */ (within(old, "details"));
  for (const [index, oldFold] of oldFolds.entries()) {
    // Opening a fold may build further ones, so the fresh ones are looked up anew each time.
    const freshFold = /** @type {HTMLDetailsElement | undefined} */ (within(fresh, "details")[index]);
    if (!freshFold) break;
    if (oldFold.open) unfold(freshFold);
    else if (wasClosed(oldFold)) freshFold.open = false;
  }
  const freshBlocks = within(fresh, ".block");
  for (const [index, oldBlock] of within(old, ".block").entries()) {
    if (oldBlock.classList.contains("whole")) freshBlocks[index]?.dispatchEvent(new Event("reveal"));
  }
}

/**
 * Whether a fresh paragraph is the old one with more at its end, as while an answer is being written.
 * @param {Element} old
 * @param {Element} fresh
 */
function hasOnlyGrown(old, fresh) {
  if (old.tagName !== "P" || fresh.tagName !== "P" || old.className !== fresh.className) return false;
  const earlierNodes = [...old.childNodes];
  const oldEnd = earlierNodes.pop();
  const freshEnd = fresh.childNodes[earlierNodes.length];
  const endContinues = oldEnd instanceof Text && freshEnd instanceof Text && freshEnd.data.startsWith(oldEnd.data);
  return endContinues && earlierNodes.every((node, index) => node.isEqualNode(fresh.childNodes[index]));
}

/**
 * Adds to a paragraph what it has gained. It keeps its nodes, and so the user's selection.
 * @param {Element} old
 * @param {Element} fresh
 */
function appendGrowth(old, fresh) {
  const oldEnd = /** @type {Text} */ (old.lastChild);
  const [freshEnd, ...added] = [...fresh.childNodes].slice(old.childNodes.length - 1);
  oldEnd.appendData(/** @type {Text} */ (freshEnd).data.slice(oldEnd.length));
  old.append(...added);
}

/**
 * The selected text and its offset in an element's text, if the selection lies inside that element.
 * @param {Element} root
 */
function selectionIn(root) {
  const selection = getSelection();
  if (!selection || selection.isCollapsed) return null;
  const range = selection.getRangeAt(0);
  if (!root.contains(range.commonAncestorContainer)) return null;
  const before = new Range();
  before.setStart(root, 0);
  before.setEnd(range.startContainer, range.startOffset);
  return { offset: before.toString().length, text: range.toString() };
}

/**
 * Selects a text in an element: at its old offset if it is still there, else where it first occurs.
 * @param {Element} root
 * @param {{ offset: number, text: string }} selection
 */
function select(root, { offset, text }) {
  const whole = root.textContent ?? "";
  const start = whole.startsWith(text, offset) ? offset : whole.indexOf(text);
  if (start < 0) return;
  const end = start + text.length;
  const range = new Range();
  let nodeStart = 0;
  for (const node of textNodes(root)) {
    const nodeEnd = nodeStart + node.length;
    if (nodeStart <= start && start < nodeEnd) range.setStart(node, start - nodeStart);
    if (nodeStart < end && end <= nodeEnd) {
      range.setEnd(node, end - nodeStart);
      getSelection()?.removeAllRanges();
      getSelection()?.addRange(range);
    }
    nodeStart = nodeEnd;
  }
}

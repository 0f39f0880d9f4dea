// Building and updating DOM. Strings always enter as text.

/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : String(value));
  }
  append(element, children);
  return element;
}

/**
 * @param {Element} parent
 * @param {Child} child
 */
function append(parent, child) {
  if (Array.isArray(child)) for (const each of child) append(parent, each);
  else if (child != null && child !== false && child !== "")
    parent.append(typeof child === "number" ? `${child}` : child);
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function el(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {Element} parent
 * @param {...Child} children
 */
export function setChildren(parent, ...children) {
  parent.replaceChildren();
  append(parent, children);
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @typedef {object} Part
 * @property {string} key
 * @property {unknown} [shows] The data that it shows; it is built again only when this changes.
 * @property {() => HTMLElement} build
 */

/** @type {WeakMap<Element, { key: string, signature: string | undefined }>} */
const shown = new WeakMap();

/** @param {Element} element */
export const keyOf = (element) => shown.get(element)?.key;

/**
 * Makes `parts` the parent's children, leaving unchanged ones in place with their selection, focus and scroll.
 * @param {Element} parent
 * @param {(Part | false | null | undefined)[]} parts
 */
export function sync(parent, parts) {
  const wanted = parts.filter((part) => !!part);
  const keys = new Set(wanted.map((part) => part.key));
  /** @type {Map<string | undefined, Element>} */
  const existing = new Map();
  for (const child of [...parent.children]) {
    if (keys.has(keyOf(child) ?? "")) existing.set(keyOf(child), child);
    else child.remove();
  }
  /** @type {Element | null} */
  let previous = null;
  for (const { key, shows, build } of wanted) {
    const signature = JSON.stringify(shows);
    let element = existing.get(key);
    if (!element || shown.get(element)?.signature !== signature) {
      element = element ? replace(element, build()) : build();
      shown.set(element, { key, signature });
    }
    /** @type {Element | null} */
    const next = previous ? previous.nextElementSibling : parent.firstElementChild;
    if (element !== next) parent.insertBefore(element, next);
    previous = element;
  }
}

const FOCUSABLE = "a, button, summary, input, select, [tabindex]";

/**
 * @param {Element} old
 * @param {HTMLElement} fresh
 */
function replace(old, fresh) {
  if (old === fresh || (old.tagName === "P" && grow(old, fresh))) return old;
  /** @param {Element} root @param {string} selector */
  const within = (root, selector) => [root, ...root.querySelectorAll(selector)].filter((e) => e.matches(selector));
  const focused = within(old, FOCUSABLE).indexOf(/** @type {Element} */ (document.activeElement));
  const selection = selectionIn(old);
  old.replaceWith(fresh);
  const folds = within(old, "details");
  // Opening a fold may build further ones, so the fresh ones are looked up anew each time.
  for (const [index, fold] of folds.entries()) {
    const twin = fold.hasAttribute("open") && within(fresh, "details")[index];
    if (twin) unfold(/** @type {HTMLDetailsElement} */ (twin));
  }
  const blocks = within(fresh, ".block");
  for (const [index, block] of within(old, ".block").entries()) {
    if (block.classList.contains("whole")) blocks[index]?.dispatchEvent(new Event("reveal"));
  }
  /** @type {HTMLElement | undefined} */ (within(fresh, FOCUSABLE)[focused])?.focus({ preventScroll: true });
  if (selection) select(fresh, selection);
  return fresh;
}

/**
 * A paragraph that has only gained text at its end keeps its nodes, and so the reader's selection.
 * @param {Element} old
 * @param {Element} fresh
 */
function grow(old, fresh) {
  const [before, after] = [[...old.childNodes], [...fresh.childNodes]];
  const last = before.pop();
  const twin = after[before.length];
  if (old.tagName !== fresh.tagName || old.className !== fresh.className) return false;
  if (!(last instanceof Text && twin instanceof Text && twin.data.startsWith(last.data))) return false;
  if (!before.every((node, index) => node.isEqualNode(after[index]))) return false;
  last.appendData(twin.data.slice(last.length));
  old.append(...after.slice(before.length + 1));
  return true;
}

/**
 * @param {Element} root
 * @returns {Text[]}
 */
export function textNodes(root) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) nodes.push(/** @type {Text} */ (walker.currentNode));
  return nodes;
}

/**
 * The selection's ends, as offsets into the element's text.
 * @param {Element} root
 */
function selectionIn(root) {
  const selection = getSelection();
  const range = selection && !selection.isCollapsed ? selection.getRangeAt(0) : null;
  if (!range || !root.contains(range.commonAncestorContainer)) return null;
  const before = new Range();
  before.setStart(root, 0);
  before.setEnd(range.startContainer, range.startOffset);
  return { start: before.toString().length, text: range.toString() };
}

/**
 * @param {Element} root
 * @param {{ start: number, text: string }} selection
 */
function select(root, { start, text }) {
  const whole = root.textContent ?? "";
  const from = whole.startsWith(text, start) ? start : whole.indexOf(text);
  const range = new Range();
  let at = 0;
  for (const node of from < 0 ? [] : textNodes(root)) {
    if (at <= from && from < at + node.length) range.setStart(node, from - at);
    if (at < from + text.length && from + text.length <= at + node.length) {
      range.setEnd(node, from + text.length - at);
      getSelection()?.removeAllRanges();
      getSelection()?.addRange(range);
    }
    at += node.length;
  }
}

/** @type {WeakMap<HTMLDetailsElement, () => Child>} */
const unbuilt = new WeakMap();

/**
 * A fold that builds its body when it is first opened.
 * @param {Attributes} attributes
 * @param {Child} summary
 * @param {() => Child} body
 */
export function fold(attributes, summary, body) {
  const details = el("details", attributes, el("summary", {}, summary));
  unbuilt.set(details, body);
  details.addEventListener("toggle", () => details.open && buildBody(details));
  if (details.open) buildBody(details);
  return details;
}

/** @param {HTMLDetailsElement} details */
export function buildBody(details) {
  const body = unbuilt.get(details);
  unbuilt.delete(details);
  if (body) append(details, body());
}

/** @param {HTMLDetailsElement} details */
export function unfold(details) {
  buildBody(details);
  details.open = true;
}

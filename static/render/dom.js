// Building DOM. Strings always enter as text.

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
  if (child == null || child === false || child === "") return;
  if (Array.isArray(child)) {
    for (const each of child) append(parent, each);
  } else {
    parent.append(typeof child === "number" ? `${child}` : child);
  }
}

/**
 * An HTML element. A function, as in `onclick`, becomes a listener; false, null and undefined set no attribute.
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

/** Waits until the browser has had a chance to draw. */
export const nextFrame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {EventTarget | null} target */
export const isInLink = (target) => target instanceof Element && target.closest("a") !== null;

/**
 * Whether a key belongs to an IME's composition. Safari ends a composition before its last keydown, which then has
 * only the old key code to show for it.
 * @param {KeyboardEvent} event
 */
export const isComposing = (event) => event.isComposing || event.keyCode === 229;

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
  details.addEventListener("toggle", () => {
    if (details.open) buildBody(details);
  });
  if (details.open) buildBody(details);
  return details;
}

/**
 * Builds a fold's body, if that is still to do, without opening it.
 * @param {HTMLDetailsElement} details
 */
export function buildBody(details) {
  const body = unbuilt.get(details);
  unbuilt.delete(details);
  if (body) append(details, body());
}

/**
 * Whether a fold is closed although it has been open. One that was never opened is merely at its default.
 * @param {HTMLDetailsElement} details
 */
export const wasClosed = (details) => !details.open && !unbuilt.has(details);

/** @param {HTMLDetailsElement} details */
export function unfold(details) {
  buildBody(details);
  details.open = true;
}

// How far a windowed list is scrolled. Pixels would not do: rows that were never drawn have only a guessed height.

import { keyOf } from "render/sync.js";

/** @typedef {{ key: string, top: number }} ListPosition The first row in view, and its distance from the view's top. */

/** @import { WindowedList } from "./windowed.js" */

/**
 * @param {WindowedList} list
 * @param {HTMLElement} scroller
 * @returns {ListPosition | null} Null if the list is empty or hidden.
 */
export function positionOf(list, scroller) {
  const viewTop = scroller.getBoundingClientRect().top;
  for (const element of list.element.querySelectorAll("*")) {
    const key = keyOf(element);
    if (key === undefined) continue;
    const { top, bottom } = element.getBoundingClientRect();
    if (bottom > viewTop) return { key, top: top - viewTop };
  }
  return null;
}

/**
 * @param {WindowedList} list
 * @param {HTMLElement} scroller
 * @param {ListPosition} position
 * @returns {boolean} Whether that row is still in the list.
 */
export function returnTo(list, scroller, { key, top }) {
  const row = list.reveal(key);
  if (!row) return false;
  const topNow = row.getBoundingClientRect().top - scroller.getBoundingClientRect().top;
  scroller.scrollTop += topNow - top;
  return true;
}

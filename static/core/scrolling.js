// Following a growing log: the right pane scrolls along only for someone who is already at its end.

import { byId } from "render/dom.js";

const SLACK_PIXELS = 48;

/** Whether the user is selecting text or typing in the pane. */
export function isBusy() {
  const reader = byId("reader");
  const selection = getSelection();
  const selecting = !!selection && !selection.isCollapsed && reader.contains(selection.anchorNode);
  const typing = !!reader.querySelector("input[type=search]:focus");
  return selecting || typing;
}

/** How much further down the pane can be scrolled. */
export function pixelsBelow() {
  const { scrollHeight, scrollTop, clientHeight } = byId("reader");
  return scrollHeight - scrollTop - clientHeight;
}

/** Whether the user is waiting at the pane's end. Someone who is busy there is not. */
export function isAtEnd() {
  return pixelsBelow() < SLACK_PIXELS && !isBusy();
}

export function scrollToEnd() {
  byId("reader").scrollTop = byId("reader").scrollHeight;
}

/** @param {Element} element Whether some of it shows in the right pane. */
export function isInView(element) {
  const view = byId("reader").getBoundingClientRect();
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > view.top && top < view.bottom && element.checkVisibility();
}

/**
 * How far below the right pane's top an element starts.
 * @param {Element} element
 */
export const topInView = (element) => element.getBoundingClientRect().top - byId("reader").getBoundingClientRect().top;

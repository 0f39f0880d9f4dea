// Following a growing log: the right pane scrolls along only for someone who is already at its end.

import { byId } from "render/dom.js";

const SLACK_PIXELS = 48;

/** Whether the user is waiting at the pane's end. Someone who is selecting text or typing there is not. */
export function isAtEnd() {
  const reader = byId("reader");
  const selection = getSelection();
  const selecting = !!selection && !selection.isCollapsed && reader.contains(selection.anchorNode);
  const typing = !!reader.querySelector("input[type=search]:focus");
  const pixelsBelow = reader.scrollHeight - reader.scrollTop - reader.clientHeight;
  return pixelsBelow < SLACK_PIXELS && !selecting && !typing;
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

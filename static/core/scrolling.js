// The view moves only for a reader who is already at the end.

import { byId } from "render/dom.js";

const SLACK_PIXELS = 48;

/** Someone who is selecting text or typing there is not waiting for more. */
export function isAtEnd() {
  const reader = byId("reader");
  const selection = getSelection();
  const selecting = !!selection && !selection.isCollapsed && reader.contains(selection.anchorNode);
  const typing = !!reader.querySelector("input[type=search]:focus");
  return !selecting && !typing && reader.scrollHeight - reader.scrollTop - reader.clientHeight < SLACK_PIXELS;
}

export function scrollToEnd() {
  byId("reader").scrollTop = byId("reader").scrollHeight;
}

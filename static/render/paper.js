// Folds on paper, where nobody can open them.

import { unfold } from "render/dom.js";

/** The folds that hide what was said, as opposed to reasoning and machinery. */
export const SAID = ".remarks, .message, .original";

/**
 * Opens some folds until the printing is over. Call it on `beforeprint`.
 * @param {Element} root
 * @param {string} selector
 */
export function unfoldForPaper(root, selector) {
  const closed = [...root.querySelectorAll("details")].filter((each) => !each.open && each.matches(selector));
  for (const each of closed) unfold(each);
  const closeAgain = () => {
    for (const each of closed) each.open = false;
  };
  addEventListener("afterprint", closeAgain, { once: true });
}

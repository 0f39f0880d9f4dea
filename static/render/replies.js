// An answer's texts. In a long turn the closing reply leads, and the remarks on the way to it are folded above it.

import { t } from "i18n";
import { el } from "render/dom.js";
import { replyPart } from "render/reply.js";
import { sync } from "render/sync.js";

/** The fewest remarks that are folded. Fewer take hardly more room than the line that would hide them. */
const MIN_FOLDED = 3;

/**
 * How many of the texts come before the closing reply. If the turn has none, its last text takes that place.
 * @param {Api.ShownText[]} texts
 */
function remarkCount(texts) {
  const firstClosing = texts.findIndex((text) => text.closing);
  return firstClosing < 0 ? Math.max(0, texts.length - 1) : firstClosing;
}

export class Replies {
  element = el("div", { class: "replies" });
  #remarks = el("div", { class: "replies" });
  /** @type {number | null} How many texts are folded. The first draw decides, so that nothing vanishes while it is read. */
  #foldedCount = null;

  /**
   * @param {Api.Answer} answer
   * @param {RenderContext} context
   */
  update({ parts: texts, running }, context) {
    const remarks = remarkCount(texts);
    this.#foldedCount ??= !running && remarks >= MIN_FOLDED ? remarks : 0;
    const count = Math.min(this.#foldedCount, remarks);
    const parts = texts.map((text, index) => replyPart(`reply ${index}`, text, context));
    const build = () =>
      el("details", { class: "aside remarks" }, el("summary", {}, t("answer.remarks", { n: count })), this.#remarks);
    sync(this.#remarks, parts.slice(0, count));
    sync(this.element, [count > 0 && { key: "remarks", shows: count, build }, ...parts.slice(count)]);
  }
}

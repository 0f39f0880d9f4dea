// What could not be read, said at the spot.

import { t, term } from "i18n";
import { el } from "render/dom.js";
import { callout, facts } from "render/widgets.js";

/** @param {{ seq: number | null, byte: number | null, count: number }} spot */
export function placeFacts({ seq, byte, count }) {
  const place = byte != null ? t("place.byte", { n: byte }) : seq != null && t("place.seq", { seq: String(seq) });
  return [count > 1 && t("place.count", { n: count }), place];
}

/**
 * @param {Api.Notice} notice
 * @param {Child} [actions]
 */
export function noticeCallout(notice, actions) {
  const element = callout(
    notice.damage ? "warn" : "quiet",
    el("strong", {}, term("problem", notice.kind)),
    notice.detail && el("code", { class: "detail" }, notice.detail),
    el("p", { class: "callout-foot" }, facts(placeFacts(notice)), actions),
  );
  element.classList.add("notice");
  return element;
}

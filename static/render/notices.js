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
 * The notices at one question, or at none. Equal ones become one, with the place of the first and the count of all.
 * @param {Api.Notice[]} notices
 * @param {Key | null} seq
 * @returns {Api.Notice[]}
 */
export function noticesAt(notices, seq) {
  const here = notices.filter((notice) => notice.question === seq);
  const groups = Map.groupBy(here, ({ kind, detail, damage }) => JSON.stringify([kind, detail, damage]));
  return [...groups.values()].map((equal) => {
    const count = equal.reduce((total, notice) => total + notice.count, 0);
    return { ...equal[0], count };
  });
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

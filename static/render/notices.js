// What could not be read, said at the spot: what happened, whether all is on screen, and what to do.

import { t, term } from "i18n";
import { el, fold } from "render/dom.js";
import { callout, facts } from "render/widgets.js";

/** @type {Partial<Record<Api.Notice["kind"], string>>} How much is shown despite a notice. For other kinds, all is. */
const SHOWN = {
  bad_frame: "unverified",
  bad_row: "partly",
  curly_quotes: "partly",
  not_utf8: "partly",
  seq_gap: "partly",
  no_header: "partly",
  too_deep: "partly",
  row_too_large: "partly",
  frame_too_large: "partly",
  malformed_event: "raw",
  unknown_event: "raw",
  plugin_event: "raw",
  newer_event: "raw",
  newer_version: "raw",
  superseded: "until_moved",
  times_in_seconds: "converted",
  utf16: "nothing",
  cr_line_ends: "nothing",
  pretty_printed: "nothing",
  torn_tail: "to_the_end",
  zero_tail: "to_the_end",
  seq_duplicate: "twice",
  empty_log: "nothing",
  unreadable: "nothing",
};

/** @type {Partial<Record<Api.Notice["kind"], string>>} The advice for a notice. Other damage points to Health. */
const NEXT_STEP = {
  newer_event: "update",
  newer_version: "update",
  superseded: "in_dsh",
  unreadable: "permissions",
  empty_log: "none",
  too_deep: "limit",
  row_too_large: "limit",
  frame_too_large: "limit",
};

/**
 * Whether a notice says that rows of the log are missing, or could not be read.
 * @param {Api.Notice} notice
 */
export const isLoss = ({ kind }) => ["partly", "unverified", "to_the_end"].includes(SHOWN[kind] ?? "");

/** @param {Api.Notice} notice */
function nextStep({ kind, damage }) {
  if (kind === "unknown_event" && !damage) return "upgrade";
  return NEXT_STEP[kind] ?? (damage ? "diagnose" : "none");
}

/**
 * @param {string} kind
 * @param {string} detail
 */
function detailText(kind, detail) {
  const [expected, found] = detail.split(" → ");
  if (kind.startsWith("seq_") && found) return t("place.expected", { expected, found });
  return kind === "newer_version" ? t("place.format", { version: detail.replace(/^v/, "") }) : el("code", {}, detail);
}

/**
 * The seqs, bytes and names behind a notice or a finding, folded away.
 * @param {{ kind: string, seq: number | null, byte: number | null }} spot
 * @param {string[]} details
 */
export function detailsFold({ kind, seq, byte }, details) {
  const place = byte != null ? t("place.byte", { n: byte }) : seq != null && t("place.seq", { seq: String(seq) });
  const parts = [el("code", {}, kind), place, ...details.map((detail) => detailText(kind, detail))];
  return fold({ class: "technical" }, t("notice.details"), () => facts(parts));
}

/** @param {{ kind: string, count: number }} problem */
export function problemTitle({ kind, count }) {
  const places = count > 1 && el("span", { class: "muted" }, " · ", t("place.count", { n: count }));
  return el("p", {}, el("strong", {}, term("problem", kind)), places);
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
 * @param {Child} [actions] Without them, as in an export, there is no step that the reader could take.
 */
export function noticeCallout(notice, actions) {
  const element = callout(
    notice.damage ? "warn" : "quiet",
    problemTitle(notice),
    el("p", {}, term("shown", SHOWN[notice.kind] ?? "all"), actions && [" ", term("next", nextStep(notice))]),
    el("div", { class: "callout-foot" }, actions, detailsFold(notice, notice.detail ? [notice.detail] : [])),
  );
  element.classList.add("notice");
  return element;
}

// A notice of damage, as the page shows it at the spot.

import { t } from "i18n";
import { el } from "render/dom.js";
import { noticeCallout } from "render/notices.js";
import { button } from "render/widgets.js";
import { eventsHref } from "../../core/address.js";
import { showHealth } from "./dialog.js";

/**
 * The address of the events that a notice is about: all of an unknown type, or those from its place on.
 * @param {string} sid
 * @param {Api.Notice} notice
 */
function noticeEventsHref(sid, { kind, detail, seq }) {
  if (kind === "unknown_event" || kind === "plugin_event") return eventsHref(sid, { type: detail });
  return eventsHref(sid, { after: seq ? seq - 1 : null });
}

/**
 * A notice, with links to its events and to the session's health.
 * @param {string} sid
 * @param {Api.Notice} notice
 */
export function linkedNotice(sid, notice) {
  return noticeCallout(notice, [
    el("a", { href: noticeEventsHref(sid, notice) }, t("notice.events")),
    button(t("notice.health"), () => showHealth(sid), { class: "link" }),
  ]);
}

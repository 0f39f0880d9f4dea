// The overview's chart: a bar for each day, of its cost, or of its tokens where nothing has a price.

import { t } from "i18n";
import { el } from "render/dom.js";
import { compact, shortDay } from "render/format.js";
import { costText, money } from "render/money.js";
import { isDay } from "../../core/choices.js";
import { dayOf } from "../../core/zone.js";
import { questionsHref } from "./selection.js";

/** @import { Selection } from "./selection.js" */

const MAX_DAYS = 366;
const MAX_LABELS = 7;
/** The fewest days that get a chart. Fewer bars would be as wide as tiles. */
const MIN_DAYS = 2;

/** @param {string} key */
const dateOf = (key) => new Date(`${key}T12:00`);

/**
 * @param {string} key
 * @param {number} days
 */
function dayBefore(key, days) {
  const date = dateOf(key);
  date.setDate(date.getDate() - days);
  return dayOf(date);
}

/**
 * The days of the period, those with no usage too. An open end is where the usage ends.
 * @param {Selection} selection
 * @param {string[]} used The days with usage, in order.
 */
function daysOf({ since, until }, used) {
  const today = dayOf(new Date());
  const span = /^(\d{1,5})d$/.exec(since);
  const first = span ? dayBefore(today, Number(span[1])) : isDay(since) ? since : used[0];
  const lastUsed = used[used.length - 1];
  const end = isDay(until) && until < today ? until : today;
  const last = (since || until) && end > lastUsed ? end : lastUsed;
  const days = [];
  for (let day = last; day >= first && days.length < MAX_DAYS; day = dayBefore(day, 1)) days.unshift(day);
  return days;
}

/**
 * The least round number that is at least `most`.
 * @param {number} most
 */
function roundTop(most) {
  const power = 10 ** Math.floor(Math.log10(most));
  return power * ([1, 2, 4, 6, 8].find((step) => step * power >= most) ?? 10);
}

/**
 * @param {string} day
 * @param {Api.UsageRow} row
 * @param {number} share
 * @param {Selection} selection
 */
function bar(day, row, share, selection) {
  const figures = [row.cost !== null && costText(row), t("tokens", { count: compact(row.tokens) })];
  const label = [shortDay(dateOf(day), { weekday: true }), ...figures, t("count.questions", { n: row.questions })];
  const title = label.filter(Boolean).join(" · ");
  const href = questionsHref(selection, { since: day, until: day });
  const element = el(
    "a",
    { class: "day", href, title, "aria-label": title },
    el("i", { "data-unpriced": share === 0 }),
  );
  element.style.setProperty("--share", `${100 * share}%`);
  return element;
}

/** @param {string[]} days */
function axis(days) {
  const every = Math.ceil(days.length / MAX_LABELS);
  const labels = days.map((day, index) => {
    const place = (days.length - 1 - index) / every;
    const label = Number.isInteger(place) && el("span", { "data-minor": place % 2 === 1 }, shortDay(dateOf(day)));
    return el("span", {}, label);
  });
  return el("div", { class: "day-labels", "aria-hidden": "true", "data-dense": every > 1 }, labels);
}

/**
 * @param {Api.Overview} overview
 * @param {Selection} selection
 */
export function dayChart({ days: rows, total }, selection) {
  const byDay = new Map(rows.filter((row) => isDay(row.key ?? "")).map((row) => [row.key ?? "", row]));
  const used = [...byDay.keys()];
  const days = used.length > 0 ? daysOf(selection, used) : [];
  if (days.length < MIN_DAYS) return null;

  const showsCost = !!total.cost;
  /** @param {Api.UsageRow | undefined} row */
  const heightOf = (row) => (showsCost ? row?.cost : row?.tokens) ?? 0;
  const top = roundTop(Math.max(...days.map((day) => heightOf(byDay.get(day)))) || 1);
  const scale = [top, top / 2].map((value) => el("span", {}, showsCost ? money(value) : compact(value)));
  const bars = days.map((day) => {
    const row = byDay.get(day);
    return row ? bar(day, row, heightOf(row) / top, selection) : el("span", { class: "day" });
  });
  return el(
    "figure",
    { class: "days", "aria-label": t(showsCost ? "overview.cost_by_day" : "overview.tokens_by_day") },
    el("div", { class: "day-scale", "aria-hidden": "true" }, scale),
    el("div", { class: "day-bars" }, bars),
    axis(days),
    used[0] < days[0] && el("figcaption", { class: "muted" }, t("overview.last_days_only", { n: MAX_DAYS })),
  );
}

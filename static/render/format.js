// Figures and times in the reader's language. Unknown is a dash, never 0.

import { locale, t } from "i18n";

export const UNKNOWN = "–";

/** @type {Map<string, Intl.NumberFormat | Intl.DateTimeFormat>} */
const formatters = new Map();

/**
 * Formats a value with a cached formatter, since making one costs far more than using it.
 * @param {typeof Intl.NumberFormat | typeof Intl.DateTimeFormat} Kind
 * @param {Intl.NumberFormatOptions & Intl.DateTimeFormatOptions} options
 * @param {number} value
 * @returns {string}
 */
function format(Kind, options, value) {
  const key = JSON.stringify([Kind.name, locale(), options]);
  const formatter = formatters.get(key) ?? Reflect.construct(Kind, [locale(), options]);
  formatters.set(key, formatter);
  return formatter.format(value);
}

/** @param {number | null} n */
export const exact = (n) => (n == null ? UNKNOWN : format(Intl.NumberFormat, {}, n));

/** @param {number | null} n */
export const compact = (n) =>
  n == null ? UNKNOWN : format(Intl.NumberFormat, { notation: "compact", maximumFractionDigits: 1 }, n);

/** @param {number | null} share */
export const percent = (share) => (share == null ? UNKNOWN : format(Intl.NumberFormat, { style: "percent" }, share));

/** @param {number | null} n */
export function bytes(n) {
  if (n == null) return UNKNOWN;
  const power = Math.min(3, Math.floor(Math.log10(Math.max(1, n)) / 3));
  return `${(n / 1000 ** power).toFixed(power ? 1 : 0)} ${["B", "kB", "MB", "GB"][power]}`;
}

/** @param {number | null} ms */
export function duration(ms) {
  if (ms == null) return UNKNOWN;
  if (ms < 1000) return t("unit.ms", { n: Math.round(ms) });
  if (ms < 59_950) return t("unit.s", { n: (ms / 1000).toFixed(1) });
  const seconds = Math.round(ms / 1000);
  const minutes = Math.floor(seconds / 60);
  if (minutes < 60) return t("unit.min", { m: minutes, s: seconds % 60 });
  return t("unit.h", { h: Math.floor(minutes / 60), m: minutes % 60 });
}

/** @type {Intl.DateTimeFormatOptions} */
const CLOCK = { hour: "2-digit", minute: "2-digit", hourCycle: "h23" };
/** @type {Intl.DateTimeFormatOptions} */
const DAY = { month: "short", day: "numeric" };
const HALF_A_YEAR_MS = 182 * 24 * 3600_000;

/**
 * @param {number | null} time
 * @param {Intl.DateTimeFormatOptions} options
 */
const timeAs = (time, options) =>
  time == null || Number.isNaN(new Date(time).getTime()) ? UNKNOWN : format(Intl.DateTimeFormat, options, time);

/** @param {number | null} time */
export const fullTime = (time) => timeAs(time, { year: "numeric", ...DAY, ...CLOCK });

/** @param {number | null} time */
export const clockTime = (time) => timeAs(time, { ...CLOCK, second: "2-digit" });

/**
 * @param {Date} date
 * @param {{ weekday?: boolean, year?: boolean }} [also]
 */
export const shortDay = (date, { weekday, year } = {}) =>
  timeAs(date.getTime(), { ...DAY, weekday: weekday ? "short" : undefined, year: year ? "numeric" : undefined });

/** @param {string} day As the API names it, such as 2026-12-24. */
export const dayText = (day) => shortDay(new Date(`${day}T12:00`), { year: true });

/**
 * A time in short: the clock for today, else the day. The year is given unless it is this one, or the day is recent.
 * @param {number | null} time
 * @param {boolean} [withClock] Give the time of day for earlier days too.
 */
export function shortTime(time, withClock = false) {
  const [then, now] = [new Date(time ?? 0), new Date()];
  if (then.toDateString() === now.toDateString()) return timeAs(time, CLOCK);
  const isRecent = then < now && now.getTime() - then.getTime() < HALF_A_YEAR_MS;
  const year = isRecent || then.getFullYear() === now.getFullYear() ? undefined : "numeric";
  // With its year, a Chinese date in words would crowd out the figures beside it.
  const month = year && locale().startsWith("zh") ? "numeric" : DAY.month;
  return timeAs(time, { year, ...DAY, month, ...(withClock && CLOCK) });
}

/** @param {(number | null | undefined)[]} counts */
export function sum(counts) {
  const known = counts.filter((count) => count != null);
  return known.length ? known.reduce((a, b) => a + b) : null;
}

/** @param {Api.Usage | null | undefined} usage */
export const inputTokens = (usage) => sum([usage?.uncached_input, usage?.cache_read, usage?.cache_write]);

/** @param {Api.Usage | null | undefined} usage */
export const allTokens = (usage) => sum([inputTokens(usage), usage?.output]);

/**
 * All that was spent, whatever the cause.
 * @param {Spending} spending
 * @returns {Api.Usage}
 */
export function wholeUsage({ usage, retry_usage, compaction_usage, subagent_usage }) {
  /** @param {keyof Api.Usage} kind */
  const total = (kind) => sum([usage, retry_usage, compaction_usage, subagent_usage].map((each) => each?.[kind]));
  return {
    uncached_input: total("uncached_input"),
    cache_read: total("cache_read"),
    cache_write: total("cache_write"),
    output: total("output"),
    reasoning: total("reasoning"),
  };
}

/**
 * The share of the input that was read from the cache.
 * @param {Api.Usage} usage
 */
export function hitRate(usage) {
  const input = inputTokens(usage);
  return !input || usage.cache_read == null ? null : usage.cache_read / input;
}

/**
 * What was spent, by cause, leaving out causes that cost nothing.
 * @param {Spending} spending
 * @returns {[string, number | null][]}
 */
export function spendingParts(spending) {
  /** @type {[string, number | null][]} */
  const extras = [
    [t("spent.retries"), allTokens(spending.retry_usage)],
    [t("spent.compaction"), allTokens(spending.compaction_usage)],
    [t("spent.subagents"), allTokens(spending.subagent_usage)],
  ];
  return [[t("spent.replies"), allTokens(spending.usage)], ...extras.filter(([, tokens]) => tokens)];
}

/** @param {Api.Chat} chat */
export const chatTitle = (chat) =>
  (chat.subagent && chat.label) || chat.title || chat.first_question || (chat.loaded ? t("session.untitled") : chat.id);

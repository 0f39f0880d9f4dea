// The browser's time zone, in the form that the server takes. Behind WSL or a tunnel, the server's is another.

const MINUTE = 60_000;
const WEEK = 7 * 24 * 60 * MINUTE;
const WEEKS_BACK = 4 * 52;
const WEEKS_AHEAD = 8;

/** @param {number} time */
const offsetAt = (time) => -new Date(time).getTimezoneOffset();

/**
 * The minute at which the offset changes between two times.
 * @param {number} before
 * @param {number} after
 * @returns {number}
 */
function changeBetween(before, after) {
  if (after - before <= MINUTE) return after;
  const middle = before + Math.floor((after - before) / 2 / MINUTE) * MINUTE;
  return offsetAt(middle) === offsetAt(before) ? changeBetween(middle, after) : changeBetween(before, middle);
}

function describeZone() {
  const start = (Math.floor(Date.now() / WEEK) - WEEKS_BACK) * WEEK;
  const parts = [`${offsetAt(start)}`];
  for (let time = start; time < Date.now() + WEEKS_AHEAD * WEEK; time += WEEK) {
    const offset = offsetAt(time + WEEK);
    if (offset !== offsetAt(time)) parts.push(`${changeBetween(time, time + WEEK)}:${offset}`);
  }
  return parts.join(",");
}

export const zone = describeZone();

/**
 * A day in that zone, as the API names it.
 * @param {Date} date
 */
export function dayOf(date) {
  const parts = [date.getFullYear(), date.getMonth() + 1, date.getDate()];
  return parts.map((part) => String(part).padStart(2, "0")).join("-");
}

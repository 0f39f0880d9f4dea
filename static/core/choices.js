// Choosing a project or a period, wherever the page looks across sessions.

import { t, term } from "i18n";
import { el, setChildren } from "render/dom.js";
import { state } from "./store.js";

/** @typedef {{ value: string, label: string }} Option */
/** @typedef {{ since: string, until: string }} Period A period as the API takes it. Empty means no bound. */

const DAYS_OF_PERIODS = [7, 30, 90];
const CALENDAR_PERIODS = ["yesterday", "this-week", "last-week", "this-month", "last-month"];
const BETWEEN_DATES = "dates";

/** @param {string} date */
export const isDay = (date) => /^\d{4}-\d\d-\d\d$/.test(date);

/**
 * The `since` for the last so many days, today included.
 * @param {number} days
 */
export const lastDays = (days) => `${days - 1}d`;

/** @param {string} path */
export const folderName = (path) => path.split(/[\\/]/).findLast(Boolean) ?? path;

/**
 * The projects to choose from. Those that share a name are told apart by their paths.
 * @returns {Option[]}
 */
export function projectOptions() {
  const named = state.workspaces.map(({ path, title }) => ({ value: path, label: title || folderName(path) }));
  const byName = Map.groupBy(named, (option) => option.label);
  return named.map(({ value, label }) => ({ value, label: byName.get(label)?.length === 1 ? label : value }));
}

/** A chip with a list to choose from. */
export class Chooser {
  #drawn = "";
  #unchosen;

  /**
   * @param {string} name
   * @param {(value: string) => void} change
   * @param {string} [unchosen] What choosing nothing is called. Without it, the chip then shows its name.
   */
  constructor(name, change, unchosen) {
    this.#unchosen = { idle: unchosen ?? name, offered: unchosen ?? t("filter.any") };
    /** @type {HTMLSelectElement} */
    this.element = el("select", { class: "filter", "aria-label": name, onchange: () => change(this.element.value) });
  }

  /**
   * @param {Option[]} options
   * @param {string} chosen An address may name a value that is not among the options.
   */
  show(options, chosen) {
    const all = [{ value: "", label: chosen ? this.#unchosen.offered : this.#unchosen.idle }, ...options];
    if (all.every((option) => option.value !== chosen)) all.push({ value: chosen, label: chosen });
    // Drawing the options again would close a list that is open.
    if (JSON.stringify(all) !== this.#drawn) {
      this.#drawn = JSON.stringify(all);
      const elements = all.map(({ value, label }) => el("option", { value }, label));
      setChildren(this.element, elements);
    }
    this.element.value = chosen;
    this.element.toggleAttribute("data-set", chosen !== "");
  }
}

/** A chip with some spans back from today, and two dates that show if they are asked for. */
export class PeriodChooser {
  /** Whether dates were asked for, although none may have been entered yet. */
  wantsDates = false;
  #since = this.#dateInput(t("filter.since"));
  #until = this.#dateInput(t("filter.until"));
  dates = el("span", { class: "filter-dates" }, this.#since, "–", this.#until);
  /** @type {Period} */
  #shown = { since: "", until: "" };
  #chooser;
  #change;

  /**
   * @param {(period: Period, isRetyped?: boolean) => void} change Told whether this only goes on with a date's typing.
   * @param {string} [unchosen]
   */
  constructor(change, unchosen) {
    this.#change = change;
    this.#chooser = new Chooser(t("filter.period"), (value) => this.#choose(value), unchosen);
    this.element = this.#chooser.element;
  }

  /** @param {Period} period */
  show({ since, until }) {
    const isSpan = since !== "" && !isDay(since) && (until === "" || until === since);
    const showsDates = !isSpan && (this.wantsDates || since !== "" || until !== "");
    const options = [
      { value: lastDays(1), label: t("period.today") },
      ...DAYS_OF_PERIODS.map((n) => ({ value: lastDays(n), label: t("period.days", { n }) })),
      ...CALENDAR_PERIODS.map((value) => ({ value, label: term("period", value) })),
      { value: BETWEEN_DATES, label: t("period.dates") },
    ];
    this.#chooser.show(options, showsDates ? BETWEEN_DATES : since);
    this.dates.hidden = !showsDates;
    // Setting a value would move the caret of someone who is typing it.
    if (since !== this.#shown.since && since !== this.#since.value) this.#since.value = isDay(since) ? since : "";
    if (until !== this.#shown.until && until !== this.#until.value) this.#until.value = isDay(until) ? until : "";
    this.#shown = { since, until };
  }

  /** @param {string} value */
  #choose(value) {
    this.wantsDates = value === BETWEEN_DATES;
    this.#change({ since: this.wantsDates ? "" : value, until: CALENDAR_PERIODS.includes(value) ? value : "" });
  }

  /** @param {string} label */
  #dateInput(label) {
    let isRetyped = false;
    const onfocus = () => {
      isRetyped = false;
    };
    const onchange = () => {
      const period = { since: this.#since.value, until: this.#until.value };
      // On the way to 2026, the browser reports the years 0002, 0020 and 0202.
      if (period.since.startsWith("0") || period.until.startsWith("0")) return;
      this.wantsDates = true;
      this.#change(period, isRetyped);
      isRetyped = true;
    };
    return el("input", { class: "filter", type: "date", max: "9999-12-31", "aria-label": label, onfocus, onchange });
  }
}

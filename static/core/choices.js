// Choosing a project or a period, wherever the page looks across sessions.

import { t } from "i18n";
import { el, setChildren } from "render/dom.js";
import { state } from "./store.js";

/** @typedef {{ value: string, label: string }} Option */

/** A span includes both its first day and today. */
const DAYS_OF_PERIODS = [7, 30, 90];

/** @param {string} date */
export const isDay = (date) => /^\d{4}-\d\d-\d\d$/.test(date);

/** @returns {Option[]} Values for `since`. */
export function periodOptions() {
  const spans = DAYS_OF_PERIODS.map((n) => ({ value: `${n - 1}d`, label: t("period.days", { n }) }));
  return [{ value: "0d", label: t("period.today") }, ...spans];
}

/** @param {string} path */
export const folderName = (path) => path.split(/[\\/]/).findLast(Boolean) ?? path;

/** @returns {Option[]} Projects that share a name are told apart by their paths. */
export function projectOptions() {
  const named = state.workspaces.map(({ path, title }) => ({ value: path, label: title ?? folderName(path) }));
  const byName = Map.groupBy(named, (option) => option.label);
  return named.map(({ value, label }) => ({ value, label: byName.get(label)?.length === 1 ? label : value }));
}

/**
 * A chip with a list to choose from. While nothing is chosen, it shows its name.
 * @param {string} name
 * @param {(value: string) => void} change
 */
export function chooser(name, change) {
  /** @type {HTMLSelectElement} */
  const element = el("select", { class: "filter", "aria-label": name, onchange: () => change(element.value) });
  let drawn = "";

  /**
   * @param {Option[]} options
   * @param {string} chosen An address may name a value that is not among the options.
   * @param {string} [unchosen] The first option's label while nothing is chosen.
   */
  function show(options, chosen, unchosen = name) {
    const all = [{ value: "", label: chosen ? t("filter.any") : unchosen }, ...options];
    if (all.every((option) => option.value !== chosen)) all.push({ value: chosen, label: chosen });
    // Drawing the options again would close a list that is open.
    if (JSON.stringify(all) !== drawn) {
      drawn = JSON.stringify(all);
      setChildren(
        element,
        all.map(({ value, label }) => el("option", { value }, label)),
      );
    }
    element.value = chosen;
    element.toggleAttribute("data-set", chosen !== "");
  }
  return { element, show };
}

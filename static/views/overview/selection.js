// The overview's period, project and table, as its address has them, and the links to what is behind a figure.

import { overviewHref, withSearch } from "../../core/address.js";
import { lastDays } from "../../core/choices.js";

/** @typedef {{ since: string, until: string, project: string, by: "project" | "model" }} Selection */

const DEFAULT_SINCE = lastDays(30);
/** Stands for no `since`, since an address without one has the default. */
const ALL_TIME = "all";

/**
 * @param {URLSearchParams} params
 * @returns {Selection}
 */
export function selectionOf(params) {
  const since = params.get("since") ?? DEFAULT_SINCE;
  const project = params.get("project") ?? "";
  const by = params.get("by") === "model" || project ? "model" : "project";
  return { since: since === ALL_TIME ? "" : since, until: params.get("until") ?? "", project, by };
}

/** @param {Selection} selection */
export function hrefOf({ since, until, project, by }) {
  const sinceParam = since === DEFAULT_SINCE ? null : since || ALL_TIME;
  return overviewHref({ since: sinceParam, until, project, by: by === "model" && !project ? by : null });
}

/**
 * The same overview, with the questions behind a figure listed in the middle pane.
 * @param {Selection} selection
 * @param {import("../../core/address.js").Search} [narrowed]
 */
export function questionsHref(selection, narrowed = {}) {
  const { since, until, project } = selection;
  const filters = Object.entries({ since, until, project, ...narrowed }).filter(([, value]) => value);
  return withSearch(hrefOf(selection), { ...Object.fromEntries(filters), spent: "1" });
}

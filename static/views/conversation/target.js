// What an address points at within a question.

import { byId } from "render/dom.js";

/**
 * @typedef {object} Target
 * @property {string | null} find A search's terms.
 * @property {string} scope Where they were found.
 * @property {string | null} part In the scope `everything`, the kind of text that the hit was in.
 * @property {number | null} match A match's index. The address counts from 1.
 * @property {string | null} file A changed file's path.
 * @property {number | null} call A call's number.
 * @property {number | null} item An item's index. The address counts from 1.
 * @property {string | null} fork The id of a fork that branches off after the question.
 * @property {boolean} end How the turn ended.
 */

/** @param {string | null} text */
const asNumber = (text) => (text && /^\d+$/.test(text) ? Number(text) : null);

/**
 * @param {URLSearchParams} params
 * @returns {Target}
 */
export function targetOf(params) {
  const item = asNumber(params.get("item"));
  const match = asNumber(params.get("match"));
  return {
    find: params.get("find") || null,
    scope: params.get("in") ?? "all",
    part: params.get("part"),
    match: match ? match - 1 : null,
    file: params.get("file"),
    call: asNumber(params.get("call")),
    item: item ? item - 1 : null,
    fork: params.get("fork"),
    end: params.get("at") === "end",
  };
}

/** @param {string} scope */
export const coversCalls = (scope) => ["tools", "commands", "everything"].includes(scope);

/** @param {Target} target */
export function mayPointAtCall({ find, scope, file, call, item }) {
  return file !== null || call !== null || item !== null || (find !== null && coversCalls(scope));
}

/**
 * Whether a target is more than the question's start.
 * @param {Target} target
 */
export function pointsAtSomething(target) {
  return mayPointAtCall(target) || target.find !== null || target.fork !== null || target.end;
}

/** @type {Element | null | undefined} */
let marked = null;

/**
 * Marks an element as what the address points at, in place of the one before.
 * @param {Element | null | undefined} element
 */
export function markTarget(element) {
  marked?.removeAttribute("data-targeted");
  marked = element;
  marked?.setAttribute("data-targeted", "");
}

export const markedTarget = () => byId("reader").querySelector("[data-targeted]");

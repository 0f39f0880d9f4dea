// Page addresses: #/ for the overview, #//files, #/<sid>/<seq>, #/<sid>/workflow/<turn>, #/<sid>/events and
// #/<sid>/subagents.
// Any of them may end in the search that the middle pane shows, as parameters whose names begin with "s.".

import { el } from "render/dom.js";

import { pathWith } from "./api.js";

/** @import { Params } from "./api.js" */

/**
 * Percent-decodes a text. One with a stray percent sign is left as it is.
 * @param {string} text
 */
function decode(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** @typedef {Record<string, string>} Search Its text as `q`, its `scope`, `where` it looks, and its filters. */

const SEARCH_PREFIX = "s.";

/** @param {string} href */
function withoutSearch(href) {
  const [path, ...query] = href.split("?");
  const params = query.join("?").split("&");
  const kept = params.filter((param) => param !== "" && !param.startsWith(SEARCH_PREFIX));
  return kept.length > 0 ? `${path}?${kept.join("&")}` : path;
}

/**
 * @param {string} href
 * @param {Search} search
 */
export function withSearch(href, search) {
  const place = withoutSearch(href);
  const params = new URLSearchParams(Object.entries(search).map(([name, value]) => [SEARCH_PREFIX + name, value]));
  if (params.size === 0) return place;
  return `${place || "#/"}${place.includes("?") ? "&" : "?"}${params}`;
}

/** @returns {Search} */
export function searchInAddress() {
  const [, ...query] = location.hash.split("?");
  const params = [...new URLSearchParams(query.join("?"))].filter(([name]) => name.startsWith(SEARCH_PREFIX));
  return Object.fromEntries(params.map(([name, value]) => [name.slice(SEARCH_PREFIX.length), value]));
}

/** @param {Search} search */
export function putSearchInAddress(search) {
  const href = withSearch(location.hash, search);
  if (href !== location.hash) history.replaceState(history.state, "", href || "#/");
}

/**
 * Changes the place in the address, without going anywhere. The search stays.
 * @param {string} href
 */
export function putPlaceInAddress(href) {
  history.replaceState(history.state, "", withSearch(href, searchInAddress()));
}

/** @returns {Place} */
export function currentPlace() {
  const hash = withoutSearch(location.hash) || "#/";
  const [path, ...query] = hash.replace(/^#\/?/, "").split("?");
  const params = new URLSearchParams(query.join("?"));
  const [sid, second, third] = path.split("/").map(decode);
  if (second === "workflow" || second === "events" || second === "subagents") {
    return { hash, sid: sid || null, view: second, key: third || null, params };
  }
  return { hash, sid: sid || null, view: "chat", key: second || null, params };
}

/** @param {Params} [params] */
export const overviewHref = (params) => `#${pathWith([""], params)}`;

/**
 * The address of the list of files, or with a `path` of that file's history. Its first segment is empty, since any
 * word could be a session's id.
 * @param {Params} [params]
 */
export const filesHref = (params) => `#${pathWith(["", "files"], params)}`;

/** @param {Place} place */
export const isFilesPlace = ({ sid, key }) => sid === null && key === "files";

/**
 * @param {string} sid
 * @param {Params} [params]
 */
export const sessionHref = (sid, params) => `#${pathWith([sid], params)}`;

/**
 * A question's address. It carries the message's id as `m`, since migration renumbers seqs.
 * @param {string} sid
 * @param {{ seq: Key, message_id?: string | null }} question
 * @param {Params} [params]
 */
export const questionHref = (sid, { seq, message_id }, params) =>
  `#${pathWith([sid, seq], { m: message_id, ...params })}`;

/**
 * @param {string} sid
 * @param {Key | null} [turn]
 * @param {Params} [params]
 */
export function workflowHref(sid, turn, params) {
  const segments = turn == null ? [sid, "workflow"] : [sid, "workflow", turn];
  return `#${pathWith(segments, params)}`;
}

/**
 * @param {string} sid
 * @param {Params} [params]
 */
export const eventsHref = (sid, params) => `#${pathWith([sid, "events"], params)}`;

/**
 * @param {string} sid
 * @param {Params} [params]
 */
export const subagentsHref = (sid, params) => `#${pathWith([sid, "subagents"], params)}`;

/** An id for the current entry of the browser's history. Back and Forward lead to an earlier id again. */
export function historyEntryId() {
  if (!history.state) history.replaceState(Math.random(), "");
  return /** @type {number} */ (history.state);
}

/**
 * Goes to an address. If it is the current one, that place is shown afresh.
 * @param {string} href
 */
export function go(href) {
  if (withoutSearch(href) === currentPlace().hash) dispatchEvent(new HashChangeEvent("hashchange"));
  else location.hash = href;
}

/**
 * Goes to an address that takes the current one's place in the browser's history.
 * @param {string} href
 */
export function goInstead(href) {
  location.replace(href);
}

/**
 * A link to a place in an answer. The browser does nothing for the current address, but the place may have been
 * scrolled away from.
 * @param {import("render/dom.js").Attributes} attributes
 * @param {string} href
 * @param {Child} content
 */
export function placeLink(attributes, href, content) {
  const onclick = () => {
    if (href === location.hash) go(href);
  };
  return el("a", { ...attributes, href, onclick }, content);
}

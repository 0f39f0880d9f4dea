// Page addresses: #/<sid>/<seq>, #/<sid>/workflow/<turn>, #/<sid>/events and #/<sid>/subagents.

import { pathWith } from "./api.js";

/** @import { Params } from "./api.js" */

/** @param {string} text A stray percent sign leaves it as it is. */
function decode(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** @returns {Place} */
export function currentPlace() {
  const { hash } = location;
  const [path, ...query] = hash.replace(/^#\/?/, "").split("?");
  const params = new URLSearchParams(query.join("?"));
  const [sid, second, third] = path.split("/").map(decode);
  if (second === "workflow" || second === "events" || second === "subagents") {
    return { hash, sid: sid || null, view: second, key: third || null, params };
  }
  return { hash, sid: sid || null, view: "chat", key: second || null, params };
}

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
  if (href === location.hash) dispatchEvent(new HashChangeEvent("hashchange"));
  else location.hash = href;
}

// Page addresses: #/<sid>/<seq>, #/<sid>/workflow/<turn> and #/<sid>/events.

import { pathWith } from "./api.js";

/** @import { Params } from "./api.js" */

/** @param {string} text */
function decode(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** @returns {Place} */
export function currentPlace() {
  const [path, ...query] = location.hash.replace(/^#\/?/, "").split("?");
  const [sid, second, third] = path.split("/").map(decode);
  const view = second === "workflow" || second === "events" ? second : "chat";
  return {
    hash: location.hash,
    sid: sid || null,
    view,
    key: (view === "chat" ? second : third) || null,
    params: new URLSearchParams(query.join("?")),
  };
}

/**
 * @param {string} sid
 * @param {Params} [params]
 */
export const sessionHref = (sid, params) => `#${pathWith([sid], params)}`;

/**
 * Migration renumbers seqs, so the message's id goes along.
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
export const workflowHref = (sid, turn, params) =>
  `#${pathWith([sid, "workflow", ...(turn == null ? [] : [turn])], params)}`;

/**
 * @param {string} sid
 * @param {Params} [params]
 */
export const eventsHref = (sid, params) => `#${pathWith([sid, "events"], params)}`;

/** Names the current entry of the browser's history. Back and Forward give an earlier name again. */
export function visitName() {
  if (!history.state) history.replaceState(Math.random(), "");
  return /** @type {number} */ (history.state);
}

/** @param {string} href Going to where one already is shows that place afresh. */
export function go(href) {
  if (href === location.hash) dispatchEvent(new HashChangeEvent("hashchange"));
  else location.hash = href;
}

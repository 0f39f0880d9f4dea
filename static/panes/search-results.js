// The list of a search's hits, grouped by session.

import { t, term } from "i18n";
import { el } from "render/dom.js";
import { chatTitle, shortTime } from "render/format.js";
import { pathText } from "render/widgets.js";
import { go, questionHref } from "../core/address.js";
import { state } from "../core/store.js";
import { WindowedList } from "../core/windowed.js";

/** @import { Row } from "../core/windowed.js" */

const HEADING_HEIGHT = 50;
const HIT_HEIGHT = 84;

/** @param {Api.Hit} hit */
const rowKey = (hit) => `${hit.sid} ${hit.seq}`;

/** @param {Api.Hit} hit */
const isOpen = (hit) => hit.sid === state.place.sid && hit.seq === state.question?.seq;

/** @param {Api.Hit} hit */
function snippet(hit) {
  const characters = [...hit.snippet]; // the server counts code points, not UTF-16 units
  /** @type {Child[]} */
  const parts = [];
  let done = 0;
  for (const [start, end] of hit.marks) {
    parts.push(characters.slice(done, start).join(""));
    parts.push(el("mark", {}, characters.slice(start, end).join("")));
    done = end;
  }
  parts.push(characters.slice(done).join(""));
  return el("span", { class: "row-text snippet" }, parts);
}

/**
 * @param {Api.Hit} hit
 * @param {string} href
 * @param {boolean} current
 */
function hitRow(hit, href, current) {
  /** @param {MouseEvent} event The browser ignores a link to the current address, but its match should be shown. */
  const onclick = (event) => {
    const opensNewTab = event.ctrlKey || event.metaKey;
    if (href === location.hash && !opensNewTab) go(href);
  };
  const question = hit.question || term("kind", hit.kind);
  return el(
    "a",
    { class: "row hit", href, "aria-current": current && "page", onclick },
    el(
      "span",
      { class: "row-meta" },
      el("span", { class: "ordinal" }, hit.number),
      el("span", { class: "line" }, hit.part === "q" ? t("search.in_question") : question),
      el("time", {}, shortTime(hit.time)),
    ),
    snippet(hit),
  );
}

/** @param {string} sid */
function sessionHeading(sid) {
  const chat = state.chats.get(sid);
  return el(
    "div",
    { class: "hit-group" },
    el("h3", { class: "line" }, chat ? chatTitle(chat) : sid),
    chat?.cwd && pathText(chat.cwd),
  );
}

export class HitList {
  #list;
  /** @type {Api.Hit[]} */
  #hits = [];
  /** What a hit's address carries, so that the conversation can highlight the matches. */
  #findParams = {};

  /** @param {HTMLElement} scroller */
  constructor(scroller) {
    this.#list = new WindowedList(scroller);
    this.element = this.#list.element;
  }

  /**
   * Takes the hits that the next `draw` shows.
   * @param {Api.Results} results
   * @param {string} scope
   */
  set(results, scope) {
    this.#hits = results.hits;
    this.#findParams = { find: JSON.stringify(results.terms), in: scope };
  }

  clear() {
    this.#hits = [];
  }

  draw() {
    /** @type {Row[]} */
    const rows = [];
    for (const [sid, hits] of Map.groupBy(this.#hits, (hit) => hit.sid)) {
      const loaded = state.chats.get(sid)?.loaded;
      rows.push({ key: `session ${sid}`, shows: loaded, height: HEADING_HEIGHT, build: () => sessionHeading(sid) });
      rows.push(...hits.map((hit) => this.#row(hit)));
    }
    this.#list.setRows(rows);
  }

  openFirst() {
    this.#open(0);
  }

  /**
   * Opens the hit beside the open one, or the first if none is open.
   * @param {1 | -1} direction
   * @returns {boolean} Whether there are any hits.
   */
  step(direction) {
    const index = this.#hits.findIndex(isOpen);
    this.#open(index < 0 ? 0 : index + direction);
    return this.#hits.length > 0;
  }

  /** @param {number} index */
  #open(index) {
    const hit = this.#hits[index];
    if (!hit) return;
    go(this.#hrefOf(hit));
    this.#list.reveal(rowKey(hit));
  }

  /** @param {Api.Hit} hit */
  #hrefOf(hit) {
    return questionHref(hit.sid, hit, this.#findParams);
  }

  /**
   * @param {Api.Hit} hit
   * @returns {Row}
   */
  #row(hit) {
    const href = this.#hrefOf(hit);
    const current = isOpen(hit);
    const build = () => hitRow(hit, href, current);
    return { key: rowKey(hit), shows: [hit, href, current], height: HIT_HEIGHT, build };
  }
}

// The Events tab: the log's own rows.

import { t, term } from "i18n";
import { byId, el, fold, setChildren } from "render/dom.js";
import { bytes, clockTime, exact, percent } from "render/format.js";
import { exactJson } from "render/json-exact.js";
import { jsonTree } from "render/json-tree.js";
import { asObject, asText } from "render/values.js";
import { button, callout, checkbox, emptyState, facts, searchBox } from "render/widgets.js";
import { eventsHref } from "../../core/address.js";
import { api, Latest } from "../../core/api.js";
import { isAtEnd, scrollToEnd } from "../../core/scrolling.js";
import { openLogEpoch, replaceAddress } from "../../core/store.js";
import { WindowedList } from "../../core/windowed.js";

const EVENTS_PER_PAGE = 300;
const TYPING_PAUSE_MS = 200;
const ROW_HEIGHT = 32;
const PREVIEW_CHARACTERS = 240;
const UNREADABLE = "viewer/unreadable";

/** @typedef {{ type: string | null, after: string | null, slim: "0" | null }} Query The address's parameters. */

/** @param {Record<string, unknown>} event */
function eventRow(event) {
  // A row that packs several stream chunks has the seq and time of its first.
  const seq = event.seq ?? event.seq0;
  const time = event.time ?? event.time0;
  const isUnreadable = event.type === UNREADABLE;
  const gist = isUnreadable
    ? el("span", { class: "line" }, term("problem", asText(asObject(event.data).kind)))
    : el("span", { class: "line mono muted" }, exactJson(event.data)?.slice(0, PREVIEW_CHARACTERS));
  return fold(
    { class: "card event", "data-status": isUnreadable && "failed" },
    [
      el("span", { class: "card-number" }, typeof seq === "number" ? seq : "?"),
      el("span", { class: "card-name mono" }, asText(event.type)),
      gist,
      el("span", { class: "card-time" }, clockTime(typeof time === "number" ? time : null)),
    ],
    () => el("div", { class: "card-body" }, jsonTree(event, 1)),
  );
}

/**
 * How many events are listed, and how many bytes slimming has left out of them.
 * @param {Api.EventPage} page
 * @param {boolean} isSlim
 */
function sizeFacts({ events, next, raw_bytes, saved_bytes }, isSlim) {
  const count = t(next === null ? "count.events" : "events.loaded", { n: events.length });
  if (!isSlim) return facts([count, bytes(raw_bytes)]);
  const share = percent(raw_bytes > 0 ? saved_bytes / raw_bytes : 0);
  return facts([count, t("events.saved", { saved: bytes(saved_bytes), raw: bytes(raw_bytes), share })]);
}

/**
 * Two pages that follow each other, as one.
 * @param {Api.EventPage} first
 * @param {Api.EventPage} second
 * @returns {Api.EventPage}
 */
function joinPages(first, second) {
  return {
    ...second,
    unsettled: joinUnsettled(first.unsettled, second.unsettled),
    events: [...first.events, ...second.events],
    raw_bytes: first.raw_bytes + second.raw_bytes,
    saved_bytes: first.saved_bytes + second.saved_bytes,
  };
}

/**
 * @param {Api.Unsettled | null} first
 * @param {Api.Unsettled | null} second
 */
function joinUnsettled(first, second) {
  if (!first || !second) return first ?? second;
  return { ...first, events: first.events + second.events, raw_bytes: first.raw_bytes + second.raw_bytes };
}

/**
 * A page without the events of a step that had no message yet.
 * @param {Api.EventPage} page
 * @param {Api.Unsettled} unsettled
 * @returns {Api.EventPage}
 */
const settledPart = (page, unsettled) => ({
  ...page,
  events: page.events.slice(0, page.events.length - unsettled.events),
  raw_bytes: page.raw_bytes - unsettled.raw_bytes,
  last: unsettled.after,
  unsettled: null,
});

/** @implements {View} */
export class EventsView {
  #list = new WindowedList(byId("reader"));
  #size = el("span", { class: "toolbar-end", role: "status" });
  #top = el("div");
  #foot = el("div", { class: "list-foot" });
  #types = el("datalist", { id: "event-types" });
  #box = searchBox(t("events.filter"), (type) => this.#changeQuery({ type, after: null }, TYPING_PAUSE_MS));
  #slim = checkbox(t("events.slim"), true, (slim) => this.#changeQuery({ slim: slim ? null : "0" }, 0), "switch");
  #latest = new Latest();
  #loading = false;
  /** @type {Query} */
  #query = { type: null, after: null, slim: null };
  /** @type {Api.EventPage | null} All the pages that have been loaded, joined. */
  #page = null;
  /** The log's epoch when they were loaded. */
  #epoch = "";
  /** @type {WeakMap<object, HTMLElement>} Each event's row. It is kept out of view too, with its open folds. */
  #rows = new WeakMap();
  #sid;

  /** @param {string} sid */
  constructor(sid) {
    this.#sid = sid;
    this.#box.input.setAttribute("list", this.#types.id);
    this.#slim.title = t("events.slim_hint");
    const toolbar = el("div", { class: "toolbar" }, this.#box.element, this.#types, this.#slim, this.#size);
    this.element = el(
      "div",
      { class: "events" },
      toolbar,
      this.#top,
      el("div", { class: "cards" }, this.#list.element),
      this.#foot,
    );
  }

  dispose() {
    this.#latest.cancel();
    this.#list.dispose();
  }

  get #isSlim() {
    return this.#query.slim !== "0";
  }

  /** @param {Place} place */
  show({ params }) {
    this.#query = {
      type: params.get("type"),
      after: params.get("after"),
      slim: params.get("slim") === "0" ? "0" : null,
    };
    this.#box.input.value = this.#query.type ?? "";
    for (const input of this.#slim.querySelectorAll("input")) input.checked = this.#isSlim;
    return this.#load(null);
  }

  async refresh() {
    if (this.#loading) return;
    if (this.#epoch !== openLogEpoch()) {
      await this.#load(null);
      return;
    }
    // New events can be appended only once all the earlier ones are listed.
    const before = this.#page;
    if (!before || before.next !== null) return;
    const following = isAtEnd();
    await this.#load(before);
    const hasGrown = this.#page?.last !== before.last;
    if (following && hasGrown) scrollToEnd();
  }

  /**
   * @param {Partial<Query>} change
   * @param {number} delay
   */
  #changeQuery(change, delay) {
    const isCurrent = this.#latest.start();
    Object.assign(this.#query, change);
    replaceAddress(eventsHref(this.#sid, this.#query));
    setTimeout(() => {
      if (isCurrent()) this.#tryToLoad(null);
    }, delay);
  }

  /**
   * Loads for one of the view's own controls. If that fails, no rows are left that belong to another query.
   * @param {Api.EventPage | null} earlier
   */
  async #tryToLoad(earlier) {
    const query = JSON.stringify(this.#query);
    try {
      await this.#load(earlier);
    } catch (error) {
      if (query !== JSON.stringify(this.#query)) return;
      if (!earlier) this.#clear();
      const retry = button(t("retry"), () => this.#tryToLoad(earlier));
      setChildren(this.#foot, callout("bad", el("p", {}, error instanceof Error && error.message), retry));
    }
  }

  #clear() {
    this.#page = null;
    this.#list.setRows([]);
    setChildren(this.#size);
  }

  /** @param {Api.EventPage | null} earlier The events to go on from, or null to start again. */
  async #load(earlier) {
    const isCurrent = this.#latest.start();
    const epoch = openLogEpoch();
    let page;
    this.#loading = true;
    try {
      page = earlier ? await this.#continued(earlier) : await this.#fetch(this.#query.after);
    } finally {
      this.#loading = false;
    }
    if (!isCurrent()) return;
    this.#page = page;
    this.#epoch = epoch;
    this.#draw(page);
  }

  /** @param {Key | null} after */
  #fetch(after) {
    return api("GET /api/chats/{sid}/events", { sid: this.#sid, ...this.#query, after, limit: EVENTS_PER_PAGE });
  }

  /**
   * A page with the events that follow it. A stream that has got its message since is fetched again, slimmed.
   * @param {Api.EventPage} earlier
   */
  async #continued(earlier) {
    const { unsettled, last } = earlier;
    const following = await this.#fetch(last);
    const isStillOpen = following.last === last || following.unsettled?.after === last;
    if (!unsettled || isStillOpen) return joinPages(earlier, following);
    return joinPages(settledPart(earlier, unsettled), await this.#fetch(unsettled.after));
  }

  /** @param {Record<string, unknown>} event */
  #rowOf(event) {
    const row = this.#rows.get(event) ?? eventRow(event);
    this.#rows.set(event, row);
    return row;
  }

  /** @param {Api.EventPage} page */
  #draw(page) {
    const { events, next, types } = page;
    setChildren(this.#size, sizeFacts(page, this.#isSlim));

    const typeNames = Object.keys(types).sort();
    const suggestions = typeNames.map((type) => el("option", { value: type }, exact(types[type])));
    setChildren(this.#types, suggestions);

    const fromStart = () => this.#changeQuery({ after: null }, 0);
    setChildren(this.#top, this.#query.after && button(t("events.from_start"), fromStart));

    // Only slimming changes the row at an index, for as long as the query and the epoch stay the same.
    const rows = events.map((event, index) => ({
      key: `${index}`,
      shows: [this.#query, this.#epoch, event.seq ?? event.seq0, event.type],
      height: ROW_HEIGHT,
      build: () => this.#rowOf(event),
    }));
    this.#list.setRows(rows);

    const loadMore = () => this.#tryToLoad(page);
    if (events.length === 0) setChildren(this.#foot, emptyState("search", t("events.none")));
    else setChildren(this.#foot, next !== null && button(t("events.more"), loadMore, { class: "button framed" }));
  }
}

// The Events tab: the log's own rows.

import { t } from "i18n";
import { byId, el, fold, setChildren } from "render/dom.js";
import { bytes, clockTime, exact, percent } from "render/format.js";
import { jsonTree } from "render/json-tree.js";
import { asText } from "render/values.js";
import { button, checkbox, emptyState, facts, searchBox } from "render/widgets.js";
import { eventsHref } from "../../core/address.js";
import { api, Latest } from "../../core/api.js";
import { isAtEnd, scrollToEnd } from "../../core/scrolling.js";
import { replaceAddress, state } from "../../core/store.js";
import { WindowedList } from "../../core/windowed.js";

const PAGE = 300;
const TYPING_MS = 200;

/** @param {Record<string, unknown>} event */
function eventRow(event) {
  const [seq, time] = [event.seq ?? event.seq0, event.time ?? event.time0];
  return fold(
    { class: "card event" },
    [
      el("span", { class: "card-number" }, typeof seq === "number" ? seq : "?"),
      el("span", { class: "card-name mono" }, asText(event.type)),
      el("span", { class: "line mono muted" }, JSON.stringify(event.data)?.slice(0, 240)),
      el("span", { class: "card-time" }, clockTime(typeof time === "number" ? time : null)),
    ],
    () => el("div", { class: "card-body" }, jsonTree(event, 1)),
  );
}

/** @implements {View} */
export class EventsView {
  #list = new WindowedList(byId("reader"));
  #saving = el("span", { class: "toolbar-end", role: "status" });
  #top = el("div");
  #foot = el("div", { class: "list-foot" });
  #types = el("datalist", { id: "event-types" });
  #box = searchBox(t("events.filter"), (type) => this.#change({ type, after: null }, TYPING_MS));
  #slim = checkbox(t("events.slim"), true, (slim) => this.#change({ slim: slim ? null : "0" }, 0), "switch");
  #latest = new Latest();
  #loading = false;
  /** @type {Record<string, string | null>} */
  #query = {};
  /** @type {Api.EventPage | null} */
  #page = null;
  #epoch = "";
  /** @type {WeakMap<object, HTMLElement>} */
  #rows = new WeakMap();
  #sid;

  /** @param {string} sid */
  constructor(sid) {
    this.#sid = sid;
    this.#box.input.setAttribute("list", this.#types.id);
    this.#slim.title = t("events.slim_hint");
    const toolbar = el("div", { class: "toolbar" }, this.#box.element, this.#types, this.#slim, this.#saving);
    this.element = el(
      "div",
      { class: "events" },
      toolbar,
      this.#top,
      el("div", { class: "cards" }, this.#list.element),
      this.#foot,
    );
    this.dispose = () => {
      this.#latest.cancel();
      this.#list.dispose();
    };
  }

  /** @param {Place} place */
  show({ params }) {
    this.#query = {
      type: params.get("type"),
      after: params.get("after"),
      slim: params.get("slim") === "0" ? "0" : null,
    };
    this.#box.input.value = this.#query.type ?? "";
    for (const input of this.#slim.querySelectorAll("input")) input.checked = !this.#query.slim;
    return this.#load(null);
  }

  async refresh() {
    if (this.#loading) return;
    if (this.#epoch !== state.session?.list?.revision.split(".")[0]) return this.#load(null);
    const [following, count] = [isAtEnd(), this.#page?.events.length];
    if (this.#page?.next === null) await this.#load(this.#page);
    if (following && count !== this.#page?.events.length) scrollToEnd();
  }

  /**
   * @param {Record<string, string | null>} change
   * @param {number} delay
   */
  #change(change, delay) {
    const isCurrent = this.#latest.start();
    replaceAddress(eventsHref(this.#sid, Object.assign(this.#query, change)));
    setTimeout(() => isCurrent() && this.#load(null).catch(() => {}), delay);
  }

  /** @param {Api.EventPage | null} earlier What to go on from. */
  async #load(earlier) {
    const isCurrent = this.#latest.start();
    const epoch = state.session?.list?.revision.split(".")[0] ?? "";
    this.#loading = true;
    const page = await api("GET /api/chats/{sid}/events", {
      sid: this.#sid,
      ...this.#query,
      ...(earlier && { after: earlier.last }),
      limit: PAGE,
    }).finally(() => {
      this.#loading = false;
    });
    if (!isCurrent()) return;
    if (earlier) {
      page.events = [...earlier.events, ...page.events];
      page.raw_bytes += earlier.raw_bytes;
      page.saved_bytes += earlier.saved_bytes;
    }
    this.#page = page;
    this.#epoch = epoch;
    this.#draw(page);
  }

  /** @param {Api.EventPage} page */
  #draw(page) {
    const { events, raw_bytes, saved_bytes, next, types } = page;
    const saved = {
      saved: bytes(saved_bytes),
      raw: bytes(raw_bytes),
      share: percent(raw_bytes ? saved_bytes / raw_bytes : 0),
    };
    setChildren(
      this.#saving,
      facts([t("count.events", { n: events.length }), this.#query.slim ? saved.raw : t("events.saved", saved)]),
    );
    setChildren(
      this.#types,
      Object.keys(types)
        .sort()
        .map((type) => el("option", { value: type }, exact(types[type]))),
    );
    setChildren(this.#top, this.#query.after && button(t("events.from_start"), () => this.#change({ after: null }, 0)));
    /** @param {Record<string, unknown>} event A row keeps its element, and so what was opened in it. */
    const build = (event) => {
      const row = this.#rows.get(event) ?? eventRow(event);
      this.#rows.set(event, row);
      return row;
    };
    const shows = [this.#query, this.#epoch];
    this.#list.setRows(
      events.map((event, index) => ({ key: `${index}`, shows, height: 32, build: () => build(event) })),
    );
    const more =
      next !== null && button(t("events.more"), () => this.#load(page).catch(() => {}), { class: "button framed" });
    setChildren(this.#foot, events.length ? more : emptyState("search", t("events.none")));
  }
}

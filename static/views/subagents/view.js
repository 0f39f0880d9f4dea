// The Subagents tab: what each subagent of a session was to do, how it ended and what it took.

import { t } from "i18n";
import { byId, el } from "render/dom.js";
import { sync } from "render/sync.js";
import { emptyState } from "render/widgets.js";
import { historyEntryId, subagentsHref } from "../../core/address.js";
import { api, Latest } from "../../core/api.js";
import { subagentsOf } from "../../core/family.js";
import { keepOverReload } from "../../core/reload.js";
import { WindowedList } from "../../core/windowed.js";
import { headRow, listedOf, outcomeCounts, outcomeLinks, subagentRow, totalRow } from "./table.js";

/** A row's height, as in the style sheet. It is known beforehand, so a scroll position in pixels names the same row again. */
const ROW_HEIGHT = 34;
const NARROW_ROW_HEIGHT = 54;
const REASON_HEIGHT = 18;
const NARROW_BELOW_WIDTH = 520;

/** @type {Map<number, number>} Scroll positions by history entry, so that Back from a subagent leads to its row. */
const scrollTops = new Map(keepOverReload("subagents", () => /** @type {[number, number][]} */ ([...scrollTops])));

/**
 * Whether two lists hold the very same rows. The store replaces a session's row when it changes.
 * @param {Api.Chat[]} a
 * @param {Api.Chat[]} b
 */
const areSameRows = (a, b) => a.length === b.length && a.every((chat, index) => chat === b[index]);

/** @param {number} ms */
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** @implements {View} */
export class SubagentsView {
  element = el("div", { class: "subagents" }, el("p", { class: "loading" }, t("loading")));
  #sid;
  #list = new WindowedList(byId("reader"));
  #table = el("div", { class: "subagent-table" });
  #latest = new Latest();
  /** Ends the recording of the scroll position for one entry of the history. */
  #listening = new AbortController();
  /** @type {Api.Subagents | null} */
  #family = null;
  /** @type {Api.Chat[]} The subagents' rows in the list of sessions, as they were when the table was last fetched. */
  #fetchedFor = [];
  #isCatchingUp = false;
  #isDisposed = false;
  /** @type {import("./table.js").Choice} */
  #chosen = { outcome: null, sort: null };

  /** @param {string} sid */
  constructor(sid) {
    this.#sid = sid;
  }

  dispose() {
    this.#isDisposed = true;
    this.#latest.cancel();
    this.#listening.abort();
    this.#list.dispose();
  }

  /** @param {Place} place */
  async show({ params }) {
    const isCurrent = this.#latest.start();
    const entryId = historyEntryId();
    this.#listening.abort();
    this.#chosen = { outcome: params.get("outcome"), sort: params.get("sort") };
    if (!this.#family) await this.#fetch();
    if (!isCurrent()) return;
    this.#draw();

    const reader = byId("reader");
    reader.scrollTop = scrollTops.get(entryId) ?? 0;
    this.#listening = new AbortController();
    const { signal } = this.#listening;
    reader.addEventListener("scroll", () => scrollTops.set(entryId, reader.scrollTop), { signal, passive: true });
  }

  /** Refreshes the table. It shows nothing of the session's own log, but the server may have been away. */
  refresh() {
    return this.refreshOthers();
  }

  /** Fetches the table until it is as new as the list of sessions. Changes that come meanwhile share one more fetch. */
  async refreshOthers() {
    if (this.#isCatchingUp) return;
    this.#isCatchingUp = true;
    try {
      while (!this.#isDisposed && !areSameRows(this.#fetchedFor, subagentsOf(this.#sid))) {
        const start = performance.now();
        await this.#fetch();
        if (!this.#isDisposed) this.#draw();
        // A table of thousands, of which one is always writing, must not keep the server busy.
        await pause(performance.now() - start);
      }
    } finally {
      this.#isCatchingUp = false;
    }
  }

  async #fetch() {
    const chats = subagentsOf(this.#sid);
    this.#family = await api("GET /api/chats/{sid}/subagents", { sid: this.#sid });
    this.#fetchedFor = chats;
  }

  /** @param {Api.Subagent[]} subagents */
  #rowsOf(subagents) {
    const { outcome, sort } = this.#chosen;
    const plainHeight = this.element.clientWidth < NARROW_BELOW_WIDTH ? NARROW_ROW_HEIGHT : ROW_HEIGHT;
    return subagents.map((subagent) => {
      // In a narrowed or sorted table, the row above is seldom the parent.
      const indent = outcome || sort ? 0 : subagent.depth - 1;
      const height = plainHeight + (subagent.error ? REASON_HEIGHT : 0);
      return { key: subagent.id, shows: [subagent, indent], height, build: () => subagentRow(subagent, indent) };
    });
  }

  #draw() {
    if (!this.#family) return;
    const { subagents, total } = this.#family;
    if (subagents.length === 0) {
      sync(this.element, [{ key: "none", build: () => emptyState("agent", t("subagents.none")) }]);
      return;
    }

    const chosen = this.#chosen;
    const counts = outcomeCounts(subagents);
    const listed = listedOf(subagents, chosen);
    const noneSuch = () => {
      const link = el("a", { href: subagentsHref(this.#sid) }, t("subagents.see_all"));
      return emptyState("agent", t("subagents.none_such"), link);
    };
    this.#table.classList.toggle("narrowed", chosen.outcome !== null);
    sync(this.#table, [
      { key: "head", shows: chosen, build: () => headRow(this.#sid, chosen) },
      { key: "rows", build: () => this.#list.element },
      listed.length === 0 && { key: "none", build: noneSuch },
      { key: "total", shows: total, build: () => totalRow(total) },
    ]);
    const hasChoice = counts.length > 1 || chosen.outcome !== null;
    const links = () => outcomeLinks(this.#sid, counts, total.count, chosen);
    sync(this.element, [
      hasChoice && { key: "outcomes", shows: [counts, chosen], build: links },
      { key: "table", build: () => this.#table },
    ]);
    this.#list.setRows(this.#rowsOf(listed));
  }
}

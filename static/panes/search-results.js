// The list of a search's hits, each run of one session's under its title. It fetches more as its end comes near.

import { t, term } from "i18n";
import { el } from "render/dom.js";
import { chatTitle, compact, shortTime } from "render/format.js";
import { costFact } from "render/money.js";
import { badge, button, facts, pathText } from "render/widgets.js";
import { go, questionHref, sessionHref, withSearch } from "../core/address.js";
import { state } from "../core/store.js";
import { WindowedList } from "../core/windowed.js";
import { hitKey } from "./search-run.js";

/** @import { Search } from "../core/address.js" */
/** @import { Row } from "../core/windowed.js" */
/** @import { SearchRun } from "./search-run.js" */

const HEADING_HEIGHT = 50;
const HIT_HEIGHT = 84;
const MORE_HEIGHT = 44;
const FETCH_AHEAD_PIXELS = 1200;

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
  return el("span", { class: hit.part === "commands" ? "row-text snippet mono" : "row-text snippet" }, parts);
}

/** @param {Api.Hit} hit A hit in a tool call. */
function outcomeBadge({ status, failed, exit_code }) {
  if (failed) return badge(exit_code ? `exit ${exit_code}` : t("filter.failed"), "bad");
  if (status === "ok") return badge(t("search.call_ok"));
  return badge(term("status", status), status === "running" ? "live" : "warn");
}

/**
 * What the snippet is from, where the scope does not say.
 * @param {Api.Hit} hit
 * @param {string} scope
 */
function source(hit, scope) {
  if (hit.status) return [el("span", { class: "hit-tool line" }, hit.tool ?? t("card.nameless")), outcomeBadge(hit)];
  const isPlain = ["q", "a", "other", scope].includes(hit.part);
  return !isPlain && badge(term("part", hit.part), hit.part === "error" ? "bad" : "");
}

/**
 * @param {Api.Hit} hit
 * @param {{ href: string, current: boolean, scope: string, hasTerms: boolean }} shown
 */
function hitRow(hit, { href, current, scope, hasTerms }) {
  /**
   * Shows the match again on a link to the current address, which the browser ignores.
   * @param {MouseEvent} event
   */
  const onclick = (event) => {
    const opensNewTab = event.ctrlKey || event.metaKey;
    if (href === location.hash && !opensNewTab) go(href);
  };
  const asked = hit.seq === null ? "" : hit.question || term("kind", hit.kind);
  const question = hit.part === "tools" ? (hit.command ?? asked) : asked;
  const inQuestion = hasTerms ? t("search.in_question") : "";
  return el(
    "a",
    { class: "row hit", href, "aria-current": current && "page", onclick },
    el(
      "span",
      { class: "row-meta" },
      hit.seq !== null && el("span", { class: "ordinal" }, hit.number),
      source(hit, scope),
      el("span", { class: "line hit-question" }, hit.part === "q" ? inQuestion : question),
      el("time", {}, shortTime(hit.time)),
    ),
    snippet(hit),
    hit.spent && facts([t("count.tok", { count: compact(hit.spent.tokens) }), costFact(hit.spent)]),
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
  #scroller;
  /** @type {SearchRun | null} */
  #run = null;
  /** @type {Search} */
  #search = {};
  /** Whether a key has opened any hit of this search. */
  #hasStepped = false;

  /** @param {HTMLElement} scroller */
  constructor(scroller) {
    this.#scroller = scroller;
    this.#list = new WindowedList(scroller);
    this.element = this.#list.element;
    scroller.addEventListener("scroll", () => this.#fetchIfNearEnd(), { passive: true });
  }

  /**
   * @param {SearchRun} run
   * @param {Search} search
   */
  show(run, search) {
    const isAnother = run !== this.#run;
    this.#run = run;
    this.#search = search;
    if (isAnother) this.#hasStepped = false;
    this.draw();
    if (isAnother) this.#scroller.scrollTop = 0;
  }

  clear() {
    this.#run = null;
    this.draw();
  }

  get #hits() {
    return this.#run?.results?.hits ?? [];
  }

  get #scope() {
    return this.#search.scope ?? "all";
  }

  /** The terms, as an address carries them. */
  get #find() {
    const terms = this.#run?.results?.terms ?? [];
    return terms.length > 0 ? JSON.stringify(terms) : null;
  }

  draw() {
    /** @type {Row[]} */
    const rows = [];
    for (const [index, hit] of this.#hits.entries()) {
      const { sid } = hit;
      if (sid !== this.#hits[index - 1]?.sid) {
        const shows = state.chats.get(sid)?.loaded;
        rows.push({ key: `above ${hitKey(hit)}`, shows, height: HEADING_HEIGHT, build: () => sessionHeading(sid) });
      }
      rows.push(this.#row(hit));
    }
    if (this.#run?.results?.capped) {
      const build = () => button(t("search.more"), () => this.#run?.fetchMore(), { class: "button more-hits" });
      rows.push({ key: "more", height: MORE_HEIGHT, build });
    }
    this.#list.setRows(rows);
  }

  /**
   * Opens the hit beside the one that the reader has gone to, or else the first. At either end it opens that again.
   * @param {1 | -1} direction
   * @returns {boolean} Whether there are any hits.
   */
  step(direction) {
    const from = this.#hits.findIndex((hit) => this.#isOpen(hit) && this.#hasLandedOn(hit));
    this.#open(from < 0 ? 0 : Math.max(0, from + direction));
    return this.#hits.length > 0;
  }

  /** @param {number} index */
  async #open(index) {
    const run = this.#run;
    if (index >= this.#hits.length) await run?.fetchMore();
    const hit = this.#hits[index] ?? this.#hits.at(-1);
    if (!hit || run !== this.#run) return;
    this.#hasStepped = true;
    go(this.#hrefOf(hit));
    this.#list.reveal(hitKey(hit));
  }

  #fetchIfNearEnd() {
    const { scrollTop, clientHeight, scrollHeight } = this.#scroller;
    if (scrollHeight - scrollTop - clientHeight < FETCH_AHEAD_PIXELS) this.#run?.fetchMore();
  }

  /** @param {Api.Hit} hit */
  #isOpen(hit) {
    const { place, question } = state;
    const isPerCall = ["commands", "tools"].includes(this.#scope);
    if (isPerCall && place.params.get("call") !== String(hit.call)) return false;
    // While a session is being opened, only the address names its question.
    return hit.sid === place.sid && (hit.seq === null || String(hit.seq) === String(question?.seq ?? place.key));
  }

  /**
   * Whether this search took the reader to a hit. Having had its question open before the search does not count.
   * @param {Api.Hit} hit
   */
  #hasLandedOn(hit) {
    const { params } = state.place;
    const isAtItsMatches = this.#find !== null && params.get("find") === this.#find && params.get("in") === this.#scope;
    return isAtItsMatches || this.#hasStepped || (this.#find === null && params.get("call") === String(hit.call));
  }

  /** @param {Api.Hit} hit */
  #hrefOf(hit) {
    const find = this.#find;
    const part = this.#scope === "everything" ? hit.part : null;
    const marks = find ? { find, in: this.#scope, part } : { at: hit.part === "error" ? "end" : null };
    const params = { ...marks, call: hit.call, item: hit.item };
    const { sid, seq, message_id } = hit;
    const href = seq === null ? sessionHref(sid, params) : questionHref(sid, { seq, message_id }, params);
    return withSearch(href, this.#search);
  }

  /**
   * @param {Api.Hit} hit
   * @returns {Row}
   */
  #row(hit) {
    const current = this.#isOpen(hit);
    const search = this.#search;
    const build = () =>
      hitRow(hit, { href: this.#hrefOf(hit), current, scope: this.#scope, hasTerms: this.#find !== null });
    return { key: hitKey(hit), shows: [hit, search, current], height: HIT_HEIGHT, build };
  }
}

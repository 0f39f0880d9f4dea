// The search box above the questions. While it holds text, or a filter is set, the hits take the questions' place.

import { t, term } from "i18n";
import { byId, el, isComposing, isInLink, setChildren } from "render/dom.js";
import { icon } from "render/icons.js";
import { button, callout, searchBox } from "render/widgets.js";
import { currentPlace, historyEntryId, putSearchInAddress, searchInAddress } from "../core/address.js";
import { codeOf } from "../core/api.js";
import { on, state } from "../core/store.js";
import { closeFind } from "../views/conversation/find.js";
import { showPane } from "./layout.js";
import { PeriodQuestions } from "./period-questions.js";
import { mountQuestions } from "./questions.js";
import { FILTERS, FilterChips, hasFilters } from "./search-filters.js";
import { NothingFound } from "./search-nothing.js";
import { HitList } from "./search-results.js";
import { SearchRun } from "./search-run.js";

/** @import { Search } from "../core/address.js" */

const SCOPES = ["all", "q", "a", "reasoning", "commands", "tools", "everything"];
const TYPING_PAUSE_MS = 80;
const MAX_QUERY_CHARACTERS = 1000;

/** @param {Search} search */
const isActive = (search) => !!search.q?.trim() || hasFilters(search);

/**
 * The search without its default values, and with its keys in a fixed order.
 * @param {Search} search
 */
function tidied(search) {
  const names = ["q", "scope", "where", "order", ...FILTERS];
  /** @param {string} name */
  const isDefault = (name) => !search[name] || (["scope", "where"].includes(name) && search[name] === "all");
  return Object.fromEntries(names.filter((name) => !isDefault(name)).map((name) => [name, search[name]]));
}

/** @param {Api.Results} results */
function statusOf({ total, complete, searched, sessions }) {
  return [
    el("span", {}, t("search.total", { n: total })),
    !complete && el("span", { class: "busy" }, t("search.progress", { n: searched, m: sessions })),
  ];
}

/**
 * @param {unknown} error
 * @param {Search} search
 */
function reasonFor(error, { since, until }) {
  if (codeOf(error) !== "bad_request") return t("search.retrying");
  const { message } = /** @type {Error} */ (error);
  if (message.startsWith("A query")) return t("search.too_long");
  return since && until && message.includes("lies after") ? t("search.dates_reversed") : message;
}

/**
 * @param {string} label
 * @param {string} group The group in which `term` looks up the values' labels.
 * @param {string[]} values
 * @param {(value: string) => void} change
 */
function dropdown(label, group, values, change) {
  const options = values.map((value) => el("option", { value }, term(group, value)));
  /** @type {HTMLSelectElement} */
  const select = el("select", { "aria-label": label, onchange: () => change(select.value) }, options);
  return select;
}

export class SearchPane {
  /** @type {Search} */
  #search = {};
  /** @type {SearchRun | null} */
  #run = null;
  /** @type {NothingFound | null} */
  #nothing = null;
  /** Whether all chips were asked for. Those that are set show anyway. */
  #wantsFilters = false;
  /** Whether to open the first hit once there is one, because Enter was pressed before that. */
  #opensFirstHit = false;
  /** Whether the link that was just clicked ends the search. The page that is left keeps it, for Back. */
  #endsOnArrival = false;

  #questions = mountQuestions();
  #period = new PeriodQuestions(() => this.#showControls());
  #scroller = el("div", { class: "pane-scroll", hidden: true });
  hits = new HitList(this.#scroller);
  #status = el("div", { class: "search-status", role: "status" });
  #order = button("", () => this.#change({ order: this.#search.order ? "" : "newest" }), {
    class: "link search-order",
    title: t("search.order_detail"),
  });
  #problem = el("div");
  #message = el("div");
  #box = searchBox(t("search"), (q) => this.#change({ q }, TYPING_PAUSE_MS));
  input = this.#box.input;
  #where = dropdown(t("search.where"), "where", ["all", "session"], (where) => this.#change({ where }));
  #scope = dropdown(t("search.scope"), "scope", SCOPES, (scope) => this.#change({ scope }));
  #chips = new FilterChips((changed) => this.#change(changed, "file" in changed ? TYPING_PAUSE_MS : 0));
  #filterButton = button(icon("filter"), () => this.#toggleFilters(), {
    "aria-label": t("filters"),
    title: t("filters"),
  });

  constructor() {
    this.input.maxLength = MAX_QUERY_CHARACTERS;
    this.input.addEventListener("keydown", (event) => this.#onKey(event));
    this.#box.element.append(el("kbd", { "aria-hidden": "true" }, "/"));
    this.#scroller.append(this.#problem, this.hits.element, this.#message);
    this.#chips.element.hidden = true;
    const options = el("div", { class: "search-options" }, this.#where, this.#scope, this.#filterButton);
    const summary = el("div", { class: "search-summary" }, this.#status, this.#order);
    const head = el("div", { class: "pane-head" }, this.#box.element, options, this.#chips.element, summary);
    byId("questions").setAttribute("aria-label", t("questions"));
    byId("questions").append(head, this.#questions.element, this.#period.element, this.#scroller);

    // Whoever picks a session wants to see its questions, unless the search is to go on in it.
    byId("sessions").addEventListener("click", (event) => {
      const opensNewTab = event.ctrlKey || event.metaKey || event.shiftKey;
      const isSearching = this.#run !== null && this.#search.where !== "session";
      this.#endsOnArrival = isSearching && isInLink(event.target) && !opensNewTab;
    });
    addEventListener("hashchange", () => this.#arrive());
    on(["question", "place"], () => this.hits.draw());
    on(["place"], () => this.#followSession());
    on(["place"], () => this.#showControls());
    on(["chats"], () => this.#chips.show(this.#search));
    this.#begin(tidied(searchInAddress()), 0);
  }

  /** Handles a new address. A new history entry keeps the search; an old one, or a link to a search, brings its own. */
  #arrive() {
    const brought = tidied(searchInAddress());
    const isNewEntry = history.state === null;
    historyEntryId();
    if (!isNewEntry || Object.keys(brought).length > 0) {
      if (JSON.stringify(brought) !== JSON.stringify(this.#search)) this.#begin(brought, 0);
      if (isNewEntry && !currentPlace().sid) showPane("questions", true); // a link from a figure of the overview
    } else if (this.#endsOnArrival) {
      this.#wantsFilters = false;
      this.#begin(tidied({ scope: this.#search.scope }), 0);
    }
    this.#endsOnArrival = false;
    putSearchInAddress(this.#search);
  }

  #followSession() {
    const isInAnother = this.#search.where === "session" && this.#run?.params.sid !== state.place.sid;
    if (this.#run && isInAnother) this.#begin(this.#search, 0);
  }

  /**
   * @param {Search} changed
   * @param {number} [delay]
   */
  #change(changed, delay = 0) {
    this.#begin(tidied({ ...this.#search, ...changed }), delay);
    putSearchInAddress(this.#search);
  }

  /**
   * Cancels the search that is under way, and starts this one.
   * @param {Search} search
   * @param {number} delay
   */
  #begin(search, delay) {
    const wasSearching = this.#run !== null;
    this.#run?.cancel();
    this.#search = search;
    this.#nothing = null;
    this.#opensFirstHit = false;
    const { where, scope = "all", order = "best", ...rest } = search;
    const params = { ...rest, scope, order, per: "call", sid: where === "session" ? state.place.sid : null };
    this.#run = isActive(search) ? new SearchRun(params, delay, () => this.#showResults()) : null;
    this.#showControls();
    if (wasSearching && !this.#run) this.#end();
  }

  #end() {
    closeFind();
    for (const part of [this.#status, this.#problem, this.#message]) setChildren(part);
    this.hits.clear();
    this.#questions.draw();
  }

  #toggleFilters() {
    this.#wantsFilters = !this.#wantsFilters;
    this.#showControls();
  }

  #showControls() {
    const { q = "", where = "all", scope = "all" } = this.#search;
    const isSearching = this.#run !== null;
    if (this.input.value !== q) this.input.value = q;
    this.#where.value = where;
    this.#scope.value = scope;
    this.#order.hidden = q.trim() === "";
    this.#order.textContent = t(this.#search.order ? "search.newest_first" : "search.best_first");
    this.#scroller.hidden = !isSearching;
    this.#period.follow(isSearching);
    this.#questions.element.hidden = isSearching || this.#period.isShown;

    // A chip must not vanish under the hand that is emptying it.
    const isInUse = this.#chips.element.contains(document.activeElement);
    const showsChips = this.#wantsFilters || hasFilters(this.#search) || isInUse;
    if (showsChips && this.#chips.element.hidden) this.#chips.loadChoices();
    this.#chips.element.hidden = !showsChips;
    this.#chips.show(this.#search);
    this.#chips.element.classList.toggle("folded", !this.#wantsFilters);
    this.#filterButton.setAttribute("aria-pressed", String(this.#wantsFilters));
  }

  #showResults() {
    const run = /** @type {SearchRun} */ (this.#run);
    const isRefused = codeOf(run.error) === "bad_request";
    const results = isRefused ? null : run.results;
    setChildren(this.#problem, !!run.error && callout(isRefused ? "bad" : "warn", reasonFor(run.error, this.#search)));
    setChildren(this.#status, results && statusOf(results));
    this.hits.show(run, this.#search);
    this.#showIfNothing(run, !!results?.complete && results.total === 0);
    if (results?.complete && !this.#chips.element.hidden && !this.#chips.hasAllChoices) this.#chips.loadChoices();
    if (this.#opensFirstHit && results?.hits.length) {
      this.#opensFirstHit = false;
      this.hits.step(1);
    }
  }

  /**
   * @param {SearchRun} run
   * @param {boolean} foundNothing
   */
  #showIfNothing(run, foundNothing) {
    if (!foundNothing) {
      this.#nothing = null;
      setChildren(this.#message);
      return;
    }
    if (!this.#nothing) {
      this.#nothing = new NothingFound(this.#search, run, (changed) => this.#change(changed));
      setChildren(this.#message, this.#nothing.element);
    }
    this.#opensFirstHit = false;
    this.#nothing.count();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.key !== "Enter" || isComposing(event) || !this.#run) return;
    if (this.#run.results?.hits.length) this.hits.step(event.shiftKey ? -1 : 1);
    else this.#opensFirstHit = !this.#nothing;
  }
}

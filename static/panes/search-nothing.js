// What shows when a search has no hit: what was searched, and where there are some.

import { t, term } from "i18n";
import { el, setChildren } from "render/dom.js";
import { exact } from "render/format.js";
import { button, emptyState } from "render/widgets.js";
import { hasFilters, NO_FILTERS } from "./search-filters.js";
import { countHits } from "./search-run.js";

/** @import { Search } from "../core/address.js" */
/** @import { SearchRun } from "./search-run.js" */

/** The scopes to offer instead, the quickest to search first. */
const OTHER_SCOPES = ["all", "reasoning", "commands", "tools", "everything"];

export class NothingFound {
  #elsewhere = el("div", { class: "elsewhere", role: "status" });
  #isCounting = false;
  #run;
  #change;

  /**
   * @param {Search} search
   * @param {SearchRun} run
   * @param {(changed: Search) => void} change
   */
  constructor(search, run, change) {
    this.#run = run;
    this.#change = change;
    const { q = "", scope = "all", where = "all" } = search;
    const searched = [q.trim(), term("scope", scope), term("where", where)];
    /** @param {string} label @param {Search} changed */
    const suggestion = (label, changed) => button(label, () => change(changed), { class: "button framed" });
    this.element = emptyState("search", t("search.none"), el("p", {}, searched.filter(Boolean).join(" · ")), [
      this.#elsewhere,
      where !== "all" && suggestion(t("search.try_all"), { where: "" }),
      hasFilters(search) && suggestion(t("filter.clear"), NO_FILTERS),
    ]);
    if (scope !== "everything") setChildren(this.#elsewhere, el("p", { class: "busy" }, t("search.looking_elsewhere")));
  }

  /** Asks how many hits the other scopes have, and offers those that have any. */
  async count() {
    const { params, signal } = this.#run;
    if (this.#isCounting || params.scope === "everything") return;
    this.#isCounting = true;
    try {
      // If `everything` has none, no other scope need be asked.
      const anywhere = await countHits({ ...params, scope: "everything" }, signal);
      const offers = [];
      for (const scope of anywhere > 0 ? OTHER_SCOPES : []) {
        const total = scope === params.scope ? 0 : await countHits({ ...params, scope }, signal);
        if (total > 0) offers.push({ scope, total });
      }
      this.#offer(offers);
    } catch {
      setChildren(this.#elsewhere); // the search was cancelled, or itself says that the server is away
    }
    this.#isCounting = false;
  }

  /** @param {{ scope: string, total: number }[]} offers */
  #offer(offers) {
    const buttons = offers.map(({ scope, total }) => {
      const label = [el("span", { class: "line" }, t(`search.try_in_${scope}`)), el("strong", {}, exact(total))];
      return button(label, () => this.#change({ scope }), { class: "button framed" });
    });
    const offered = JSON.stringify(offers);
    if (offered === this.#elsewhere.dataset.offered) return; // a button may have the focus
    this.#elsewhere.dataset.offered = offered;
    setChildren(this.#elsewhere, buttons.length > 0 ? buttons : el("p", {}, t("search.none_elsewhere")));
  }
}

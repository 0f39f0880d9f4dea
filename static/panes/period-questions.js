// The middle pane beside the overview: the questions of its period, until there is a search.

import { t } from "i18n";
import { el } from "render/dom.js";
import { isFilesPlace } from "../core/address.js";
import { state } from "../core/store.js";
import { selectionOf } from "../views/overview/selection.js";
import { HitList } from "./search-results.js";
import { SearchRun } from "./search-run.js";

export class PeriodQuestions {
  #heading = el("h2", { class: "period-heading" });
  element = el("div", { class: "pane-scroll period-questions", hidden: true }, this.#heading);
  #list = new HitList(this.element);
  /** @type {SearchRun | null} */
  #run = null;
  #onChange;

  /** @param {() => void} onChange Called when `isShown` may have changed. */
  constructor(onChange) {
    this.#onChange = onChange;
    this.element.append(this.#list.element);
  }

  get isShown() {
    return !this.element.hidden;
  }

  /**
   * Starts or stops listing, as the address has it.
   * @param {boolean} isSearching
   */
  follow(isSearching) {
    const { place } = state;
    const { since, until, project } = selectionOf(place.params);
    const params = isSearching || place.sid || isFilesPlace(place) ? null : { since, until, project, spent: 1 };
    if (JSON.stringify(params) === JSON.stringify(this.#run?.params ?? null)) return;
    this.#run?.cancel();
    this.#run = params && new SearchRun(params, 0, () => this.#show());
    if (!params) {
      this.element.hidden = true;
      this.#list.clear();
    }
  }

  #show() {
    const total = this.#run?.results?.total ?? 0;
    this.element.hidden = total === 0;
    this.#heading.textContent = t("overview.period_questions", { n: total });
    if (this.#run) this.#list.show(this.#run, {});
    this.#onChange();
  }
}

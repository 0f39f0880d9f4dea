// The chips under the search box. Each is a native control, tinted while it narrows the search.

import { t } from "i18n";
import { el, isComposing, setChildren } from "render/dom.js";
import { button, iconButton } from "render/widgets.js";
import { ACTION_KINDS } from "../core/actions.js";
import { api } from "../core/api.js";
import { Chooser, PeriodChooser, projectOptions } from "../core/choices.js";

/** @import { Search } from "../core/address.js" */

export const FILTERS = /** @type {const} */ ([
  "project",
  "since",
  "until",
  "model",
  "tool",
  "action",
  "file",
  "failed",
  "spent",
]);
/** @type {Search} */
export const NO_FILTERS = Object.fromEntries(FILTERS.map((name) => [name, ""]));

/** @param {Search} search */
export const hasFilters = (search) => FILTERS.some((name) => search[name]);

/** @param {string[]} names */
const asOptions = (names) => names.map((name) => ({ value: name, label: name }));

export class FilterChips {
  #change;
  /** @type {Search} */
  #search = {};
  /** @type {Api.Choices} */
  #choices = { models: [], tools: [], complete: false };

  #project = new Chooser(t("filter.project"), (project) => this.#change({ project }));
  #period = new PeriodChooser((period) => this.#change(period));
  #model = new Chooser(t("filter.model"), (model) => this.#change({ model }));
  #tool = new Chooser(t("filter.tool"), (tool) => this.#change({ tool }));
  #action = new Chooser(t("filter.action"), (action) => this.#change({ action }));
  /** @type {HTMLInputElement} */
  #file = el("input", {
    class: "filter",
    type: "text",
    placeholder: t("filter.file"),
    "aria-label": t("filter.file"),
    title: t("filter.file_detail"),
    autocomplete: "off",
    spellcheck: "false",
    maxlength: 1000,
    oninput: (event) => isComposing(event) || this.#change({ file: this.#file.value }),
    oncompositionend: () => this.#change({ file: this.#file.value }),
  });
  #failed = button(t("filter.failed"), () => this.#change({ failed: this.#search.failed ? "" : "1" }), {
    class: "filter",
  });
  /** Only the overview's links set this filter, so its chip is there only to say so and to take it off. */
  #spent = button(t("filter.spent"), () => this.#change({ spent: "" }), {
    class: "filter",
    title: t("filter.spent_detail"),
    "data-set": true,
    "aria-pressed": "true",
  });
  #clear = iconButton("close", t("filter.clear"), () => this.clear());
  element = el("div", { class: "filters", role: "group", "aria-label": t("filters") });

  /** @param {(changed: Search) => void} change */
  constructor(change) {
    this.#change = change;
    const choosers = [this.#project, this.#period, this.#model, this.#tool, this.#action].map((each) => each.element);
    setChildren(this.element, choosers, this.#file, this.#failed, this.#spent, this.#clear, this.#period.dates);
  }

  /** @param {Search} search */
  show(search) {
    this.#search = search;
    const { project = "", since = "", until = "", model = "", tool = "", file = "", failed } = search;
    this.#project.show(projectOptions(), project);
    this.#period.show({ since, until });
    this.#model.show(asOptions(this.#choices.models), model);
    this.#tool.show(asOptions(this.#choices.tools), tool);
    const kinds = ["any", ...ACTION_KINDS].map((value) => ({ value, label: t(`action.${value}`) }));
    this.#action.show(kinds, search.action ?? "");
    // Setting the value would move the caret of someone who is typing it.
    if (this.#file.value !== file) this.#file.value = file;
    this.#file.toggleAttribute("data-set", file !== "");
    this.#failed.toggleAttribute("data-set", !!failed);
    this.#failed.setAttribute("aria-pressed", String(!!failed));
    this.#spent.hidden = !search.spent;
    this.#clear.hidden = !hasFilters(search);
  }

  clear() {
    this.#period.wantsDates = false;
    this.#change(NO_FILTERS);
  }

  get hasAllChoices() {
    return this.#choices.complete;
  }

  /** Fetches the models and tools to choose from. */
  async loadChoices() {
    try {
      this.#choices = await api("GET /api/search/choices");
      this.show(this.#search);
    } catch {
      // The search itself says that the server is away.
    }
  }
}

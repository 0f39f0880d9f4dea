// The overview, which fills the right pane when no session is chosen: what needs me, what I did, and what it cost.

import { language, t } from "i18n";
import { el, setChildren } from "render/dom.js";
import { compact, dayText, exact } from "render/format.js";
import { costFigure, explainCost } from "render/money.js";
import { sync } from "render/sync.js";
import { button, callout, copyButton, emptyState, facts } from "render/widgets.js";
import { QueryAcrossSessions, unreadCount } from "../../core/across.js";
import { go, goInstead } from "../../core/address.js";
import { api, apiText } from "../../core/api.js";
import { Chooser, PeriodChooser, projectOptions } from "../../core/choices.js";
import { homeTabs } from "../../core/home-tabs.js";
import { currency, remember } from "../../core/settings.js";
import { state } from "../../core/store.js";
import { dayChart } from "./chart.js";
import { News } from "./news.js";
import { hrefOf, questionsHref, selectionOf } from "./selection.js";
import { costliest, groupTable, titleOf } from "./tables.js";
import { wasteList } from "./waste.js";

/** @import { Selection } from "./selection.js" */

const CURRENCY_SIGNS = { USD: "$", CNY: "¥" };

function currencySwitch() {
  const buttons = Object.entries(CURRENCY_SIGNS).map(([code, sign]) => {
    const choose = () => {
      remember({ currency: code });
      location.reload();
    };
    return button(sign, choose, { "aria-label": code, title: code, "aria-pressed": String(code === currency()) });
  });
  return el("div", { class: "modes", role: "group", "aria-label": t("overview.currency") }, buttons);
}

/**
 * @param {Api.Overview} overview
 * @param {Selection} selection
 */
function headline({ total }, selection) {
  const tokens = el("span", { title: exact(total.tokens) }, t("tokens", { count: compact(total.tokens) }));
  const counts = [t("count.sessions", { n: total.sessions }), t("count.questions", { n: total.questions })];
  return el(
    "a",
    { class: "headline", href: questionsHref(selection) },
    el("strong", {}, costFigure(total)),
    facts([tokens, ...counts]),
  );
}

/**
 * The note on what the total rests on, and what it leaves out.
 * @param {Api.Overview} overview
 */
function footnote({ total, unpriced, prices_as_of }) {
  const lacking = unpriced.map(({ provider, model, tokens, has_other_rates }) => {
    const name = [provider, model].map((part) => part ?? "?").join(" / ");
    return t(has_other_rates ? "cost.some_of" : "cost.all_of", { name, count: compact(tokens) });
  });
  const caveats = [
    total.estimated_tokens > 0 && t("cost.estimated", { count: compact(total.estimated_tokens) }),
    lacking.length > 0 && t("cost.lacking", { list: lacking.join(t("run.comma")) }),
  ].filter(Boolean);
  const correct = button(t("price.correct"), () => explainCost(total), { class: "link" });
  return el(
    "footer",
    {},
    caveats.length > 0 && el("p", {}, caveats.join(" "), " ", correct),
    el("p", {}, t("cost.estimate", { day: dayText(prices_as_of) })),
  );
}

/** @param {Selection} selection */
function nothingUsed(selection) {
  const isBounded = selection.since !== "" || selection.until !== "";
  const allTime = hrefOf({ ...selection, since: "", until: "" });
  const link = isBounded && el("a", { class: "button framed", href: allTime }, t("period.all"));
  return emptyState("flow", t("overview.nothing"), link);
}

/** @implements {View} */
export class OverviewView {
  #news = new News();
  #selection = selectionOf(state.place.params);
  #period = new PeriodChooser((period, isRetyped) => this.#select(period, isRetyped ? goInstead : go), t("period.all"));
  #project = new Chooser(t("filter.project"), (project) => this.#select({ project }), t("overview.all_projects"));
  #progress = el("span", { role: "status" });
  #figures = el("div", { class: "usage" });
  element = el(
    "div",
    { class: "overview" },
    homeTabs("overview"),
    this.#news.elements,
    el(
      "header",
      {},
      el("h2", {}, t("overview.usage")),
      el("div", { class: "filters" }, this.#period.element, this.#period.dates, this.#project.element),
      this.#progress,
      copyButton(() => this.#digest(), t("overview.copy_digest")),
      currencySwitch(),
    ),
    this.#figures,
  );
  #query = new QueryAcrossSessions(
    () => this.#fetch(),
    (overview) => this.#draw(overview, this.#selection),
    (error) => this.#drawFailure(error),
  );

  /** @param {Place} place */
  async show({ params }) {
    this.#selection = selectionOf(params);
    this.#drawWhatTheListTells();
    await this.refresh();
  }

  refresh() {
    return this.#query.run();
  }

  #fetch() {
    const { since, until, project } = this.#selection;
    return api("GET /api/overview", { since, until, project });
  }

  #digest() {
    const { since, until, project } = this.#selection;
    // Without `since`, a digest is of the last week.
    return apiText("/api/digest", { since: since || "1971-01-01", until, project, language: language() });
  }

  async refreshOthers() {
    this.#drawWhatTheListTells();
  }

  dispose() {
    this.#query.stop();
    this.#news.dispose();
  }

  /**
   * @param {Partial<Selection>} changed
   * @param {(href: string) => void} [navigate]
   */
  #select(changed, navigate = go) {
    navigate(hrefOf({ ...this.#selection, ...changed }));
  }

  #drawWhatTheListTells() {
    this.#news.draw();
    this.#period.show(this.#selection);
    this.#project.show(projectOptions(), this.#selection.project);
  }

  /**
   * @param {Api.Overview} overview
   * @param {Selection} selection
   */
  #draw(overview, selection) {
    const { total, days, projects, models, costliest_sessions, costliest_questions, waste } = overview;
    const unread = unreadCount(overview);
    const isReading = unread > 0;
    setChildren(this.#progress, isReading && el("span", { class: "busy" }, t("overview.reading", { n: unread })));
    if (total.sessions === 0) {
      sync(this.#figures, [!isReading && { key: "nothing", shows: selection, build: () => nothingUsed(selection) }]);
      return;
    }
    const chart = dayChart(overview, selection);
    const titles = costliest_sessions.map((row) => titleOf(row.key ?? ""));
    sync(this.#figures, [
      { key: "headline", shows: [total, selection], build: () => headline(overview, selection) },
      chart && { key: "chart", shows: [days, selection], build: () => chart },
      { key: "table", shows: [projects, models, selection], build: () => groupTable(overview, selection) },
      { key: "costliest", shows: [costliest_sessions, costliest_questions, titles], build: () => costliest(overview) },
      waste.length > 0 && { key: "waste", shows: [waste, titles], build: () => wasteList(waste) },
      { key: "footnote", shows: total, build: () => footnote(overview) },
    ]);
  }

  /** @param {Error} error */
  #drawFailure({ message }) {
    const reason = message.includes("lies after") ? t("search.dates_reversed") : message;
    sync(this.#figures, [{ key: "failure", shows: reason, build: () => callout("bad", reason) }]);
  }
}

// The overview's table by project or model, and its lists of the costliest sessions and questions.

import { t, term } from "i18n";
import { el, fold } from "render/dom.js";
import { chatTitle, compact, exact, hitRate, percent, shortTime, sum } from "render/format.js";
import { costFigure } from "render/money.js";
import { facts } from "render/widgets.js";
import { questionHref, sessionHref } from "../../core/address.js";
import { folderName, projectOptions } from "../../core/choices.js";
import { totalOf } from "../../core/family.js";
import { state } from "../../core/store.js";
import { hrefOf, questionsHref } from "./selection.js";

/** @import { Selection } from "./selection.js" */

const FIRST_ROWS = 8;

/** @param {string} sid */
export function titleOf(sid) {
  const chat = state.chats.get(sid);
  return chat ? chatTitle(chat) : sid;
}

/**
 * The switch between grouping by project and by model. Within one project, it is only the label for models.
 * @param {Selection} selection
 */
function groupSwitch(selection) {
  if (selection.project) return el("span", {}, t("filter.model"));
  const links = /** @type {const} */ (["project", "model"]).map((by) =>
    el("a", { href: hrefOf({ ...selection, by }), "aria-current": by === selection.by && "true" }, t(`filter.${by}`)),
  );
  return el("nav", { class: "group-switch", "aria-label": t("overview.group_by") }, links);
}

/**
 * A row's name and link. A project leads to its own overview, and a model to its questions.
 * @param {Api.UsageRow} row
 * @param {Selection} selection
 * @param {Map<string, string>} projectNames
 */
function nameAndLink({ key }, selection, projectNames) {
  if (key === null)
    return { name: t(selection.by === "model" ? "overview.no_model" : "sessions.no_folder"), href: null };
  if (selection.by === "model") return { name: key, href: questionsHref(selection, { model: key }) };
  return { name: projectNames.get(key) ?? folderName(key), href: hrefOf({ ...selection, project: key }) };
}

/**
 * @param {Api.Overview} overview
 * @param {Selection} selection
 */
export function groupTable({ projects, models, total }, selection) {
  const rows = selection.by === "model" ? models : projects;
  const projectNames = new Map(projectOptions().map(({ value, label }) => [value, label]));
  /** @param {Api.UsageRow} row */
  const amountOf = (row) => (total.cost ? (row.cost ?? 0) : row.tokens);
  const largest = rows.reduce((most, row) => Math.max(most, amountOf(row)), 0) || 1;
  const body = rows.map((row) => {
    const { name, href } = nameAndLink(row, selection, projectNames);
    const share = el("span", { class: "share", "aria-hidden": "true" });
    share.style.setProperty("--share", `${(100 * amountOf(row)) / largest}%`);
    return el(
      href ? "a" : "div",
      { class: "usage-row", href },
      el("span", { class: "line", title: row.key }, name),
      share,
      el("span", { class: "sessions" }, exact(row.sessions)),
      el("span", {}, exact(row.questions)),
      el("span", { title: t("tokens", { count: exact(row.tokens) }) }, compact(row.tokens)),
      el("span", { class: "hits" }, percent(hitRate(row.usage))),
      costFigure(row),
    );
  });
  const head = el(
    "div",
    { class: "usage-row head" },
    groupSwitch(selection),
    el("span", { class: "share" }),
    el("span", { class: "sessions" }, t("column.sessions")),
    el("span", {}, t("column.questions")),
    el("span", {}, t("column.tokens")),
    el("span", { class: "hits", title: t("usage.hit_rate") }, t("column.cache_hits")),
    el("span", {}, t("column.cost")),
  );
  const others = body.length > FIRST_ROWS + 1 ? body.splice(FIRST_ROWS) : [];
  const more =
    others.length > 0 && fold({ class: "aside" }, t("overview.more_rows", { n: others.length }), () => others);
  return el("section", { class: "usage-table" }, head, body, more);
}

/**
 * A row's tokens, with the reason if the place that it leads to shows another figure.
 * @param {number} tokens
 * @param {number | null} allTokens
 */
function tokensText(tokens, allTokens) {
  const values = { count: compact(tokens), all: compact(allTokens) };
  if (allTokens === null || allTokens === tokens) return t("count.tok", values);
  // A row has more if a fork's parent is gone, since what the fork inherited then counts under it.
  return t(allTokens > tokens ? "overview.part_of_tokens" : "overview.with_inherited", values);
}

/**
 * @param {string} href
 * @param {string} text
 * @param {Api.UsageTotal} figures
 * @param {number | null} allTokens What the place that it leads to shows, which knows no period.
 * @param {Child[]} details
 */
function costlyRow(href, text, figures, allTokens, details) {
  const tokens = tokensText(figures.tokens, allTokens);
  return el(
    "a",
    { class: "costly-row", href },
    el("span", { class: "line", title: text }, text),
    costFigure(figures),
    facts([tokens, ...details]),
  );
}

/** @param {Api.UsageRow} row */
function sessionRow(row) {
  const sid = row.key ?? "";
  const chat = state.chats.get(sid);
  const folder = chat?.cwd && el("span", { class: "line" }, folderName(chat.cwd));
  return costlyRow(sessionHref(sid), titleOf(sid), row, chat ? totalOf(chat).tokens : null, [
    chat && shortTime(chat.updated),
    folder,
  ]);
}

/** @param {Api.CostlyQuestion} costly */
function questionRow(costly) {
  const { sid, question } = costly;
  const text = question.text || question.command || term("kind", question.kind);
  const session = el("span", { class: "line" }, titleOf(sid));
  const allTokens = question.inherited ? 0 : sum([question.tokens, question.subagents?.tokens]);
  return costlyRow(questionHref(sid, question), text, costly, allTokens, [shortTime(question.time), session]);
}

/** @param {Api.Overview} overview */
export function costliest({ costliest_sessions: sessions, costliest_questions: questions }) {
  return el(
    "div",
    { class: "costliest" },
    el("section", {}, el("h3", {}, t("overview.costliest_sessions")), sessions.map(sessionRow)),
    questions.length > 0 &&
      el("section", {}, el("h3", {}, t("overview.costliest_questions")), questions.map(questionRow)),
  );
}

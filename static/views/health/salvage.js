// Salvaging from the Health dialog.

import { t, term } from "i18n";
import { outputBlock } from "render/blocks.js";
import { el, fold, setChildren } from "render/dom.js";
import { badge } from "render/widgets.js";
import { sessionHref } from "../../core/address.js";
import { api } from "../../core/api.js";
import { announce, refreshChats, state } from "../../core/store.js";
import { confirmedAction } from "./confirm.js";

/** A longer list of turns starts folded. */
const MAX_UNFOLDED_TURNS = 6;

/**
 * @param {Api.KeptTurn | Api.LostTurn} note
 * @param {...(Node | false)} marks
 */
function turnRow({ turn, prompt }, ...marks) {
  const number = el("span", { class: "muted" }, turn ?? "?");
  return el("li", {}, number, el("span", { class: "line" }, prompt ?? t("salvage.no_prompt")), marks);
}

/** @param {Api.KeptTurn} note */
function keptRow(note) {
  return turnRow(
    note,
    note.unverified && badge(t("question.unverified"), "warn"),
    note.unfinished && badge(t("salvage.unfinished")),
  );
}

/** @param {Api.LostTurn} note */
function lostRow(note) {
  const reason = badge(term("salvage.reason", note.reason), "warn");
  if (note.detail) reason.title = note.detail;
  return turnRow(note, reason);
}

/**
 * @param {"kept" | "lost"} fate
 * @param {HTMLElement[]} rows
 */
function turnList(fate, rows) {
  const title = t(`salvage.${fate}`, { n: rows.length });
  if (rows.length === 0) return el("p", { class: "muted" }, title);
  const open = rows.length <= MAX_UNFOLDED_TURNS;
  return fold({ class: `aside ${fate}`, open }, title, () => el("ul", { class: "salvaged-turns" }, rows));
}

/** @param {Api.Salvage} salvage */
function turnsOf({ method, kept, lost }) {
  const lists = [turnList("kept", kept.map(keptRow)), turnList("lost", lost.map(lostRow))];
  return [el("p", {}, t(`salvage.${method}`)), ...lists];
}

/**
 * @param {string} sid
 * @param {HTMLElement} panel A finished salvage's report replaces its content.
 */
export function salvageControls(sid, panel) {
  async function describe() {
    const plan = await api("POST /api/chats/{sid}/salvage", { sid, dry_run: 1 });
    return [el("div", { class: "stack salvage-plan" }, turnsOf(plan)), el("p", {}, t("salvage.confirm"))];
  }

  async function run() {
    const salvage = await api("POST /api/chats/{sid}/salvage", { sid });
    await refreshChats().catch(() => {}); // the session is written all the same
    const onclick = () => panel.closest("dialog")?.close();
    const open = el("a", { class: "button primary", href: sessionHref(salvage.id ?? ""), onclick }, t("salvage.open"));
    setChildren(
      panel,
      el("p", { role: "status" }, el("strong", {}, t("salvage.done", { title: salvage.title }))),
      turnsOf(salvage),
      outputBlock(salvage.path ?? "", t("salvage.path"), "wrapped"),
      state.chats.has(salvage.id ?? "") && el("div", { class: "dialog-actions" }, open),
    );
    announce("written");
  }

  return confirmedAction("salvage", describe, run);
}

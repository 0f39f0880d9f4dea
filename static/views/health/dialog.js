// The Health dialog: why DSH refuses a log, and how to repair it.

import { t, term } from "i18n";
import { outputBlock } from "render/blocks.js";
import { el, setChildren } from "render/dom.js";
import { callout, emptyState, showDialog } from "render/widgets.js";
import { api, codeOf } from "../../core/api.js";
import { state } from "../../core/store.js";
import { findingList } from "./findings.js";
import { repairControls } from "./repair.js";

/** @param {Api.Finding} note */
const noteCallout = (note) =>
  callout("quiet", term("problem", note.kind), " ", el("code", {}, note.details.join(", ")));

/** @param {Api.HealthReport} health */
function diagnosis({ findings, notes, path, version }) {
  const isSound = findings.length === 0;
  return [
    isSound ? emptyState("check", t("health.sound"), el("p", {}, t("health.sound_detail"))) : findingList(findings),
    notes.map(noteCallout),
    el("p", { class: "muted log-path" }, version != null && `v${version} · `, el("code", {}, path)),
  ];
}

/**
 * @param {string} sid
 * @param {string | null} command
 * @param {HTMLElement} panel
 */
function waysToRepair(sid, command, panel) {
  return [
    command && outputBlock(command, t("health.command"), "wrapped"),
    state.meta?.allow_repair ? repairControls(sid, panel) : el("p", { class: "muted" }, t("health.read_only")),
  ];
}

/** @param {string} sid */
export async function showHealth(sid) {
  const panel = el("div", { class: "stack" }, el("p", { class: "loading" }, t("health.checking")));
  showDialog(t("health"), panel);
  try {
    const health = await api("GET /api/chats/{sid}/health", { sid });
    const anyRepairable = health.findings.some((finding) => finding.repairable);
    setChildren(panel, diagnosis(health), anyRepairable && waysToRepair(sid, health.command, panel));
  } catch (error) {
    const message = t(codeOf(error) === "not_found" ? "session.missing" : "error.offline");
    setChildren(panel, callout("bad", message));
  }
}

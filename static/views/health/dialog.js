// The Health dialog: why DSH refuses a log, and how to repair it.

import { t } from "i18n";
import { outputBlock } from "render/blocks.js";
import { el, setChildren } from "render/dom.js";
import { callout, emptyState, showDialog } from "render/widgets.js";
import { api, codeOf } from "../../core/api.js";
import { handoffButton } from "../../core/handoff.js";
import { state } from "../../core/store.js";
import { findingList, needsSalvage } from "./findings.js";
import { repairControls, wayBack } from "./repair.js";
import { salvageControls } from "./salvage.js";

/** @param {Api.HealthReport} health */
function diagnosis({ findings, notes, path, version }) {
  const isSound = findings.length + notes.length === 0;
  return [
    isSound && emptyState("check", t("health.sound"), el("p", {}, t("health.sound_detail"))),
    findingList(findings, notes),
    el("p", { class: "muted log-path" }, version != null && `v${version} · `, el("code", {}, path)),
  ];
}

/**
 * The one step that helps most. A salvage includes the repairs.
 * @param {Api.HealthReport} health
 * @param {HTMLElement} panel
 */
function remedy({ id, findings, notes, command, upgrade_command, salvage_command, mark_newer_command }, panel) {
  /**
   * @param {string | null} line
   * @param {string} label
   */
  const commandBlock = (line, label) => line && outputBlock(line, t(label), "wrapped");
  const readOnly = el("p", { class: "muted" }, t("health.read_only"));
  const mayWrite = state.meta?.allow_repair;
  if (findings.some(needsSalvage)) {
    return [commandBlock(salvage_command, "health.salvage_command"), mayWrite ? salvageControls(id, panel) : readOnly];
  }
  const isOutdated = [...findings, ...notes].some((each) => each.for_upgrade);
  return [
    notes.some(({ kind }) => kind === "newer_event") && commandBlock(mark_newer_command, "health.mark_newer_command"),
    isOutdated && commandBlock(upgrade_command, "health.upgrade_command"),
    findings.some((finding) => finding.repairable) && [
      commandBlock(command, "health.command"),
      mayWrite ? repairControls(id, panel) : readOnly,
    ],
  ];
}

/**
 * Where no repair helps, the work can still go on in a new session.
 * @param {Api.HealthReport} health
 */
function handoffOffer({ id, findings }) {
  const isBeyondRepair = findings.some((finding) => !finding.repairable);
  return (
    isBeyondRepair &&
    el("div", { class: "dialog-actions" }, el("p", { class: "muted" }, t("health.handoff")), handoffButton(id))
  );
}

/** @param {string} sid */
export async function showHealth(sid) {
  const panel = el("div", { class: "stack" }, el("p", { class: "loading" }, t("health.checking")));
  showDialog(t("health"), panel);
  try {
    const health = await api("GET /api/chats/{sid}/health", { sid });
    const earlierRepair = health.backup && [el("p", {}, t("repair.earlier")), wayBack(health)];
    setChildren(panel, diagnosis(health), earlierRepair, remedy(health, panel), handoffOffer(health));
  } catch (error) {
    const message = codeOf(error) === "not_found" ? t("session.missing") : error instanceof Error && error.message;
    setChildren(panel, callout("bad", message));
  }
}

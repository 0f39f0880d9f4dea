// Repairing from the Health dialog.

import { t } from "i18n";
import { outputBlock } from "render/blocks.js";
import { el, setChildren } from "render/dom.js";
import { api } from "../../core/api.js";
import { announce } from "../../core/store.js";
import { confirmedAction } from "./confirm.js";
import { findingList, repairedList } from "./findings.js";

/**
 * The backup of a repaired log, and the command that puts it back.
 * @param {{ backup: string | null, undo_command: string | null }} repair
 */
export const wayBack = ({ backup, undo_command }) => [
  backup && outputBlock(backup, t("repair.backup"), "wrapped"),
  undo_command && outputBlock(undo_command, t("repair.undo"), "wrapped"),
];

/** @param {Api.RepairOutcome} outcome */
function repairReport(outcome) {
  const { repaired, remaining } = outcome;
  const isPartial = remaining.length > 0;
  return [
    repairedList(repaired),
    findingList(remaining),
    wayBack(outcome),
    el("p", { role: "status" }, el("strong", {}, t(isPartial ? "repair.partial" : "repair.done"))),
  ];
}

/**
 * @param {string} sid
 * @param {HTMLElement} panel A finished repair's report replaces its content.
 */
export function repairControls(sid, panel) {
  async function run() {
    const outcome = await api("POST /api/chats/{sid}/repair", { sid });
    setChildren(panel, repairReport(outcome));
    announce("written");
  }
  return confirmedAction("repair", async () => el("p", {}, t("repair.confirm")), run);
}

// Where rows of the log were lost, so that figures which rest on less than all are not taken for whole.

import { t } from "i18n";
import { isLoss } from "render/notices.js";
import { badge } from "render/widgets.js";
import { state } from "../../core/store.js";
import { linkedNotice } from "../health/notice.js";

/** The open session's notices of lost rows. */
export const losses = () => state.session?.list?.notices.filter(isLoss) ?? [];

/** @param {Api.TurnRow} turn */
export const lossesIn = (turn) =>
  losses().filter(({ question }) => question !== null && turn.questions.includes(question));

/**
 * The model calls of a turn in or after which rows were lost.
 * @param {Api.TurnRow} turn
 * @param {Api.StepRow[]} steps In log order.
 */
export function stepsAtLosses(turn, steps) {
  const seqs = lossesIn(turn)
    .map((notice) => notice.seq)
    .filter((seq) => seq !== null);
  return new Set(seqs.map((seq) => steps.findLast((step) => typeof step.seq === "number" && step.seq <= seq)));
}

export const lossBadge = () => badge(t("workflow.lost"), "warn");

/**
 * @param {string} sid
 * @param {Api.Notice[]} notices
 * @returns {import("render/sync.js").Part[]}
 */
export const lossParts = (sid, notices) =>
  notices.map((notice, index) => ({ key: `loss ${index}`, shows: notice, build: () => linkedNotice(sid, notice) }));

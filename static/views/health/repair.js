// Repairing from the Health dialog: the offer, its confirmation and the outcome.

import { t, term } from "i18n";
import { outputBlock } from "render/blocks.js";
import { el, setChildren } from "render/dom.js";
import { button, callout } from "render/widgets.js";
import { api, codeOf } from "../../core/api.js";
import { findingList, repairedList } from "./findings.js";

/** @param {Api.Outcome} outcome */
function repairReport({ repaired, remaining, backup }) {
  const isPartial = remaining.length > 0;
  return [
    repairedList(repaired),
    isPartial && findingList(remaining),
    backup && outputBlock(backup, t("repair.backup"), "wrapped"),
    el("p", { role: "status" }, el("strong", {}, t(isPartial ? "repair.partial" : "repair.done"))),
  ];
}

/** @param {unknown} error */
function refusal(error) {
  const code = codeOf(error);
  // Only this refusal's message says more than our own words for it: it is the operating system's.
  const detail = code === "cannot_write" && error instanceof Error && el("code", {}, error.message);
  return callout("bad", el("p", {}, term("refused", code)), detail);
}

/**
 * @param {string} sid
 * @param {HTMLElement} panel A finished repair's report replaces its content.
 */
export function repairControls(sid, panel) {
  const controls = el("div", { class: "dialog-actions" });

  function offer() {
    setChildren(controls, button(t("repair"), confirm, { class: "button primary" }));
  }

  function confirm() {
    const cancel = button(t("cancel"), offer, { class: "button framed" });
    const proceed = button(t("repair.now"), run, { class: "button primary" });
    setChildren(controls, el("p", {}, t("repair.confirm")), cancel, proceed);
    cancel.focus();
  }

  async function run() {
    setChildren(controls, el("p", { class: "busy" }, t("repair.running")));
    try {
      const outcome = await api("POST /api/chats/{sid}/repair", { sid });
      setChildren(panel, repairReport(outcome));
    } catch (error) {
      setChildren(controls, refusal(error), button(t("retry"), run, { class: "button framed" }));
    }
  }

  offer();
  return controls;
}

// The Health panel: why DSH refuses a log, and how to repair it.

import { t, term } from "i18n";
import { outputBlock } from "render/blocks.js";
import { el, setChildren } from "render/dom.js";
import { placeFacts } from "render/notices.js";
import { badge, button, callout, emptyState, facts, showDialog } from "render/widgets.js";
import { api, codeOf } from "../../core/api.js";
import { state } from "../../core/store.js";

/** @param {Api.Finding} finding */
function advice({ kind, repairable, blocked }) {
  if (blocked) return t("health.blocked");
  if (kind === "unknown_event") return t(repairable ? "health.ignorable" : "health.not_ignorable");
  return t(repairable ? "health.safe" : "health.report_only");
}

/**
 * @param {Api.Finding} finding
 * @param {...Child} verdict
 */
const findingItem = (finding, ...verdict) =>
  el(
    "li",
    { class: "finding" },
    el("strong", {}, term("problem", finding.kind)),
    facts([...placeFacts(finding), ...finding.details.map((detail) => el("code", {}, detail))]),
    verdict,
  );

/** @param {Api.Finding[]} findings */
const findingList = (findings) =>
  el(
    "ul",
    { class: "findings" },
    findings.map((finding) => {
      const mark = finding.repairable ? badge(t("health.repairable"), "good") : badge(t("health.unrepairable"), "bad");
      return findingItem(finding, el("p", {}, mark, " ", term("effect", finding.effect), " ", advice(finding)));
    }),
  );

/** @param {{ repaired: Api.Finding[], remaining: Api.Finding[], backup: string | null }} outcome */
const repairReport = ({ repaired, remaining, backup }) => [
  el(
    "ul",
    { class: "findings" },
    repaired.map((finding) =>
      findingItem(finding, el("p", {}, badge(t("repair.places", { n: finding.count }), "good"))),
    ),
  ),
  remaining.length > 0 && findingList(remaining),
  backup && outputBlock(backup, t("repair.backup"), "wrapped"),
  el("p", { role: "status" }, el("strong", {}, t(remaining.length ? "repair.partial" : "repair.done"))),
];

/**
 * @param {string} sid
 * @param {HTMLElement} panel
 */
function repairControls(sid, panel) {
  const controls = el("div", { class: "dialog-actions" });
  const offer = () => setChildren(controls, button(t("repair"), confirm, { class: "button primary" }));

  function confirm() {
    const cancel = button(t("cancel"), offer, { class: "button framed" });
    setChildren(
      controls,
      el("p", {}, t("repair.confirm")),
      cancel,
      button(t("repair.now"), run, { class: "button primary" }),
    );
    cancel.focus();
  }

  async function run() {
    setChildren(controls, el("p", { class: "busy" }, t("repair.running")));
    try {
      setChildren(panel, repairReport(await api("POST /api/chats/{sid}/repair", { sid })));
    } catch (error) {
      const detail = codeOf(error) === "cannot_write" && error instanceof Error && el("code", {}, error.message);
      setChildren(
        controls,
        callout("bad", el("p", {}, term("refused", codeOf(error))), detail),
        button(t("retry"), run, { class: "button framed" }),
      );
    }
  }

  offer();
  return controls;
}

/** @param {string} sid */
export async function showHealth(sid) {
  const panel = el("div", { class: "stack" }, el("p", { class: "loading" }, t("health.checking")));
  showDialog(t("health"), panel);
  try {
    const { findings, notes, command, path, version } = await api("GET /api/chats/{sid}/health", { sid });
    const repairable = findings.some((finding) => finding.repairable);
    setChildren(
      panel,
      findings.length
        ? findingList(findings)
        : emptyState("check", t("health.sound"), el("p", {}, t("health.sound_detail"))),
      notes.map((note) => callout("quiet", term("problem", note.kind), " ", el("code", {}, note.details.join(", ")))),
      el("p", { class: "muted log-path" }, version != null && `v${version} · `, el("code", {}, path)),
      repairable && command && outputBlock(command, t("health.command"), "wrapped"),
      repairable &&
        (state.meta?.allow_repair ? repairControls(sid, panel) : el("p", { class: "muted" }, t("health.read_only"))),
    );
  } catch (error) {
    setChildren(panel, callout("bad", t(codeOf(error) === "not_found" ? "session.missing" : "error.offline")));
  }
}

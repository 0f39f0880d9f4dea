// A tool call: one line, and a body that is built when it is opened.

import { t, term } from "i18n";
import { outputBlock, rawBlocks } from "render/blocks.js";
import { childBadge, script, subagent, wentWrong } from "render/cards/agents.js";
import { generic } from "render/cards/common.js";
import { ask, plan, skill, todos, web } from "render/cards/dialogue.js";
import { edit, find, present, read, write } from "render/cards/files.js";
import { asLogged } from "render/cards/logged.js";
import { shell } from "render/cards/shell.js";
import { el, fold } from "render/dom.js";
import { duration } from "render/format.js";
import { attachedImages, gallery, markedImages } from "render/images.js";
import { asObject, asText } from "render/values.js";
import { badge, callout, pathText, tally } from "render/widgets.js";

/** @type {Map<string | null, import("render/cards/common.js").CardBody>} */
const BODIES = new Map(
  Object.entries({
    bash: shell,
    pwsh: shell,
    terminal_send: shell,
    read,
    read_image: read,
    write,
    glob: find,
    grep: find,
    present,
    ask_user_question: ask,
    todo_write: todos,
    exit_plan_mode: plan,
    skill,
    web_search: web,
    web_fetch: web,
    subagent,
    subagent_fork: subagent,
    workflow: script,
    run_code: script,
  }),
);

/** @param {Api.Call} call */
function bodyFor(call) {
  if (call.child) return subagent; // a preset can give its subagent tool any name
  const argumentsAreAnObject = asObject(call.arguments) === call.arguments;
  if (!argumentsAreAnObject) return generic;
  return BODIES.get(call.name) ?? (call.diffs.length ? edit : generic);
}

/** @param {Api.Call["status"]} status Any status but "ok". */
function statusTone(status) {
  if (status === "error") return "bad";
  return status === "running" ? "live" : "warn";
}

/** @param {Api.Call} call */
function outcomeBadges(call) {
  const { shell: result, status } = call;
  const diffs = call.diffs.filter((diff) => diff.file);
  const lines = { added: 0, removed: 0 };
  for (const diff of diffs) {
    lines.added += diff.added;
    lines.removed += diff.removed;
  }
  const failedInside = call.calls.filter(wentWrong).length;
  const badges = [
    call.approvals.length > 0 && badge(t("approval")),
    diffs.length > 0 && tally(lines),
    status !== "ok" && badge(term("status", status), statusTone(status)),
    childBadge(call),
    result?.timeout_ms != null && badge(t("status.timeout"), "bad"),
    result?.signal && badge(result.signal, "bad"),
    !!call.exit_code && badge(`exit ${call.exit_code}`, call.failed ? "bad" : "warn"),
    ...call.failed_actions.map((kind) => badge(t("action.failed", { name: t(`action.${kind}`) }), "bad")),
    failedInside > 0 && badge(t("card.failed_inside", { n: failedInside }), "bad"),
    result?.background_job && badge(t("status.background")),
  ];
  return badges.filter(Boolean);
}

/**
 * @param {Api.Call} call
 * @param {RenderContext} context
 */
function body(call, context) {
  const specific = bodyFor(call);
  return el(
    "div",
    { class: "card-body" },
    call.approvals.map(({ reason, outcome }) =>
      callout(
        "quiet",
        el("strong", {}, t("approval.asked", { outcome: term("approval", outcome ?? "pending") })),
        el("p", { class: "verbatim" }, reason),
      ),
    ),
    specific(call, context),
    call.status === "error" &&
      outputBlock(call.output ?? "", [t("card.error"), " ", call.error?.code], "wrapped stderr"),
    call.calls.length > 0 &&
      el(
        "div",
        { class: "cards" },
        call.calls.map((nested) => toolCard(nested, context)),
      ),
    gallery([
      ...attachedImages(call.images, context),
      ...markedImages(call.name === "read" ? "" : (call.output ?? ""), context),
    ]),
    rawBlocks(call.unknown_blocks),
    call.spilled && callout("quiet", t("card.spilled"), " ", el("code", {}, call.spilled)),
    call.pruned && callout("quiet", t("card.pruned")),
    call.status === "unanswered" && callout("warn", t("card.unanswered")),
    asLogged(call),
  );
}

/** @param {Api.Call} call */
function summaryOf({ name, path, summary, arguments: given }) {
  if (path && summary === path) return pathText(path);
  const isCommand = BODIES.get(name) === shell;
  const description = isCommand && asText(asObject(given).description).trim();
  if (description && description !== summary) {
    const command = el("span", { class: "mono muted" }, summary);
    return el("span", { class: "line described", title: `${description}\n${summary}` }, description, " ", command);
  }
  return el("span", { class: isCommand || BODIES.get(name) === find ? "line mono" : "line", title: summary }, summary);
}

/**
 * @param {Api.Call} call
 * @param {RenderContext} context
 * @param {string | false} [size] The size of its result.
 * @returns {HTMLDetailsElement}
 */
export function toolCard(call, context, size) {
  const badges = outcomeBadges(call);
  const hasFailed = wentWrong(call);
  const time = [size, duration(call.duration)].map((text) => text && el("span", { class: "card-time" }, text));
  return fold(
    { class: "card", "data-status": hasFailed ? "failed" : call.status, "data-call": call.number },
    [
      el("span", { class: "card-number" }, call.number),
      el("span", { class: "card-name" }, call.name ?? t("card.nameless")),
      summaryOf(call),
      badges.length > 0 ? el("span", { class: "card-outcome" }, badges, time) : time,
    ],
    () => body(call, context),
  );
}

/**
 * @param {Api.Call[]} calls
 * @param {RenderContext} context
 * @param {(string | false)[]} [sizes] The sizes of their results.
 * @returns {import("render/sync.js").Part[]}
 */
export const cardParts = (calls, context, sizes = []) =>
  calls.map((call, index) => ({
    key: `${call.number}`,
    shows: [
      call.id,
      call.revision,
      call.status,
      call.failed,
      call.exit_code,
      call.summary,
      call.output?.length,
      call.child,
      call.child && context.sessionHref(call.child),
      call.child_answer?.length,
      [call, ...call.calls].map((each) => each.child_state),
    ],
    build: () => toolCard(call, context, sizes[index]),
  }));

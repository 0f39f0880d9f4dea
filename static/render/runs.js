// Runs of calls, or of injected context: which items fold into one line, and what that line says.

import { t } from "i18n";
import { el } from "render/dom.js";
import { duration, sum } from "render/format.js";
import { icon } from "render/icons.js";
import { badge, button } from "render/widgets.js";

/** @import { Entry } from "render/items.js" */

/** The fewest calls that fold into a run. Fewer take hardly more room than the line that would hide them. */
const MIN_CALLS = 4;
const MAX_NAMED_KINDS = 5;

/** What may stand between two calls of one run. A model that reasons does so before nearly every call. */
const BETWEEN_CALLS = new Set(["reasoning", "context"]);

/** @type {Map<string | null, string>} The words that count a tool's calls. Other tools are counted by name. */
const COUNTED_AS = new Map([
  ["read", "run.reads"],
  ["read_image", "run.reads"],
  ["edit", "run.edits"],
  ["write", "run.writes"],
  ["bash", "run.commands"],
  ["pwsh", "run.commands"],
  ["grep", "run.searches"],
  ["glob", "run.searches"],
  ["web_search", "run.searches"],
  ["web_fetch", "run.fetches"],
  ["subagent", "run.subagents"],
  ["subagent_fork", "run.subagents"],
  ["todo_write", "run.todos"],
]);

/** @param {Entry[]} entries */
const callsIn = (entries) => entries.map(({ item }) => item).filter((item) => item.kind === "call");

/**
 * The unbroken stretches of entries that pass a test. The question's prompt breaks a stretch too.
 * @param {Entry[]} entries
 * @param {(entry: Entry) => boolean} test
 */
function stretchesOf(entries, test) {
  /** @type {Entry[][]} */
  const stretches = [];
  /** @type {Entry | null} */
  let previous = null;
  for (const entry of entries) {
    const belongs = test(entry);
    const continues = previous?.leadsUp === entry.leadsUp;
    if (belongs && continues) stretches[stretches.length - 1].push(entry);
    else if (belongs) stretches.push([entry]);
    previous = belongs ? entry : null;
  }
  return stretches;
}

/**
 * The runs among a question's items: those that start and end with a call, and those of injected context alone.
 * @param {Entry[]} entries
 * @returns {Entry[][]}
 */
export function findRuns(entries) {
  /** @param {Entry} entry */
  const isCall = (entry) => entry.item.kind === "call";
  const callRuns = stretchesOf(entries, (entry) => isCall(entry) || BETWEEN_CALLS.has(entry.item.kind))
    .filter((stretch) => callsIn(stretch).length >= MIN_CALLS)
    .map((stretch) => stretch.slice(stretch.findIndex(isCall), stretch.findLastIndex(isCall) + 1));
  const taken = new Set(callRuns.flat());
  const contexts = stretchesOf(entries, (entry) => entry.item.kind === "context" && !taken.has(entry));
  return [...callRuns, ...contexts.filter((stretch) => stretch.length > 1)];
}

/**
 * How many calls of each kind there are, the commonest first: "14 reads", "2 edits".
 * @param {Api.ShownCall[]} calls
 */
function kindCounts(calls) {
  const kinds = [...Map.groupBy(calls, (call) => COUNTED_AS.get(call.name) ?? `tool ${call.name}`).values()];
  kinds.sort((a, b) => b.length - a.length);
  const named = kinds.length > MAX_NAMED_KINDS ? kinds.slice(0, MAX_NAMED_KINDS - 1) : kinds;
  const counts = named.map((kind) => {
    const { name } = kind[0];
    return t(COUNTED_AS.get(name) ?? "run.named", { n: kind.length, name: name ?? t("card.nameless") });
  });
  const others = kinds.slice(named.length).flat().length;
  return others > 0 ? [...counts, t("run.others", { n: others })] : counts;
}

/** @param {Entry[]} run */
function callsLine(run) {
  const calls = callsIn(run);
  const thoughts = run.filter(({ item }) => item.kind === "reasoning").length;
  const counts = kindCounts(calls);
  if (thoughts > 0) counts.push(t("run.thoughts", { n: thoughts }));
  const text = counts.join(t("run.comma"));
  const failed = calls.filter((call) => call.failed).length;
  const running = calls.some((call) => call.status === "running");
  const time = sum(calls.map((call) => call.duration));
  const build = () => [
    el("span", { class: "line", title: text }, text),
    failed > 0 && badge(t("count.failed", { n: failed }), "bad"),
    running && badge(t("running"), "live"),
    el("span", { class: "fold-size" }, duration(time)),
  ];
  return { kind: "calls", shows: [text, failed, running, time], build };
}

/** @param {Entry[]} run */
function contextLine(run) {
  const items = run.map(({ item }) => item).filter((item) => item.kind === "context");
  const sources = [...new Set(items.map((item) => item.source))].join(t("run.comma"));
  const build = () => [el("span", { class: "fold-label" }, t("item.context")), el("span", { class: "line" }, sources)];
  return { kind: "context", shows: sources, build };
}

/**
 * The line that says what a run hides, and opens or closes it.
 * @param {Entry[]} run
 * @param {boolean} open
 * @param {() => void} toggle
 * @returns {Omit<import("render/sync.js").Part, "key">}
 */
export function runLine(run, open, toggle) {
  const line = run[0].item.kind === "call" ? callsLine(run) : contextLine(run);
  const attributes = { class: `run of-${line.kind}`, "aria-expanded": String(open) };
  return { shows: [line.shows, open], build: () => button([icon("chevron"), line.build()], toggle, attributes) };
}

// The chart of the prompt's size at each model call of a session.

import { t } from "i18n";
import { el, svg } from "render/dom.js";
import { compact, exact, inputTokens } from "render/format.js";
import { workflowHref } from "../../core/address.js";
import { callName, turnName } from "./labels.js";
import { isCompaction, modelCallsOf } from "./order.js";
import { legend, ofWidth, plot } from "./plot.js";

const MAX_BARS = 240;
/** The fewest columns of the plot. A short session leaves the right side empty, and does not get wide bars. */
const MIN_COLUMNS = 24;
const PLOT_HEIGHT = 96;
/** The share of the plot's height that the tallest bar takes. */
const TALLEST_BAR = 0.94;
/** The shares of a column's width that its bar, and the gap on each side, take. */
const BAR_WIDTH = 0.76;
const BAR_GAP = 0.12;

/** @typedef {{ turn: Api.TurnRow, step: Api.StepRow, size: number }} ModelCall */
/** @typedef {{ left: number, width: number }} Column In shares of the plot's width. */

/** @param {ModelCall[]} calls At least one. */
const largestOf = (calls) => calls.reduce((largest, call) => (call.size > largest.size ? call : largest));

/** @type {Record<string, (call: ModelCall) => boolean>} What the legend names only if there is any. */
const REMARKABLE = {
  missed: ({ step }) => step.cache_miss,
  compaction: ({ step }) => isCompaction(step),
  compacted: ({ step }) => step.after_compaction,
  pruned: ({ step }) => step.after_pruning,
};

/** @param {ModelCall} call */
const isRemarkable = (call) => Object.values(REMARKABLE).some((applies) => applies(call));

/**
 * Splits the calls into runs, one for each bar. A remarkable call begins a run, so that its mark stands at its own bar.
 * @param {ModelCall[]} calls
 */
function groupsOf(calls) {
  const length = Math.ceil(calls.length / MAX_BARS);
  /** @type {ModelCall[][]} */
  const groups = [];
  for (const call of calls) {
    const group = groups.at(-1);
    if (group && group.length < length && !isRemarkable(call)) group.push(call);
    else groups.push([call]);
  }
  return groups;
}

/** @param {Api.StepRow} step */
function uncachedPaint(step) {
  if (isCompaction(step)) return "compaction";
  return step.cache_miss ? "missed" : "uncached";
}

/**
 * The line before a call that follows a compaction or a pruning.
 * @param {Api.StepRow} step
 * @param {number} left
 */
function mark({ after_compaction, after_pruning }, left) {
  if (!after_compaction && !after_pruning) return null;
  const kind = after_compaction ? "compacted" : "pruned";
  return svg("line", { class: kind, x1: ofWidth(left), x2: ofWidth(left), y2: PLOT_HEIGHT });
}

/**
 * A call's bar: its cached tokens, with the others on top.
 * @param {ModelCall} call
 * @param {Column} column
 * @param {number} maxSize
 */
function bar({ step, size }, column, maxSize) {
  /**
   * @param {string} kind
   * @param {number} from In tokens, as is `to`.
   * @param {number} to
   */
  const segment = (kind, from, to) =>
    svg("rect", {
      class: kind,
      x: ofWidth(column.left + BAR_GAP * column.width),
      width: ofWidth(BAR_WIDTH * column.width),
      y: PLOT_HEIGHT * (1 - (TALLEST_BAR * to) / maxSize),
      height: Math.max(0, (PLOT_HEIGHT * TALLEST_BAR * (to - from)) / maxSize),
    });
  const cached = step.usage?.cache_read ?? 0;
  return [segment("cached", 0, cached), segment(uncachedPaint(step), cached, size)];
}

/** @param {ModelCall} call */
function tooltip({ turn, step }) {
  const text = t("chart.call", {
    turn: turnName(turn),
    step: callName(step),
    size: exact(inputTokens(step.usage)),
    cached: exact(step.usage?.cache_read ?? null),
  });
  return svg("title", {}, text);
}

/**
 * The chart. With more calls than bars, a bar shows the remarkable one of several, or else the largest.
 * @param {string} sid
 * @param {Api.TurnRow[]} turns
 * @param {Key} chosen The turn whose bars stand out.
 */
export function promptChart(sid, turns, chosen) {
  /** @type {ModelCall[]} */
  const calls = [];
  for (const turn of turns) {
    for (const step of modelCallsOf(turn)) calls.push({ turn, step, size: inputTokens(step.usage) ?? 0 });
  }
  if (!calls.some((call) => call.size > 0)) return el("p", { class: "remark" }, t("chart.no_usage"));

  const maxSize = largestOf(calls).size;
  const groups = groupsOf(calls);
  const width = 1 / Math.max(MIN_COLUMNS, groups.length);
  const columns = groups.map((group, index) => {
    const call = isRemarkable(group[0]) ? group[0] : largestOf(group);
    const left = index * width;
    const isChosen = group.some(({ turn }) => turn.seq === chosen);
    return svg(
      "g",
      { "data-href": workflowHref(sid, call.turn.seq, { step: call.step.seq }), class: isChosen && "chosen" },
      tooltip(call),
      svg("rect", { class: "column", x: ofWidth(left), width: ofWidth(width), height: PLOT_HEIGHT }),
      bar(call, { left, width }, maxSize),
      mark(call.step, left),
    );
  });

  const kinds = ["cached", "uncached", ...Object.keys(REMARKABLE).filter((kind) => calls.some(REMARKABLE[kind]))];
  const scale = el("div", { class: "scale" }, el("span", {}, compact(maxSize)), el("span", {}, "0"));
  return el(
    "figure",
    { class: "chart prompt-chart" },
    el("figcaption", {}, el("h2", {}, t("chart.prompt")), legend(kinds)),
    el("div", { class: "axes" }, scale, plot(t("chart.prompt"), PLOT_HEIGHT, columns)),
  );
}

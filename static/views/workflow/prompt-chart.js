// The chart of the prompt's size at each model call of a session.

import { t } from "i18n";
import { el, svg } from "render/dom.js";
import { compact, exact, inputTokens } from "render/format.js";
import { workflowHref } from "../../core/address.js";
import { legend, ofWidth, plot } from "./plot.js";
import { stepsOf } from "./turns.js";

const MAX_BARS = 240;
/** A short session leaves the plot's right side empty, and does not get wide bars. */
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

/** @param {ModelCall[]} calls */
const hasCompaction = (calls) => calls.some((call) => call.step.after_compaction);

/**
 * Splits the calls into runs of equal length, one for each bar.
 * @param {ModelCall[]} calls
 */
function groupsOf(calls) {
  const length = Math.ceil(calls.length / MAX_BARS);
  const groups = [];
  for (let start = 0; start < calls.length; start += length) groups.push(calls.slice(start, start + length));
  return groups;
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
  return [segment("cached", 0, cached), segment("uncached", cached, size)];
}

/** @param {ModelCall} call */
function tooltip({ turn, step }) {
  const text = t("chart.call", {
    turn: turn.turn ?? "?",
    step: step.step ?? "?",
    size: exact(inputTokens(step.usage)),
    cached: exact(step.usage?.cache_read ?? null),
  });
  return svg("title", {}, text);
}

/**
 * With more calls than bars, each bar shows the largest of several.
 * @param {string} sid
 * @param {Api.TurnRow[]} turns
 * @param {Key} chosen The turn whose bars stand out.
 */
export function promptChart(sid, turns, chosen) {
  /** @type {ModelCall[]} */
  const calls = [];
  for (const turn of turns) {
    for (const step of stepsOf(turn)) calls.push({ turn, step, size: inputTokens(step.usage) ?? 0 });
  }
  if (!calls.some((call) => call.size > 0)) return el("p", { class: "remark" }, t("chart.no_usage"));

  const maxSize = largestOf(calls).size;
  const groups = groupsOf(calls);
  const width = 1 / Math.max(MIN_COLUMNS, groups.length);
  const columns = groups.map((group, index) => {
    const call = largestOf(group);
    const left = index * width;
    const isChosen = group.some(({ turn }) => turn.seq === chosen);
    return svg(
      "g",
      { "data-href": workflowHref(sid, call.turn.seq, { step: call.step.seq }), class: isChosen && "chosen" },
      tooltip(call),
      svg("rect", { class: "column", x: ofWidth(left), width: ofWidth(width), height: PLOT_HEIGHT }),
      bar(call, { left, width }, maxSize),
      hasCompaction(group) &&
        svg("line", { class: "compacted", x1: ofWidth(left), x2: ofWidth(left), y2: PLOT_HEIGHT }),
    );
  });

  const kinds = hasCompaction(calls) ? ["cached", "uncached", "compacted"] : ["cached", "uncached"];
  const scale = el("div", { class: "scale" }, el("span", {}, compact(maxSize)), el("span", {}, "0"));
  return el(
    "figure",
    { class: "chart prompt-chart" },
    el("figcaption", {}, el("h2", {}, t("chart.prompt")), legend(kinds)),
    el("div", { class: "axes" }, scale, plot(t("chart.prompt"), PLOT_HEIGHT, columns)),
  );
}

// Two pictures in plain SVG. Horizontal places are percentages, so both follow the pane's width by themselves.

import { t } from "i18n";
import { el, svg } from "render/dom.js";
import { compact, duration, exact, inputTokens } from "render/format.js";
import { go } from "../../core/address.js";

const MAX_BARS = 240;
const PLOT_HEIGHT = 96;
const LANE_HEIGHT = 22;
const LANES = ["waiting", "generating", "tools"];

/** @param {Api.TurnRow} turn */
export const stepsOf = (turn) => (turn.interrupted_step ? [...turn.steps, turn.interrupted_step] : turn.steps);

/** @param {number} share */
const across = (share) => `${(100 * share).toFixed(3)}%`;

/** @param {string[]} kinds */
const legend = (kinds) =>
  el(
    "div",
    { class: "legend" },
    kinds.map((kind) => el("span", {}, el("i", { class: kind }), t(`chart.${kind}`))),
  );

/**
 * @param {string} label
 * @param {number} height
 * @param {Child} shapes
 */
function plot(label, height, shapes) {
  /** @param {MouseEvent} event */
  const onclick = ({ target }) => {
    const href = target instanceof Element && target.closest("[data-href]")?.getAttribute("data-href");
    if (href) go(href);
  };
  return svg("svg", { class: "plot", width: "100%", height, role: "img", "aria-label": label, onclick }, shapes);
}

/**
 * Prompt size per model call. With more calls than bars, each bar is the largest of its stretch.
 * @param {Api.TurnRow[]} turns
 * @param {Key | null} chosen
 * @param {(turn: Api.TurnRow, step: Api.StepRow) => string} hrefOf
 */
export function promptChart(turns, chosen, hrefOf) {
  const calls = turns.flatMap((turn) =>
    stepsOf(turn).map((step) => ({ turn, step, size: inputTokens(step.usage) ?? 0 })),
  );
  const largest = calls.reduce((most, call) => Math.max(most, call.size), 0);
  if (!largest) return el("p", { class: "remark" }, t("chart.no_usage"));
  const stretch = Math.ceil(calls.length / MAX_BARS);
  const slot = 1 / Math.max(24, Math.ceil(calls.length / stretch));
  const bars = [];
  for (let first = 0; first < calls.length; first += stretch) {
    const group = calls.slice(first, first + stretch);
    const { turn, step, size } = group.reduce((best, call) => (call.size > best.size ? call : best));
    const left = (first / stretch) * slot;
    const cached = step.usage?.cache_read ?? 0;
    /** @param {string} kind @param {number} bottom @param {number} top */
    const bar = (kind, bottom, top) =>
      svg("rect", {
        class: kind,
        x: across(left + 0.12 * slot),
        width: across(0.76 * slot),
        y: PLOT_HEIGHT * (1 - (0.94 * top) / largest),
        height: Math.max(0, (PLOT_HEIGHT * 0.94 * (top - bottom)) / largest),
      });
    const title = t("chart.call", {
      turn: turn.turn ?? "?",
      step: step.step ?? "?",
      size: exact(inputTokens(step.usage)),
      cached: exact(step.usage?.cache_read ?? null),
    });
    bars.push(
      svg(
        "g",
        { "data-href": hrefOf(turn, step), class: group.some((call) => call.turn.seq === chosen) && "chosen" },
        svg("title", {}, title),
        svg("rect", { class: "column", x: across(left), width: across(slot), height: PLOT_HEIGHT }),
        bar("cached", 0, cached),
        bar("uncached", cached, size),
        group.some((call) => call.step.after_compaction) &&
          svg("line", { class: "compacted", x1: across(left), x2: across(left), y2: PLOT_HEIGHT }),
      ),
    );
  }
  const kinds = ["cached", "uncached", ...(calls.some((call) => call.step.after_compaction) ? ["compacted"] : [])];
  return el(
    "figure",
    { class: "chart prompt-chart" },
    el("figcaption", {}, el("h2", {}, t("chart.prompt")), legend(kinds)),
    el(
      "div",
      { class: "axes" },
      el("div", { class: "scale" }, el("span", {}, compact(largest)), el("span", {}, "0")),
      plot(t("chart.prompt"), PLOT_HEIGHT, bars),
    ),
  );
}

/**
 * @param {Api.StepRow} step
 * @returns {{ lane: number, from: number | null, to: number | null, failed?: boolean, name?: string | null }[]}
 */
function spansOf(step) {
  const spans = [];
  let from = step.started;
  for (const attempt of step.attempts) {
    spans.push({ lane: 0, from, to: attempt.time, failed: true, name: attempt.failure?.message });
    spans.push({ lane: 0, from: attempt.time, to: attempt.retried_at });
    from = attempt.retried_at ?? attempt.time;
  }
  spans.push(
    { lane: 0, from, to: step.first_token ?? step.replied },
    { lane: 1, from: step.first_token, to: step.replied },
  );
  return [
    ...spans,
    ...step.tools.map(({ started, ended, failed, name }) => ({ lane: 2, from: started, to: ended, failed, name })),
  ];
}

/**
 * @param {Api.TurnRow} turn
 * @param {(step: Api.StepRow) => string} hrefOf
 */
export function timeline(turn, hrefOf) {
  const { started, duration: length } = turn;
  if (started == null || !length) return el("p", { class: "remark" }, t("chart.no_times"));
  const spans = stepsOf(turn).flatMap((step) => spansOf(step).map((span) => ({ step, ...span })));
  // Failures come last, so that no neighbour hides them.
  const shapes = spans
    .sort((a, b) => Number(!!a.failed) - Number(!!b.failed))
    .map(({ step, lane, from, to, failed, name }) => {
      if (from == null || to == null) return null;
      const width = Math.min(1, Math.max((to - from) / length, failed ? 0.006 : 0.002));
      const x = across(Math.max(0, Math.min((from - started) / length, 1 - width)));
      const title = [
        t("step", { n: step.step ?? "?" }),
        name ?? t(`chart.${LANES[lane]}`),
        failed && t("chart.failed"),
        duration(Math.max(0, to - from)),
      ];
      const place = {
        x,
        width: across(width),
        y: lane * LANE_HEIGHT + (failed ? 1 : 4),
        height: LANE_HEIGHT - (failed ? 2 : 8),
        rx: 2,
      };
      return svg(
        "rect",
        { class: failed ? "failed" : LANES[lane], "data-href": hrefOf(step), ...place },
        svg("title", {}, title.filter(Boolean).join(" · ")),
      );
    });
  return el(
    "figure",
    { class: "chart timeline" },
    el(
      "div",
      { class: "axes" },
      el(
        "div",
        { class: "scale lanes" },
        LANES.map((lane) => el("span", {}, t(`chart.${lane}`))),
      ),
      plot(t("chart.timeline"), 3 * LANE_HEIGHT, shapes),
    ),
    el(
      "figcaption",
      { class: "ticks" },
      el("span", {}, "0"),
      spans.some((span) => span.failed) && legend(["failed"]),
      el("span", {}, duration(length)),
    ),
  );
}

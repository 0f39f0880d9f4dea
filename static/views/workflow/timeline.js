// The chart of where one turn's time went: waiting for the model, generating, and running tools.

import { t } from "i18n";
import { el, svg } from "render/dom.js";
import { duration } from "render/format.js";
import { workflowHref } from "../../core/address.js";
import { legend, ofWidth, plot } from "./plot.js";
import { stepsOf } from "./turns.js";

const LANES = ["waiting", "generating", "tools"];
const LANE_HEIGHT = 22;
/** A failure is drawn taller, and never as thin. Widths are shares of the plot's; margins are pixels. */
const ORDINARY_SHAPE = { minWidth: 0.002, margin: 4 };
const FAILED_SHAPE = { minWidth: 0.006, margin: 1 };

/**
 * A stretch of time in one lane.
 * @typedef {object} Span
 * @property {Api.StepRow} step
 * @property {"waiting" | "generating" | "tools"} lane
 * @property {number | null} from
 * @property {number | null} to
 * @property {boolean} [failed]
 * @property {string | null} [name]
 */

/** @param {Api.StepRow} step */
function spansOf(step) {
  /** @type {Span[]} */
  const spans = [];
  let sent = step.started;
  for (const { time, failure, retried_at } of step.attempts) {
    spans.push({ step, lane: "waiting", from: sent, to: time, failed: true, name: failure?.message });
    spans.push({ step, lane: "waiting", from: time, to: retried_at });
    sent = retried_at ?? time;
  }
  spans.push({ step, lane: "waiting", from: sent, to: step.first_token ?? step.replied });
  spans.push({ step, lane: "generating", from: step.first_token, to: step.replied });
  for (const { started, ended, failed, name } of step.tools) {
    spans.push({ step, lane: "tools", from: started, to: ended, failed, name });
  }
  return spans;
}

/**
 * A span's rectangle; none if the log lacks one of its ends.
 * @param {Span} span
 * @param {{ start: number, length: number }} axis The turn's time.
 * @param {string} href
 */
function rectangle({ step, lane, from, to, failed, name }, axis, href) {
  if (from == null || to == null) return null;
  const { minWidth, margin } = failed ? FAILED_SHAPE : ORDINARY_SHAPE;
  // A clock may step back, so the rectangle is held inside the plot.
  const width = Math.min(1, Math.max((to - from) / axis.length, minWidth));
  const left = Math.max(0, Math.min((from - axis.start) / axis.length, 1 - width));
  const tooltip = [
    t("step", { n: step.step ?? "?" }),
    name ?? t(`chart.${lane}`),
    failed && t("chart.failed"),
    duration(Math.max(0, to - from)),
  ];
  const attributes = {
    class: failed ? "failed" : lane,
    "data-href": href,
    x: ofWidth(left),
    width: ofWidth(width),
    y: LANES.indexOf(lane) * LANE_HEIGHT + margin,
    height: LANE_HEIGHT - 2 * margin,
    rx: 2,
  };
  return svg("rect", attributes, svg("title", {}, tooltip.filter(Boolean).join(" · ")));
}

/**
 * @param {string} sid
 * @param {Api.TurnRow} turn
 */
export function timeline(sid, turn) {
  if (turn.started == null || !turn.duration) return el("p", { class: "remark" }, t("chart.no_times"));
  const axis = { start: turn.started, length: turn.duration };
  const spans = stepsOf(turn).flatMap(spansOf);
  const failures = spans.filter((span) => span.failed);
  const others = spans.filter((span) => !span.failed);
  // Failures are drawn last, so that no neighbour hides them.
  const shapes = [...others, ...failures].map((span) =>
    rectangle(span, axis, workflowHref(sid, turn.seq, { step: span.step.seq })),
  );
  const laneNames = LANES.map((lane) => el("span", {}, t(`chart.${lane}`)));
  return el(
    "figure",
    { class: "chart timeline" },
    el(
      "div",
      { class: "axes" },
      el("div", { class: "scale lanes" }, laneNames),
      plot(t("chart.timeline"), LANES.length * LANE_HEIGHT, shapes),
    ),
    el(
      "figcaption",
      { class: "ticks" },
      el("span", {}, "0"),
      failures.length > 0 && legend(["failed"]),
      el("span", {}, duration(axis.length)),
    ),
  );
}

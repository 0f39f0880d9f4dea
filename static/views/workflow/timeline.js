// The chart of where one turn's time went. Every moment of it is in exactly one lane.

import { t } from "i18n";
import { el, svg } from "render/dom.js";
import { duration } from "render/format.js";
import { workflowHref } from "../../core/address.js";
import { callName } from "./labels.js";
import { modelCallsOf } from "./order.js";
import { legend, ofWidth, plot } from "./plot.js";

/** @type {Api.Span["activity"][]} */
const LANES = ["waiting", "generating", "tools", "retries", "person", "compaction", "other"];
const LANE_HEIGHT = 22;
/** A failure is drawn taller, and never as thin. Widths are shares of the plot's; margins are pixels. */
const ORDINARY_SHAPE = { minWidth: 0.002, margin: 4 };
const FAILED_SHAPE = { minWidth: 0.006, margin: 1 };

/**
 * @param {Api.Span} span
 * @param {{ start: number, length: number, lane: number }} place The turn's time, and the index of the span's lane.
 * @param {{ href: string, name: string } | undefined} call The model call that it is part of.
 */
function rectangle({ activity, start, end, failed, name }, place, call) {
  const { minWidth, margin } = failed ? FAILED_SHAPE : ORDINARY_SHAPE;
  // There is a gap after every call. Widened, they would seem to fill the turn.
  const width = Math.max((end - start) / place.length, activity === "other" ? 0 : minWidth);
  const left = Math.min((start - place.start) / place.length, 1 - width);
  const tooltip = new Set([
    call?.name,
    t(`chart.${activity}`),
    name,
    failed && t("chart.failed"),
    duration(end - start),
  ]);
  const attributes = {
    class: failed ? "failed" : activity,
    "data-href": call?.href,
    x: ofWidth(left),
    width: ofWidth(width),
    y: place.lane * LANE_HEIGHT + margin,
    height: LANE_HEIGHT - 2 * margin,
    rx: 2,
  };
  return svg("rect", attributes, svg("title", {}, [...tooltip].filter(Boolean).join(" · ")));
}

/** @param {Api.Span[]} spans */
const lengthOf = (spans) => spans.reduce((total, { start, end }) => total + end - start, 0);

/**
 * @param {string} sid
 * @param {Api.TurnRow} turn
 */
export function timeline(sid, turn) {
  const { started: start, duration: length, spans } = turn;
  if (start == null || !length) return el("p", { class: "remark" }, t("chart.no_times"));
  const byLane = Map.groupBy(spans, (span) => span.activity);
  const lanes = LANES.filter((lane) => byLane.has(lane));
  /** @type {Map<Key | null, { href: string, name: string }>} */
  const calls = new Map();
  for (const call of modelCallsOf(turn)) {
    calls.set(call.seq, { href: workflowHref(sid, turn.seq, { step: call.seq }), name: callName(call) });
  }
  const failures = spans.filter((span) => span.failed);
  const others = spans.filter((span) => !span.failed);
  // Failures are drawn last, so that no neighbour hides them.
  const shapes = [...others, ...failures].map((span) =>
    rectangle(span, { start, length, lane: lanes.indexOf(span.activity) }, calls.get(span.seq)),
  );
  const names = lanes.map((lane) => el("span", { title: t(`chart.${lane}_detail`) }, t(`chart.${lane}`)));
  const times = lanes.map((lane) => el("span", {}, duration(lengthOf(byLane.get(lane) ?? []))));
  return el(
    "figure",
    { class: "chart timeline" },
    el("div", { class: "scale lanes" }, names),
    plot(t("chart.timeline"), lanes.length * LANE_HEIGHT, shapes),
    el("div", { class: "scale lane-times" }, times),
    el(
      "figcaption",
      { class: "ticks" },
      el("span", {}, "0"),
      failures.length > 0 && legend(["failed"]),
      el("span", {}, duration(length)),
    ),
  );
}

// What fills one request: a bar against the model's context window, its parts, and the largest messages.

import { t } from "i18n";
import { el, fold } from "render/dom.js";
import { compact, exact, inputTokens, percent, sum } from "render/format.js";
import { facts } from "render/widgets.js";
import { workflowHref } from "../../core/address.js";

const RESULTS_OF = "tool:";
const NAMED_TOOLS = 4;

/** @typedef {{ name: string, paint: string, tokens: number }} Slice */

/** @param {string} part */
const isResults = (part) => part.startsWith(RESULTS_OF);

/** @param {string} part */
function partName(part) {
  if (!isResults(part)) return t(`context.${part}`);
  return t("context.results", { tool: part.slice(RESULTS_OF.length) || t("card.nameless") });
}

/**
 * The parts, with the results of all but a few tools taken together.
 * @param {Api.ContextPart[]} parts
 * @returns {Slice[]}
 */
function slicesOf(parts) {
  const results = parts.filter(({ part }) => isResults(part));
  const namedCount = results.length > NAMED_TOOLS + 1 ? NAMED_TOOLS : results.length;
  const slices = parts.slice(0, parts.length - results.length + namedCount).map((each) => ({
    name: partName(each.part),
    paint: isResults(each.part) ? `results-${results.indexOf(each)}` : each.part,
    tokens: each.tokens,
  }));
  const rest = sum(results.slice(namedCount).map(({ tokens }) => tokens));
  if (rest !== null) slices.push({ name: t("context.other_results"), paint: `results-${NAMED_TOOLS}`, tokens: rest });
  return slices;
}

/**
 * @param {Slice[]} slices
 * @param {number} share The share of the context window that the slices fill.
 * @param {string} label
 */
function bar(slices, share, label) {
  const pieces = slices.map(({ name, paint, tokens }) => {
    const piece = el("i", { "data-paint": paint, title: `${name}: ${exact(tokens)}` });
    piece.style.flexGrow = `${tokens}`;
    return piece;
  });
  const filled = el("div", {}, pieces);
  filled.style.width = `${100 * Math.min(1, share)}%`;
  return el("div", { class: "context-bar", role: "img", "aria-label": label }, filled);
}

/**
 * @param {Slice} slice
 * @param {number} total
 */
const sliceRow = ({ name, paint, tokens }, total) =>
  el(
    "li",
    {},
    el("i", { "data-paint": paint }),
    el("span", { class: "line", title: name }, name),
    el("span", { title: exact(tokens) }, compact(tokens)),
    el("span", { class: "muted" }, percent(tokens / (total || 1))),
  );

/**
 * @param {string} sid
 * @param {Api.LargeMessage} message
 */
function largeMessageRow(sid, { index, part, text, tokens, turn, seq }) {
  const href = seq !== null && workflowHref(sid, turn, { step: seq });
  return el(
    "li",
    {},
    el("span", { class: "card-number" }, index),
    el(href ? "a" : "span", { href, title: href && t("context.came_in") }, partName(part)),
    el("span", { class: "line muted", title: text }, text),
    el("span", {}, compact(tokens)),
  );
}

/**
 * @param {string} sid
 * @param {Api.StepDetail} detail
 */
export function contextPanel(sid, { context, context_window: window, largest_messages: largest, step }) {
  const total = sum(context.map(({ tokens }) => tokens)) ?? 0;
  const slices = slicesOf(context);
  const size = window
    ? t("context.of_window", { count: compact(total), window: compact(window), share: percent(total / window) })
    : t("context.no_window", { count: compact(total) });
  const remark = t(inputTokens(step.usage) === null ? "context.unscaled" : "context.scaled");
  const largestTitle = el("span", { class: "fold-title" }, t("context.largest"));
  return [
    el("p", { class: "context-size" }, el("strong", {}, size), facts([remark])),
    bar(slices, window ? total / window : 1, size),
    el(
      "ul",
      { class: "context-parts" },
      slices.map((slice) => sliceRow(slice, total)),
    ),
    largest.length > 0 &&
      fold({ class: "aside", open: true }, largestTitle, () =>
        el(
          "ol",
          { class: "largest-messages" },
          largest.map((message) => largeMessageRow(sid, message)),
        ),
      ),
  ];
}

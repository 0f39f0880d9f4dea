// What the charts share. They are plain SVG with horizontal places in percent, so they follow the pane's width.

import { t } from "i18n";
import { el, svg } from "render/dom.js";
import { go } from "../../core/address.js";

/**
 * A share of the plot's width, as an SVG length.
 * @param {number} share
 */
export const ofWidth = (share) => `${(100 * share).toFixed(3)}%`;

/** @param {string[]} kinds Each is the class of its shapes, and the key of its words. */
export function legend(kinds) {
  const entries = kinds.map((kind) => el("span", {}, el("i", { class: kind }), t(`chart.${kind}`)));
  return el("div", { class: "legend" }, entries);
}

/**
 * The SVG around some shapes. A click on one that has `data-href` goes there.
 * @param {string} label
 * @param {number} height
 * @param {Child} shapes
 */
export function plot(label, height, shapes) {
  /** @param {MouseEvent} event */
  const onclick = ({ target }) => {
    const href = target instanceof Element && target.closest("[data-href]")?.getAttribute("data-href");
    if (href) go(href);
  };
  return svg("svg", { class: "plot", width: "100%", height, role: "img", "aria-label": label, onclick }, shapes);
}

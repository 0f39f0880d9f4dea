// Inline SVG, since emoji and symbols turn into boxes on bare systems.

import { svg } from "render/dom.js";

const RING = "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2Z";
const FRAME = "M3 2.5h10a1.5 1.5 0 0 1 1.5 1.5v8a1.5 1.5 0 0 1-1.5 1.5H3A1.5 1.5 0 0 1 1.5 12V4A1.5 1.5 0 0 1 3 2.5Z";

const PATHS = {
  agent: "M4 2v6a3 3 0 0 0 3 3h6M10.5 8.5 13 11l-2.5 2.5",
  archive: "M2 3h12v3H2ZM3 6v7h10V6M6.5 9h3",
  bolt: "M9 1.5 3.5 9H8l-1 5.5L12.5 7H8Z",
  check: "m3 8.5 3.2 3L13 4.5",
  chevron: "m6 3.5 4.5 4.5L6 12.5",
  close: "m4 4 8 8M12 4l-8 8",
  code: "M5.5 4.5 2 8l3.5 3.5M10.5 4.5 14 8l-3.5 3.5",
  compact: "M2.5 8h11M8 1.5v4M6 3.5l2 2 2-2M8 14.5v-4M6 12.5l2-2 2 2",
  copy: "M5.5 5.5h8v8h-8ZM10.5 5.5v-3h-8v8h3",
  down: "M8 2.5v11M3.5 9 8 13.5 12.5 9",
  download: "M8 2v8M4.5 7 8 10.5 11.5 7M2.5 13.5h11",
  file: "M3.5 1.5h6l3 3v10h-9ZM9.5 1.5v3h3",
  filter: "M2 4h12M4.5 8h7M6.5 12h3",
  flow: "M2 4h6M5 8h7M9 12h5",
  folder: "M1.5 3h4.5l1.5 2h7v8h-13Z",
  fork: "M4.5 2v12M4.5 10c0-3 7-1.5 7-5.5V2",
  health: "M1.5 8.5h3l2-5 3 9 2-4h3",
  image: `${FRAME}M2 11.5l3.5-3.5 3 3 2-2 3.5 3.5M10.5 5.5v.01`,
  info: `${RING}M8 7.5V11M8 5v.01`,
  keyboard: "M1.5 4h13v8h-13ZM4.5 6.7v.01M8 6.7v.01M11.5 6.7v.01M5 9.5h6",
  link: "M6.5 9.5l3-3M7 4.5l1-1a3.2 3.2 0 0 1 4.5 4.5l-1 1M9 11.5l-1 1A3.2 3.2 0 0 1 3.5 8l1-1",
  more: "M3 8h.5M7.75 8h.5M12.5 8h.5",
  overview: "M3 13.5v-5M8 13.5v-11M13 13.5v-8",
  pending: "M8 3.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9Z",
  pin: "M6 2h4l-.5 4.5L12 9.5H4l2.5-3ZM8 9.5V14",
  play: "M5 3.5v9L12 8Z",
  questions: `${FRAME}M5 6h6M5 10h4`,
  search: "M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9ZM10.3 10.3 14 14",
  sessions: `${FRAME}M6 2.5v11`,
  up: "M8 13.5v-11M3.5 7 8 2.5 12.5 7",
  waiting: `${RING}M6.5 6v4M9.5 6v4`,
  warning: "M8 2 1.5 13.5h13ZM8 6.5v3.2M8 11.6v.01",
};

/** @typedef {keyof typeof PATHS} IconName */

/**
 * @param {IconName} name
 * @param {string} [label] Only for an icon that no word accompanies.
 */
export function icon(name, label) {
  const role = label ? { role: "img", "aria-label": label } : { "aria-hidden": "true" };
  const title = label && svg("title", {}, label);
  return svg(
    "svg",
    { class: `icon icon-${name}`, viewBox: "0 0 16 16", ...role },
    title,
    svg("path", { d: PATHS[name] }),
  );
}

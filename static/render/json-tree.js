// JSON as a tree that builds a node's children only when it is opened.

import { t } from "i18n";
import { el, fold } from "render/dom.js";
import { digitsOf, exactJson } from "render/json-exact.js";
import { button, copyButton } from "render/widgets.js";

const CHILDREN_AT_ONCE = 200;
const SHORT_STRING = 100;

/**
 * @param {object} holder
 * @param {[string, unknown][]} entries Those of its members that are still to be shown.
 * @param {number} openLevels
 * @returns {Child[]}
 */
function children(holder, entries, openLevels) {
  const rest = entries.slice(CHILDREN_AT_ONCE);
  const showRest = () => more.replaceWith(el("div", {}, children(holder, rest, 0)));
  const more = button(t("tree.more", { n: rest.length }), showRest);
  return [
    entries.slice(0, CHILDREN_AT_ONCE).map(([name, value]) => node(name, value, openLevels, digitsOf(holder, name))),
    rest.length > 0 && more,
  ];
}

/**
 * @param {string} name
 * @param {unknown} value
 * @param {number} openLevels
 * @param {string} [digits] Those of a number that parsing has rounded.
 * @returns {HTMLElement}
 */
function node(name, value, openLevels, digits) {
  const key = name && [el("span", { class: "json-key" }, name), ": "];
  if (typeof value === "string" && (value.length > SHORT_STRING || value.includes("\n"))) {
    const start = el(
      "span",
      { class: "json-string json-start" },
      JSON.stringify(value.slice(0, SHORT_STRING)).slice(0, -1),
      "…",
    );
    return fold({}, [key, start], () => el("pre", { class: "json-string" }, value));
  }
  const entries = value && typeof value === "object" ? Object.entries(value) : [];
  if (!entries.length) {
    return el(
      "div",
      { class: "json-leaf" },
      key,
      el("span", { class: `json-${typeof value}` }, digits ?? JSON.stringify(value)),
    );
  }
  const names =
    entries
      .slice(0, 6)
      .map(([each]) => each)
      .join(", ") + (entries.length > 6 ? ", …" : "");
  const hint = el("span", { class: "json-hint" }, Array.isArray(value) ? `[${entries.length}]` : `{${names}}`);
  return fold({ open: openLevels > 0 }, [key, hint], () =>
    el("div", { class: "json-children" }, children(Object(value), entries, openLevels - 1)),
  );
}

/**
 * @param {unknown} value
 * @param {number} [openLevels] How many levels below the top start open.
 */
export function jsonTree(value, openLevels = 0) {
  const entries = value && typeof value === "object" ? Object.entries(value) : [];
  return el(
    "div",
    { class: "json-tree" },
    copyButton(() => exactJson(value, 2)),
    el(
      "div",
      { class: "json-nodes" },
      entries.length ? children(Object(value), entries, openLevels) : node("", value, 0),
    ),
  );
}

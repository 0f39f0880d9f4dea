import { term } from "i18n";
import { el } from "render/dom.js";
import { icon } from "render/icons.js";

/** @type {Map<string | null, import("render/icons.js").IconName>} */
const ICONS = new Map([
  ["completed", "check"],
  ["in_progress", "play"],
  ["cancelled", "close"],
  ["canceled", "close"],
]);

/** @param {Api.Todo[]} todos */
export const checklist = (todos) =>
  el(
    "ul",
    { class: "checklist" },
    todos.map(({ status, content }) =>
      el(
        "li",
        { "data-status": status },
        icon(ICONS.get(status) ?? "pending", term("todo", status)),
        el("span", {}, content),
      ),
    ),
  );

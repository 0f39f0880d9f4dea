// Small pieces that every pane uses.

import { t } from "i18n";
import { el, setChildren } from "render/dom.js";
import { compact, exact, sum } from "render/format.js";
import { icon } from "render/icons.js";

/** @import { IconName } from "render/icons.js" */

/**
 * @param {Child} label
 * @param {(event: MouseEvent) => unknown} action
 * @param {import("render/dom.js").Attributes} [attributes]
 */
export const button = (label, action, attributes = {}) =>
  el("button", { type: "button", class: "button", onclick: action, ...attributes }, label);

/**
 * @param {IconName} name
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} action
 */
export const iconButton = (name, label, action) => button(icon(name), action, { "aria-label": label, title: label });

/**
 * @param {() => string | Promise<string>} text
 * @param {string} [label]
 */
export function copyButton(text, label = t("copy")) {
  const control = button(
    [icon("copy"), label],
    async () => {
      try {
        await navigator.clipboard.writeText(await text());
        setChildren(control, icon("check"), t("copy.done"));
      } catch {
        setChildren(control, icon("warning"), t("copy.failed"));
      }
      setTimeout(() => setChildren(control, icon("copy"), label), 1400);
    },
    { class: "button copy", "aria-live": "polite" },
  );
  return control;
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} change
 * @param {"checkbox" | "switch"} [role]
 */
export function checkbox(label, checked, change, role = "checkbox") {
  /** @type {HTMLInputElement} */
  const input = el("input", { type: "checkbox", role, checked, onchange: () => change(input.checked) });
  return el("label", { class: "choice" }, input, el("span", {}, label));
}

/**
 * A box that reports as one types, but not in the middle of an IME's composition.
 * @param {string} label
 * @param {(text: string) => unknown} change
 */
export function searchBox(label, change) {
  /** @type {HTMLInputElement} */
  const input = el("input", {
    type: "search",
    placeholder: label,
    "aria-label": label,
    autocomplete: "off",
    spellcheck: "false",
    oninput: (/** @type {InputEvent} */ event) => event.isComposing || change(input.value),
    oncompositionend: () => change(input.value),
  });
  return { input, element: el("label", { class: "search-box" }, icon("search"), input) };
}

/**
 * @param {Child} text
 * @param {"bad" | "warn" | "good" | "live" | ""} [tone]
 */
export const badge = (text, tone = "") => el("span", { class: `badge ${tone}` }, text);

/**
 * A line of facts, set apart by dots. Empty ones are left out.
 * @param {Child[]} items
 */
export const facts = (items) =>
  el(
    "span",
    { class: "facts" },
    items.map((item) => item && el("span", {}, item)),
  );

/**
 * A path that loses its start, not its end, if it is too long.
 * @param {string} path
 */
export const pathText = (path) => el("span", { class: "path", title: path }, el("bdi", {}, path));

/** @param {{ added: number, removed: number }} change */
export const tally = ({ added, removed }) =>
  el("span", { class: "tally" }, el("ins", {}, `+${exact(added)}`), " ", el("del", {}, `−${exact(removed)}`));

/**
 * The sum of some token counts, with each of them where there are several.
 * @param {[string, number | null][]} parts
 */
export function tokensFact(parts) {
  const total = sum(parts.map(([, tokens]) => tokens));
  const title = parts.map(([cause, tokens]) => `${cause}: ${exact(tokens)}`).join("\n");
  const split = parts.length > 1 && ` (${parts.map(([cause, tokens]) => `${cause} ${compact(tokens)}`).join(" + ")})`;
  return total != null && el("span", { title }, t("tokens", { count: compact(total) }), split);
}

/**
 * @param {"bad" | "warn" | "quiet"} tone
 * @param {...Child} content
 */
export const callout = (tone, ...content) =>
  el("div", { class: `callout ${tone}` }, icon(tone === "quiet" ? "info" : "warning"), el("div", {}, content));

/**
 * A panel for when there is nothing to show. It says what happened, and the next step.
 * @param {IconName} name
 * @param {string} heading
 * @param {...Child} content
 */
export const emptyState = (name, heading, ...content) =>
  el("div", { class: "empty" }, icon(name), el("strong", {}, heading), content);

/**
 * Drops the second click of a double click if the first has put something else under the pointer: another button, or
 * the backdrop of a dialog that has just opened or shrunk.
 * @param {HTMLDialogElement} dialog
 */
function ignoreStrayClicks(dialog) {
  /** @type {Element | null} */
  let firstClicked = null;
  /** @param {MouseEvent} event */
  const check = (event) => {
    const clicked =
      event.target instanceof Element ? (event.target.closest("a, button, label, summary") ?? event.target) : null;
    if (event.detail <= 1) firstClicked = clicked;
    if (clicked === firstClicked) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  dialog.addEventListener("click", check, { capture: true });
}

/**
 * A modal dialog that removes itself once closed.
 * @param {string} title
 * @param {Child} content
 * @param {string} [kind]
 */
export function showDialog(title, content, kind = "") {
  const head = el(
    "header",
    {},
    el("h2", {}, title),
    iconButton("close", t("close"), () => dialog.close()),
  );
  /** @type {HTMLDialogElement} */
  const dialog = el(
    "dialog",
    {
      class: kind,
      "aria-label": title,
      onclose: () => dialog.remove(),
      onclick: (/** @type {MouseEvent} */ event) => event.target === dialog && dialog.close(),
    },
    head,
    el("div", { class: "dialog-body" }, content),
  );
  ignoreStrayClicks(dialog);
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

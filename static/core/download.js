// Saving a route's reply as a file. The browser's own download would not send the token, nor show a refusal.

import { el, setChildren } from "render/dom.js";
import { icon } from "render/icons.js";
import { apiFile } from "./api.js";

/** How long a download's blob is kept: long enough for any browser to have begun saving. */
const KEEP_BLOB_MS = 60_000;

/**
 * The name under which a file is saved. Browsers drop a leading dot, which would turn `.env` into `env`.
 * @param {string} name
 */
export const savedName = (name) => name.replace(/^\./, "_.");

/** @param {File} file */
function save(file) {
  const href = URL.createObjectURL(file);
  el("a", { href, download: savedName(file.name) }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_BLOB_MS);
}

/**
 * A link that saves what its `href` gives at the time of the click.
 * @param {string} label
 * @param {import("render/dom.js").Attributes} attributes
 * @param {{ failed: (error: Error) => void, saved?: () => void }} outcomes
 */
export function downloadLink(label, attributes, { failed, saved }) {
  /** @param {MouseEvent} event */
  async function onclick(event) {
    event.preventDefault();
    event.stopPropagation(); // a dialog closes at a click on a link that leads elsewhere
    if (link.ariaBusy) return;
    link.ariaBusy = "true";
    setChildren(link, el("span", { class: "busy" }, label));
    await apiFile(link.href).then(save).then(saved, failed);
    link.ariaBusy = null;
    setChildren(link, icon("download"), label);
  }

  /** @type {HTMLAnchorElement} */
  const link = el("a", { ...attributes, onclick }, icon("download"), label);
  return link;
}

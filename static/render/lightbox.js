// An enlarged image. It fits the window, and a click shows it at its actual size.

import { t } from "i18n";
import { el } from "render/dom.js";
import { button, showDialog } from "render/widgets.js";

const TALL_RATIO = 2.5;

/**
 * Whether an image, such as a screenshot of a whole page, would be a mere strip if all its height were fitted in.
 * @param {HTMLImageElement} image
 */
export const isTall = (image) => image.naturalHeight > Math.max(TALL_RATIO * image.naturalWidth, 1000);

/**
 * @param {string} url
 * @param {string} name
 */
export function showLightbox(url, name) {
  function fit() {
    image.classList.toggle("tall", isTall(image));
    const { width, height } = image.getBoundingClientRect();
    const isShrunk = width + 1 < image.naturalWidth || height + 1 < image.naturalHeight;
    zoom.disabled = !isShrunk;
    if (isShrunk) zoom.title = t("image.actual_size");
  }

  /**
   * Switches between fitted and actual size. The point that was clicked stays under the pointer.
   * @param {MouseEvent} event
   */
  function toggleZoom(event) {
    const before = image.getBoundingClientRect();
    const isActual = zoom.getAttribute("aria-pressed") !== "true";
    zoom.setAttribute("aria-pressed", String(isActual));
    const byKeyboard = event.detail === 0;
    if (byKeyboard) return;
    const after = image.getBoundingClientRect();
    const x = after.left + ((event.clientX - before.left) / before.width) * after.width;
    const y = after.top + ((event.clientY - before.top) / before.height) * after.height;
    body.scrollBy(x - event.clientX, y - event.clientY);
  }

  const image = el("img", { src: url, alt: name, onload: fit });
  const zoom = button(image, toggleZoom, { class: "zoom", "aria-pressed": "false" });
  showDialog(name, zoom, "lightbox");
  const body = /** @type {HTMLElement} */ (zoom.parentElement);
  // The arrow keys and PageDown scroll what has the focus.
  body.tabIndex = 0;
  body.focus();
}

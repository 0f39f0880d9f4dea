// Images: enlarged on a click, a placeholder when gone, and never fetched from another machine.

import { t } from "i18n";
import { el } from "render/dom.js";
import { icon } from "render/icons.js";
import { isTall, showLightbox } from "render/lightbox.js";
import { button } from "render/widgets.js";

export const IMAGE_SUFFIX = String.raw`\.(?:png|jpe?g|gif|webp|bmp|svg|ico|avif)\b`;
/** A path that a model or a plugin has marked as an image. */
export const MARKED_IMAGE = String.raw`(?:MEDIA:|@image:)[ \t]*["'\x60]?([^\n<>|"\x60]{1,1000}?${IMAGE_SUFFIX})(?!\.\w)["'\x60]?`;
const ATTACHMENT = /^(?:attachment:\/{0,2})?(sha256:[0-9a-f]{64})$/;
const INLINE_DATA = /^data:image\/(?:png|jpeg|gif|webp);base64,/;

/**
 * A link if its scheme is harmless; else only its text.
 * @param {string} address
 * @param {Child} label
 */
export function externalLink(address, label) {
  if (!/^(?:https?:\/\/|mailto:)/i.test(address)) return el("span", { class: "dead-link", title: address }, label);
  return el("a", { href: address, target: "_blank", rel: "noopener noreferrer", title: address }, label);
}

/**
 * @param {string} name
 * @param {string} source Where the image should have been.
 */
function placeholder(name, source) {
  const caption = name !== source && [name, " "];
  const text = el("span", {}, t("image.gone"), " ", caption, el("code", {}, source));
  return el("span", { class: "image-gone" }, icon("image"), text);
}

/**
 * @param {Promise<string | null> | string | null} url
 * @param {string} name
 * @param {string} [source] The path or id that the log gives.
 */
function picture(url, name, source = name) {
  const showGone = () => frame.replaceWith(placeholder(name, source));
  /** @type {HTMLImageElement} */
  const image = el("img", {
    alt: name,
    onload: () => image.classList.toggle("tall", isTall(image)),
    onerror: showGone,
  });
  const frame = button(image, () => image.src && showLightbox(image.src, name), {
    class: "image",
    title: t("image.enlarge"),
  });
  Promise.resolve(url).then((src) => (src ? image.setAttribute("src", src) : showGone()));
  return frame;
}

/**
 * @param {Api.Image[]} images
 * @param {RenderContext} context
 */
export const attachedImages = (images, context) =>
  images.map((image) => picture(image.id && context.attachmentUrl(image.id), image.name ?? t("image")));

/**
 * @param {string} source An attachment id, a path or an address.
 * @param {string} alt
 * @param {RenderContext} context
 */
export function namedImage(source, alt, context) {
  const attachment = ATTACHMENT.exec(source);
  if (attachment) return picture(context.attachmentUrl(attachment[1]), alt || t("image"), attachment[1]);
  if (INLINE_DATA.test(source)) return picture(source, alt || t("image"));
  if (/^(?!file:)[a-z][a-z0-9+.-]+:/i.test(source)) return externalLink(source, [icon("image"), " ", alt || source]);
  const path = localPath(source);
  return picture(context.fileUrl(path), alt || path, path);
}

/** @param {string} source */
function localPath(source) {
  const path = source.replace(/^file:\/\/(?:\/(?=[a-z]:))?/i, "");
  try {
    return path.includes("\\") ? path : decodeURIComponent(path);
  } catch {
    return path; // a percent sign that belongs to the name
  }
}

/**
 * An attachment id in prose. It may be some other digest, so it stays text, and gains a picture only if there is one.
 * @param {string} id
 * @param {RenderContext} context
 */
export function mentionedAttachment(id, context) {
  const mention = el("span", {}, id);
  context.attachmentUrl(id).then((url) => url && mention.append(" ", picture(url, t("image"))));
  return mention;
}

/**
 * The images that plain text marks with `MEDIA:` or `@image:`.
 * @param {string} text
 * @param {RenderContext} context
 */
export function markedImages(text, context) {
  const paths = new Set([...text.matchAll(new RegExp(MARKED_IMAGE, "gi"))].map((match) => match[1]));
  return [...paths].slice(0, 50).map((path) => namedImage(path, "", context));
}

/** @param {HTMLElement[]} items */
export const gallery = (items) => items.length > 0 && el("div", { class: "gallery" }, items);

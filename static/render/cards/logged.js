// "As logged": a call's texts with nothing parsed, laid out or redrawn.

import { t } from "i18n";
import { withVisibleControls } from "render/ansi.js";
import { block } from "render/blocks.js";
import { el, fold } from "render/dom.js";

/**
 * A block of text as it was logged. Control characters are spelt out, and Copy gives the characters themselves.
 * @param {string | null} text
 * @param {string} label
 */
function loggedBlock(text, label) {
  if (!text) return null;
  return block({ label, text, kind: "wrapped" }, el("pre", {}, el("code", {}, withVisibleControls(text))));
}

/** @param {Api.Call} call */
export const asLogged = (call) =>
  fold({ class: "aside raw" }, t("card.raw"), () => [
    loggedBlock(call.arguments_text, t("card.arguments")),
    loggedBlock(call.output, t("card.result")),
    loggedBlock(call.meta_text, "meta"),
  ]);

// The line under the top bar that says that the server is gone or the price file wrong, or asks for the token.

import { t } from "i18n";
import { byId, el, setChildren } from "render/dom.js";
import { icon } from "render/icons.js";
import { isAdmitted } from "./api.js";
import { keepToken, tokenIn } from "./token.js";

/** @typedef {"online" | "offline" | "unauthorized"} Connection */

/** The box for pasting the token, which is tried at once. If it is right, the next poll gets through. */
function tokenBox() {
  const verdict = el("span", {});
  const oninput = async () => {
    const token = tokenIn(input.value);
    const isRight = token !== "" && (await isAdmitted(token));
    if (isRight) keepToken(token);
    if (token === tokenIn(input.value)) setChildren(verdict, token !== "" && !isRight && t("token.wrong"));
  };
  const label = t("token.paste");
  /** @type {HTMLInputElement} */
  const input = el("input", { type: "text", placeholder: label, "aria-label": label, autocomplete: "off", oninput });
  return [el("label", { class: "search-box" }, input), verdict];
}

/**
 * @param {Connection} connection
 * @param {string | null} priceMistake
 */
export function showBanner(connection, priceMistake) {
  const banner = byId("banner");
  const mistake = priceMistake ? t("price.mistake", { message: priceMistake }) : "";
  const text = connection === "online" ? mistake : t(connection);
  if ((banner.dataset.text ?? "") === text) return;
  banner.dataset.text = text;
  setChildren(banner, text && el("span", {}, icon("warning"), " ", text), connection === "unauthorized" && tokenBox());
}

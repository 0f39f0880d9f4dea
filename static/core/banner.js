// The line under the top bar that says that the server is gone, or asks for its token.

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

/** @param {Connection} connection */
export function showConnection(connection) {
  const banner = byId("banner");
  if ((banner.dataset.connection ?? "online") === connection) return;
  banner.dataset.connection = connection;
  const sentence = connection !== "online" && el("span", {}, icon("warning"), " ", t(connection));
  setChildren(banner, sentence, connection === "unauthorized" && tokenBox());
}

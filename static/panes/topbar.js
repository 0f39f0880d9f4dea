import { LANGUAGES, language, t } from "i18n";
import { byId, el, sync } from "render/dom.js";
import { badge, button, checkbox, iconButton, pathText } from "render/widgets.js";
import { remember, settings } from "../core/settings.js";
import { on, state } from "../core/store.js";
import { showKeys } from "./keys.js";
import { togglePane } from "./layout.js";

/** @param {import("./layout.js").Pane} pane */
function paneToggle(pane) {
  const toggle = iconButton(pane, t(`toggle.${pane}`), () => togglePane(pane));
  toggle.id = `${pane}-toggle`;
  toggle.setAttribute("aria-controls", pane);
  return toggle;
}

function languageSwitch() {
  const codes = Object.keys(LANGUAGES);
  const next = codes[(codes.indexOf(language()) + 1) % codes.length];
  const change = () => {
    remember({ language: next });
    location.reload();
  };
  return button(LANGUAGES[next].name, change, { id: "language", lang: LANGUAGES[next].tag, title: t("language") });
}

export function mountTopbar() {
  const status = el("div", { class: "topbar-status" });
  const keys = iconButton("keyboard", t("keys"), showKeys);
  keys.id = "keys-button";
  byId("topbar").append(
    button(t("skip"), () => byId("reader").focus(), { class: "button skip" }),
    paneToggle("sessions"),
    paneToggle("questions"),
    el("strong", { class: "brand" }, "DSH Chat Viewer"),
    status,
    checkbox(t("follow"), settings.follow, (follow) => remember({ follow }), "switch"),
    languageSwitch(),
    keys,
  );
  on(["chats"], () => {
    const { meta, chats } = state;
    const read = { n: [...chats.values()].filter((chat) => chat.loaded).length, m: chats.size };
    sync(status, [
      meta && { key: "home", shows: meta.home, build: () => (meta.demo ? badge(t("demo")) : pathText(meta.home)) },
      read.m - read.n > 2 && {
        key: "read",
        shows: read,
        build: () => el("span", { class: "busy" }, t("indexing", read)),
      },
    ]);
  });
}

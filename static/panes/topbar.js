// The top bar: the panes' toggles, the home, the reading's progress and the settings.

import { LANGUAGES, language, t } from "i18n";
import { byId, el } from "render/dom.js";
import { icon } from "render/icons.js";
import { sync } from "render/sync.js";
import { badge, button, callout, checkbox, iconButton, pathText, showDialog } from "render/widgets.js";
import { overviewHref } from "../core/address.js";
import { homeName } from "../core/homes.js";
import { remember, settings } from "../core/settings.js";
import { announce, on, state } from "../core/store.js";
import { showKeys } from "./keys.js";
import { togglePane } from "./layout.js";

/** With no more logs than this unread, no progress is shown: a running session would make it flicker. */
const FEW_UNREAD = 2;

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

/** @param {Api.HomeRow} home */
function homeLine({ path, state, refusal }) {
  return el("li", {}, el("code", {}, path), state !== "open" && callout("warn", refusal ?? t(`homes.${state}`)));
}

/** @param {Api.Meta} meta */
function homeStatus({ demo, home, homes }) {
  if (demo) return badge(t("demo"));
  if (homes.length === 1) return pathText(home);
  const failed = homes.filter((each) => each.state !== "open");
  const names = failed.map((each) => homeName(each.path)).join(", ");
  const label = names ? badge(t("homes.failed", { name: names }), "warn") : t("homes.count", { n: homes.length });
  const list = () => showDialog(t("homes"), el("ul", { class: "homes" }, homes.map(homeLine)), "narrow");
  return button(label, list, { id: "homes", title: homes.map((each) => each.path).join("\n") });
}

/** @param {HTMLElement} status */
function drawStatus(status) {
  const { meta, chats } = state;
  const read = [...chats.values()].filter((chat) => chat.loaded).length;
  const total = chats.size;
  const progress = () => el("span", { class: "busy" }, t("indexing", { n: read, m: total }));
  sync(status, [
    meta && { key: "home", shows: meta.homes, build: () => homeStatus(meta) },
    total - read > FEW_UNREAD && { key: "read", shows: [read, total], build: progress },
  ]);
}

/** @param {boolean} follow */
function setFollowing(follow) {
  remember({ follow });
  announce("chats"); // the overview says when it is not kept up
}

export function mountTopbar() {
  const status = el("div", { class: "topbar-status" });
  const keys = iconButton("keyboard", t("keys"), showKeys);
  keys.id = "keys-button";
  byId("topbar").append(
    button(t("skip"), () => byId("reader").focus(), { class: "button skip" }),
    paneToggle("sessions"),
    paneToggle("questions"),
    el(
      "a",
      { class: "brand", href: overviewHref(), title: t("overview"), "aria-label": `DSH Chat Viewer: ${t("overview")}` },
      icon("overview"),
      el("strong", {}, "DSH Chat Viewer"),
    ),
    status,
    checkbox(t("follow"), settings.follow, setFollowing, "switch"),
    languageSwitch(),
    keys,
  );
  on(["chats"], () => drawStatus(status));
}

// The tabs of the two places that are about all sessions.

import { t } from "i18n";
import { el } from "render/dom.js";
import { filesHref, overviewHref } from "./address.js";

/** @param {"overview" | "files"} current */
export function homeTabs(current) {
  const names = { overview: t("overview"), files: t("files.short") };
  return el(
    "div",
    { class: "home-tabs" },
    el("h1", { class: "unseen" }, names[current]),
    el(
      "nav",
      { class: "tabs", "aria-label": t("tabs.home") },
      el("a", { href: overviewHref(), "aria-current": current === "overview" && "page" }, names.overview),
      el("a", { href: filesHref(), "aria-current": current === "files" && "page" }, names.files),
    ),
  );
}

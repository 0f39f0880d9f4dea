// The link that saves a patch. The server refuses one that holds a credential, and then a second link overrules that.

import { t } from "i18n";
import { el, setChildren } from "render/dom.js";
import { callout } from "render/widgets.js";
import { ApiError, routeUrl } from "../../core/api.js";
import { downloadLink } from "../../core/download.js";

/**
 * What to show when an export was not saved.
 * @param {Error} error
 * @param {import("../../core/api.js").Params} params The export's parameters.
 * @param {() => void} saved
 */
export function exportFailure(error, params, saved) {
  if (!(error instanceof ApiError && error.code === "holds_credential")) return callout("bad", error.message);
  const href = routeUrl("/api/chats/{sid}/export", { ...params, redact: 0 });
  const failed = (/** @type {Error} */ second) => refusal.replaceWith(callout("bad", second.message));
  const files = error.files.map((name) => el("li", {}, el("code", {}, name)));
  /** @type {HTMLElement} */
  const refusal = callout(
    "warn",
    el("strong", {}, t("patch.refused")),
    el("ul", { class: "left-out" }, files),
    el("p", {}, t("patch.unmasked")),
    downloadLink(t("patch.anyway"), { class: "button framed", href }, { failed, saved }),
  );
  return refusal;
}

/** @param {string} sid */
export function sessionPatch(sid) {
  const params = { sid, format: "patch" };
  const outcome = el("div", { class: "export-outcome", role: "alert" });
  const saved = () => setChildren(outcome);
  const failed = (/** @type {Error} */ error) => setChildren(outcome, exportFailure(error, params, saved));
  const href = routeUrl("/api/chats/{sid}/export", params);
  return { link: downloadLink(t("net.download"), { class: "button framed", href }, { failed, saved }), outcome };
}

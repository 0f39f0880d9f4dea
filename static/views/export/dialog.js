// The export dialog.

import { t } from "i18n";
import { el, setChildren } from "render/dom.js";
import { callout, checkbox, showDialog } from "render/widgets.js";
import { api, Latest, routeUrl } from "../../core/api.js";
import { downloadLink } from "../../core/download.js";
import { patchCaveats } from "../files/net-change.js";
import { exportFailure } from "../files/patch-download.js";
import { SecretsPanel } from "./secrets.js";

/** @type {Record<string, number | null>} The route's `redact` for each choice. */
const REDACT = { mask_personal: 1, mask_credentials: null, mask_nothing: 0 };

/**
 * @param {string} legend
 * @param {Child} content
 */
const group = (legend, content) => el("fieldset", {}, el("legend", {}, legend), content);

/**
 * @param {string} name
 * @param {string[]} values
 * @param {string} initial
 * @param {(value: string) => void} change
 */
function radios(name, values, initial, change) {
  return values.map((value) => {
    const input = el("input", { type: "radio", name, checked: value === initial, onchange: () => change(value) });
    return el("label", { class: "choice" }, input, el("span", {}, t(`export.${value}`)));
  });
}

/**
 * @param {HTMLElement} choice
 * @param {boolean} checked
 */
function tick(choice, checked) {
  for (const input of choice.querySelectorAll("input")) input.checked = checked;
}

/**
 * @param {string} sid
 * @param {Key | null} seq The question that is shown, if any.
 * @param {{ wholeSession?: boolean }} [initially]
 */
export function showExport(sid, seq, { wholeSession = false } = {}) {
  const chosen = {
    what: wholeSession || seq === null ? "session" : "answer",
    format: "md",
    /** @type {boolean | null} Null, here and for `tools`, follows the format until clicked, as in the command. */
    reasoning: null,
    /** @type {boolean | null} */
    tools: null,
    images: false,
    masking: "mask_personal",
  };

  /** @param {"reasoning" | "tools"} part */
  const isIncluded = (part) => chosen[part] ?? chosen.format !== "md";
  const chosenSeq = () => (chosen.what === "answer" ? seq : null);
  const isMasked = () => chosen.format !== "patch" && chosen.masking !== "mask_nothing";
  const contents = () => ({
    sid,
    format: chosen.format,
    seq: chosenSeq(),
    reasoning: Number(isIncluded("reasoning")),
    tools: Number(isIncluded("tools")),
    local_images: Number(chosen.images),
  });

  /** @param {Partial<typeof chosen>} change */
  function choose(change) {
    Object.assign(chosen, change);
    tick(reasoning, isIncluded("reasoning"));
    tick(tools, isIncluded("tools"));
    localImages.hidden = chosen.format !== "html";
    include.hidden = chosen.format === "patch";
    privacy.hidden = chosen.format === "patch";
    secrets.element.hidden = !isMasked();
    setChildren(outcome);
    describePatch();
    redactionChanged(true);
  }

  /** @param {boolean} lookAgain */
  function redactionChanged(lookAgain) {
    const redaction = chosen.format === "patch" ? {} : { redact: REDACT[chosen.masking], ...secrets.params };
    link.href = routeUrl("/api/chats/{sid}/export", { ...contents(), ...redaction });
    if (lookAgain && isMasked()) secrets.load(contents(), chosen.masking === "mask_personal");
  }

  async function describePatch() {
    const isCurrent = latest.start();
    setChildren(patch);
    if (chosen.format !== "patch") return;
    const words = await api("GET /api/chats/{sid}/net", { sid, seq: chosenSeq() }).then(
      (change) => {
        const count = change.files.filter((file) => file.in_patch).length;
        return [el("p", {}, t(count > 0 ? "net.holds" : "net.empty", { n: count })), patchCaveats(change)];
      },
      (error) => callout("bad", error.message),
    );
    if (isCurrent()) setChildren(patch, words);
  }

  const extents = seq === null ? ["session"] : ["answer", "session"];
  const whatRadios = radios("what", extents, chosen.what, (what) => choose({ what }));
  const formatRadios = radios("format", ["md", "html", "json", "patch"], chosen.format, (format) => choose({ format }));
  const localImages = checkbox(t("export.local_images"), false, (images) => choose({ images }));
  const outcome = el("div", { class: "export-outcome", role: "alert" });
  const saved = () => dialog.close();
  const failed = (/** @type {Error} */ error) => setChildren(outcome, exportFailure(error, contents(), saved));
  const link = downloadLink(t("export.download"), { class: "button primary" }, { failed, saved });
  const reasoning = checkbox(t("reasoning"), false, (reasoning) => choose({ reasoning }));
  const tools = checkbox(t("calls"), false, (tools) => choose({ tools }));
  const include = group(t("export.include"), [reasoning, tools, localImages]);
  const secrets = new SecretsPanel(redactionChanged);
  const maskingRadios = radios("masking", Object.keys(REDACT), chosen.masking, (masking) => choose({ masking }));
  const privacy = group(t("export.mask"), [maskingRadios, secrets.element]);
  const patch = el("div", { class: "stack about-patch", role: "status" });
  const latest = new Latest();
  const content = [
    group(t("export.what"), whatRadios),
    group(t("export.format"), formatRadios),
    include,
    patch,
    privacy,
    outcome,
    el("div", { class: "dialog-actions" }, link),
  ];
  const dialog = showDialog(t("export"), content, "narrow export");
  choose({});
}

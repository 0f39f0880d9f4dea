// The export dialog.

import { t } from "i18n";
import { el, setChildren } from "render/dom.js";
import { icon } from "render/icons.js";
import { callout, checkbox, showDialog } from "render/widgets.js";
import { api, Latest, routeUrl } from "../../core/api.js";
import { patchCaveats } from "../files/net-change.js";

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
 * @param {string} sid
 * @param {Key | null} seq The question that is shown, if any.
 * @param {{ wholeSession?: boolean }} [initially]
 */
export function showExport(sid, seq, { wholeSession = false } = {}) {
  const chosen = {
    what: wholeSession || seq === null ? "session" : "answer",
    format: "md",
    reasoning: false,
    tools: false,
    images: false,
  };

  /** @param {Partial<typeof chosen>} change */
  function choose(change) {
    Object.assign(chosen, change);
    const chosenSeq = chosen.what === "answer" ? seq : null;
    link.href = routeUrl("/api/chats/{sid}/export", {
      sid,
      format: chosen.format,
      seq: chosenSeq,
      reasoning: Number(chosen.reasoning),
      tools: Number(chosen.tools),
      local_images: Number(chosen.images),
    });
    localImages.hidden = chosen.format !== "html";
    include.hidden = chosen.format === "patch";
    describePatch(chosenSeq);
  }

  /** @param {Key | null} chosenSeq */
  async function describePatch(chosenSeq) {
    const isCurrent = latest.start();
    setChildren(patch);
    if (chosen.format !== "patch") return;
    const words = await api("GET /api/chats/{sid}/net", { sid, seq: chosenSeq }).then(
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
  const link = el(
    "a",
    { class: "button primary", download: true, onclick: () => dialog.close() },
    icon("download"),
    t("export.download"),
  );
  const include = group(t("export.include"), [
    checkbox(t("reasoning"), false, (reasoning) => choose({ reasoning })),
    checkbox(t("calls"), false, (tools) => choose({ tools })),
    localImages,
  ]);
  const patch = el("div", { class: "stack about-patch", role: "status" });
  const latest = new Latest();
  const content = [
    group(t("export.what"), whatRadios),
    group(t("export.format"), formatRadios),
    include,
    patch,
    el("div", { class: "dialog-actions" }, link),
  ];
  const dialog = showDialog(t("export"), content, "narrow");
  choose({});
}

// The export dialog.

import { t } from "i18n";
import { el } from "render/dom.js";
import { icon } from "render/icons.js";
import { checkbox, showDialog } from "render/widgets.js";
import { pathWith } from "../../core/api.js";

/**
 * @param {string} sid
 * @param {Key | null} seq The question that is shown, if any.
 * @param {boolean} [wholeSession]
 */
export function showExport(sid, seq, wholeSession = false) {
  const chosen = {
    what: wholeSession || seq === null ? "session" : "answer",
    format: "md",
    reasoning: false,
    tools: false,
    images: false,
  };
  const link = el(
    "a",
    { class: "button primary", download: true, onclick: () => dialog.close() },
    icon("download"),
    t("export.download"),
  );

  /** @param {Partial<typeof chosen>} change */
  function choose(change) {
    const { what, format, reasoning, tools, images } = Object.assign(chosen, change);
    const params = {
      format,
      seq: what === "answer" ? seq : null,
      reasoning: +reasoning,
      tools: +tools,
      local_images: +images,
    };
    link.href = pathWith(["api", "chats", sid, "export"], params);
    localImages.hidden = format !== "html";
  }

  /** @param {"what" | "format"} name @param {string[]} values */
  const radios = (name, values) =>
    values.map((value) => {
      const input = el("input", {
        type: "radio",
        name,
        checked: chosen[name] === value,
        onchange: () => choose({ [name]: value }),
      });
      return el("label", { class: "choice" }, input, el("span", {}, t(`export.${value}`)));
    });
  /** @param {string} legend @param {Child} content */
  const group = (legend, content) => el("fieldset", {}, el("legend", {}, legend), content);

  const localImages = checkbox(t("export.local_images"), false, (images) => choose({ images }));
  const dialog = showDialog(
    t("export"),
    [
      group(t("export.what"), radios("what", seq === null ? ["session"] : ["answer", "session"])),
      group(t("export.format"), radios("format", ["md", "html", "json"])),
      group(t("export.include"), [
        checkbox(t("reasoning"), false, (reasoning) => choose({ reasoning })),
        checkbox(t("calls"), false, (tools) => choose({ tools })),
        localImages,
      ]),
      el("div", { class: "dialog-actions" }, link),
    ],
    "narrow",
  );
  choose({});
}

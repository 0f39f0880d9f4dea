// The dialog with one version of a file: to read, copy or download, or to compare with another.

import { t } from "i18n";
import { codeBlock, diffBlock, languageOf } from "render/blocks.js";
import { el, setChildren } from "render/dom.js";
import { shortTime } from "render/format.js";
import { callout, showDialog } from "render/widgets.js";
import { api, apiText, Latest, routeUrl } from "../../core/api.js";
import { folderName } from "../../core/choices.js";
import { downloadLink, savedName } from "../../core/download.js";

/**
 * @typedef {object} KnownText
 * @property {string} name The version's name, as the API takes it.
 * @property {string} label
 * @property {Api.FileVersion} version
 */

/**
 * A file's known texts, oldest first. The text before a change is listed only where no version is that text.
 * @param {Api.FileVersion[]} versions
 */
function knownTexts(versions) {
  /** @type {KnownText[]} */
  const texts = [];
  for (const version of versions) {
    const { number: n, before_known, gap, known } = version;
    if (before_known && (gap || !versions[n - 2]?.known)) {
      texts.push({ name: `before-${n}`, label: t("version.before", { n }), version });
    }
    if (known && !version.deleted) texts.push({ name: `${n}`, label: t("version", { n }), version });
  }
  return texts;
}

/** @param {KnownText} text */
function caveats({ name, version }) {
  const isBefore = name !== `${version.number}`;
  const hasExactEndings = isBefore ? version.exact_endings_before : version.exact_endings;
  return [
    !isBefore && version.in_doubt && callout("warn", t("version.in_doubt_detail")),
    !hasExactEndings && callout("quiet", t("version.endings")),
  ];
}

/**
 * @param {string} path
 * @param {KnownText} text
 */
async function wholeText(path, text) {
  const whole = await apiText("/api/files/version", { path, number: text.name });
  return [caveats(text), codeBlock(whole, languageOf(path), { label: text.label, firstLine: 1 })];
}

/**
 * @param {string} path
 * @param {KnownText[]} pair The older first.
 */
async function comparison(path, [older, newer]) {
  const diff = await api("GET /api/files/diff", { path, old: older.name, new: newer.name });
  if (diff.hunks.length === 0) return callout("quiet", t("version.same"));
  return diffBlock(diff, `${older.label} → ${newer.label}`);
}

/**
 * @param {Api.FileHistory} history
 * @param {string} name
 */
export function showVersion({ path, versions }, name) {
  const texts = knownTexts(versions);
  const shown = texts.find((text) => text.name === name);
  if (!shown) return;
  const body = el("div", { class: "stack" }, el("p", { class: "loading" }, t("loading")));
  const latest = new Latest();

  const draw = async () => {
    const isCurrent = latest.start();
    const pair = texts.filter((text) => text === shown || text.name === other.value);
    const content = pair.length === 2 ? comparison(path, pair) : wholeText(path, shown);
    const drawn = await content.catch((error) => callout("bad", error.message));
    if (!isCurrent()) return;
    setChildren(body, drawn);
    body.querySelector(".block")?.dispatchEvent(new Event("reveal"));
  };

  const options = texts
    .filter((text) => text !== shown)
    .map((text) => el("option", { value: text.name }, `${text.label} · ${shortTime(text.version.time, true)}`));
  const other = el(
    "select",
    { class: "filter", "aria-label": t("version.compare"), hidden: options.length === 0, onchange: draw },
    el("option", { value: "" }, t("version.compare")),
    options,
  );
  const href = routeUrl("/api/files/version", { path, number: name });
  const failed = (/** @type {Error} */ error) => body.prepend(callout("bad", error.message));
  const download = downloadLink(t("export.download"), { class: "button framed", href }, { failed });
  const savedAs = savedName(folderName(path));
  const renamed =
    savedAs !== folderName(path) && el("span", { class: "muted" }, t("version.saved_as", { name: savedAs }));
  const toolbar = el("div", { class: "toolbar" }, other, el("span", { class: "toolbar-end" }, renamed, download));
  showDialog(`${folderName(path)} · ${shown.label}`, [toolbar, body], "wide file-version");
  draw();
}

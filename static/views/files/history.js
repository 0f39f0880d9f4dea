// One file's changes across sessions, oldest first.

import { t, term } from "i18n";
import { diffBlock } from "render/blocks.js";
import { byId, el, setChildren } from "render/dom.js";
import { chatTitle, fullTime, shortTime } from "render/format.js";
import { icon } from "render/icons.js";
import { sync } from "render/sync.js";
import { badge, button, callout, emptyState, facts, pathText } from "render/widgets.js";
import { QueryAcrossSessions, unreadCount } from "../../core/across.js";
import { filesHref, questionHref } from "../../core/address.js";
import { api, codeOf } from "../../core/api.js";
import { folderName } from "../../core/choices.js";
import { homeTabs } from "../../core/home-tabs.js";
import { state } from "../../core/store.js";
import { WindowedList } from "../../core/windowed.js";
import { showVersion } from "./version.js";

/** @import { Row } from "../../core/windowed.js" */

const VERSION_HEIGHT = 260;
const LINE_HEIGHT = 44;

/** @param {string} sid */
function titleOf(sid) {
  const chat = state.chats.get(sid);
  return chat ? chatTitle(chat) : sid;
}

/** @param {Api.FileVersion} version */
function caveat({ why_unknown, in_doubt }) {
  const words = why_unknown ? t(`version.why_${why_unknown}`) : in_doubt && t("version.in_doubt_detail");
  return words && el("p", { class: "remark" }, words);
}

/**
 * @param {Api.FileVersion} version
 * @param {() => void} view
 * @param {boolean} isTarget
 */
function versionRow(version, view, isTarget) {
  const { number, sid, question, time, known, diff } = version;
  const asked = question.text || term("kind", question.kind);
  const callHref = questionHref(sid, question, { call: version.call });
  return el(
    "article",
    { class: "version", "data-known": known, "aria-current": isTarget && "true" },
    el(
      "header",
      { class: "row-title" },
      el("strong", {}, t("version", { n: number })),
      el("a", { class: "line", href: callHref, title: asked }, asked),
      version.created && badge(t("version.created"), "good"),
      version.in_doubt && badge(t("version.in_doubt"), "warn"),
      known ? button(t("version.view"), view, { class: "button framed" }) : badge(t("version.unknown")),
    ),
    facts([
      el("time", { title: fullTime(time) }, shortTime(time, true)),
      el("span", { class: "line" }, titleOf(sid)),
      state.chats.get(sid)?.subagent && t("session.subagent"),
    ]),
    caveat(version),
    diff.hunks.length > 0 &&
      diffBlock(diff, el("a", { href: callHref }, t("version.call", { tool: version.tool ?? "?" }))),
  );
}

/**
 * A line between two versions.
 * @param {string} kind
 * @param {string} words
 * @param {(() => void) | false} view Shows the file's text at that point.
 */
const between = (kind, words, view) =>
  el(
    "div",
    { class: `between ${kind}` },
    kind === "gap" && icon("warning"),
    el("span", {}, words),
    view && button(t("version.view"), view, { class: "button framed" }),
  );

/** @implements {View} */
export class FileHistoryView {
  #head = el("div");
  #list = new WindowedList(byId("reader"));
  #foot = el("div");
  element = el("div", { class: "file-history" }, homeTabs("files"), this.#head, this.#list.element, this.#foot);
  #params = new URLSearchParams();
  #hasLanded = false;
  /** @type {Api.FileHistory | null} */
  #history = null;
  #query = new QueryAcrossSessions(
    () => api("GET /api/files/history", { path: this.#params.get("path") }),
    (history) => this.#draw(history),
    (error) => this.#drawFailure(error),
  );

  /** @param {Place} place */
  show({ params }) {
    this.#params = params;
    this.#hasLanded = false;
    if (!this.#history) setChildren(this.#foot, el("p", { class: "loading" }, t("loading")));
    return this.refresh();
  }

  refresh() {
    return this.#query.run();
  }

  dispose() {
    this.#query.stop();
    this.#list.dispose();
  }

  /** @param {string} name A version's name, such as "3" or "before-3". */
  #viewer(name) {
    return () => this.#history && showVersion(this.#history, name);
  }

  /**
   * The version that the address comes from: that question's first, else that session's.
   * @param {Api.FileVersion[]} versions
   */
  #target(versions) {
    const ofSession = versions.filter((version) => version.sid === this.#params.get("sid"));
    return ofSession.find((version) => String(version.seq) === this.#params.get("seq")) ?? ofSession[0];
  }

  /** @param {Api.FileHistory} history */
  #draw(history) {
    const { path, versions, changed_since } = history;
    const unread = unreadCount(history);
    const target = this.#target(versions);
    this.#history = history;
    const shows = [path, versions.map((version) => version.known), unread];
    sync(this.#head, [{ key: "head", shows, build: () => this.#header(history, unread) }]);
    this.#list.setRows(versions.flatMap((version) => this.#rowsOf(path, version, version === target)));
    setChildren(this.#foot, changed_since && between("gap", t("version.changed_since"), false));
    if (target && target.number > 1 && !this.#hasLanded) this.#list.reveal(`${target.number}`, "start");
    this.#hasLanded ||= !!target;
  }

  /**
   * @param {Api.FileHistory} history
   * @param {number} unread
   */
  #header({ path, versions }, unread) {
    const last = versions.findLast((version) => version.known);
    const sessions = new Set(versions.map((version) => version.sid));
    const label = last === versions.at(-1) ? t("version.view_last") : t("version.view_last_known");
    return el(
      "header",
      { class: "file-head" },
      el("h2", { class: "line" }, folderName(path)),
      last && button(label, this.#viewer(`${last.number}`), { class: "button primary" }),
      facts([
        pathText(path),
        t("count.changes", { n: versions.length }),
        t("count.sessions", { n: sessions.size }),
        unread > 0 && el("span", { class: "busy" }, t("overview.reading", { n: unread })),
      ]),
      el("p", { class: "remark" }, t("files.rebuilt")),
    );
  }

  /**
   * @param {string} path
   * @param {Api.FileVersion} version
   * @param {boolean} isTarget
   * @returns {Row[]}
   */
  #rowsOf(path, version, isTarget) {
    const { number, gap, known, before_known, in_doubt, time } = version;
    const shows = [path, time, gap, known, before_known, in_doubt, isTarget, titleOf(version.sid)];
    const build = () => versionRow(version, this.#viewer(`${number}`), isTarget);
    const own = { key: `${number}`, shows, height: VERSION_HEIGHT, build };
    const isFirstText = before_known && !this.#history?.versions[number - 2]?.known;
    if (!gap && !isFirstText) return [own];
    const view = before_known && this.#viewer(`before-${number}`);
    const line = () =>
      gap ? between("gap", t("version.gap"), view) : between("", t("version.before", { n: number }), view);
    return [{ key: `before ${number}`, shows, height: LINE_HEIGHT, build: line }, own];
  }

  /** @param {Error} error */
  #drawFailure(error) {
    this.#history = null;
    this.#list.setRows([]);
    sync(this.#head, []);
    const path = el("code", {}, this.#params.get("path"));
    const all = el("a", { href: filesHref() }, t("files.see_all"));
    const isMissing = codeOf(error) === "not_found";
    setChildren(
      this.#foot,
      isMissing ? emptyState("file", t("files.missing"), path, all) : callout("bad", error.message),
    );
  }
}

// One file's changes across sessions, oldest first.

import { t, term } from "i18n";
import { diffBlock } from "render/blocks.js";
import { byId, el, fold, setChildren } from "render/dom.js";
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

/** @param {Api.FileVersion} version */
const callHref = ({ sid, question, call }) => questionHref(sid, question, { call });

/**
 * @param {Api.FileVersion[]} versions
 * @param {() => void} view Shows the text after the last of them.
 */
function marks(versions, view) {
  const last = versions[versions.length - 1];
  const text = last.known ? button(t("version.view"), view, { class: "button framed" }) : badge(t("version.unknown"));
  return [
    versions[0].created && badge(t("version.created"), "good"),
    versions.some((version) => version.in_doubt) && badge(t("version.in_doubt"), "warn"),
    last.deleted ? badge(t("version.deleted"), "bad") : text,
  ];
}

/** @param {Api.FileVersion} version */
const moves = ({ moved_from, moved_to }) => [
  moved_from && el("a", { href: filesHref({ path: moved_from }) }, t("version.moved_from", { path: moved_from })),
  moved_to && el("a", { href: filesHref({ path: moved_to }) }, t("version.moved_to", { path: moved_to })),
];

/** @param {Api.FileVersion} version */
function changeOf(version) {
  const link = el("a", { href: callHref(version) }, t("version.call", { tool: version.tool ?? "?" }));
  return [caveat(version), version.diff.hunks.length > 0 && diffBlock(version.diff, link)];
}

/**
 * The versions that one prompt caused, folded under their net change.
 * @param {Api.FileVersion[]} versions
 * @param {Api.Diff} diff
 * @param {(version: Api.FileVersion) => () => void} viewerOf
 */
function netAndSingle(versions, diff, viewerOf) {
  /** @param {Api.FileVersion} version */
  const single = (version) =>
    el(
      "section",
      { class: "single-edit" },
      el(
        "header",
        { class: "row-title" },
        el("strong", {}, t("version", { n: version.number })),
        marks([version], viewerOf(version)),
      ),
      changeOf(version),
    );
  return [
    diff.hunks.length > 0 ? diffBlock(diff, t("version.net")) : el("p", { class: "remark" }, t("net.same")),
    fold({ class: "aside" }, t("count.changes", { n: versions.length }), () => versions.map(single)),
  ];
}

/**
 * @param {Api.FileVersion[]} versions One, or several of one question with their net `diff`.
 * @param {Api.Diff | null} diff
 * @param {(version: Api.FileVersion) => () => void} viewerOf
 * @param {boolean} isTarget
 */
function versionRow(versions, diff, viewerOf, isTarget) {
  const [first, last] = [versions[0], versions[versions.length - 1]];
  const { sid, question, time } = last;
  const asked = question.text || term("kind", question.kind);
  const name = diff ? t("version.range", { n: first.number, m: last.number }) : t("version", { n: last.number });
  return el(
    "article",
    { class: "version", "data-known": last.known, "aria-current": isTarget && "true" },
    el(
      "header",
      { class: "row-title" },
      el("strong", {}, name),
      el("a", { class: "line", href: callHref(first), title: asked }, asked),
      marks(versions, viewerOf(last)),
    ),
    facts([
      el("time", { title: fullTime(time) }, shortTime(time, true)),
      el("span", { class: "line" }, titleOf(sid)),
      state.chats.get(sid)?.subagent && t("session.subagent"),
    ]),
    facts(versions.flatMap(moves)),
    diff ? netAndSingle(versions, diff, viewerOf) : changeOf(last),
  );
}

/**
 * What each row shows. Versions whose net change is not known get a row each.
 * @param {Api.FileHistory} history
 * @returns {{ versions: Api.FileVersion[], diff: Api.Diff | null }[]}
 */
const partsOf = ({ groups, versions }) =>
  groups.flatMap(({ first, last, diff }) => {
    const own = versions.slice(first - 1, last);
    return (diff ? [own] : own.map((version) => [version])).map((each) => ({ versions: each, diff }));
  });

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
    const { path, versions, changed_since, removed_since } = history;
    const unread = unreadCount(history);
    const target = this.#target(versions);
    this.#history = history;
    const shows = [path, versions.map((version) => version.known), unread];
    sync(this.#head, [{ key: "head", shows, build: () => this.#header(history, unread) }]);
    const parts = partsOf(history);
    const chosen = parts.find((part) => target && part.versions.includes(target));
    this.#list.setRows(parts.flatMap((part) => this.#rowsOf(path, part.versions, part.diff, part === chosen)));
    const since = removed_since ? t("version.removed_since") : changed_since && t("version.changed_since");
    setChildren(this.#foot, since && between("gap", since, false));
    if (chosen && chosen !== parts[0] && !this.#hasLanded) this.#list.reveal(`${chosen.versions[0].number}`, "start");
    this.#hasLanded ||= !!target;
  }

  /**
   * @param {Api.FileHistory} history
   * @param {number} unread
   */
  #header({ path, versions }, unread) {
    const last = versions.findLast((version) => version.known && !version.deleted);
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
   * @param {Api.FileVersion[]} versions
   * @param {Api.Diff | null} diff
   * @param {boolean} isTarget
   * @returns {Row[]}
   */
  #rowsOf(path, versions, diff, isTarget) {
    const { number, gap, before_known, time, sid } = versions[0];
    const states = versions.map(({ known, in_doubt }) => [known, in_doubt]);
    const shows = [path, time, gap, before_known, states, isTarget, titleOf(sid)];
    const build = () => versionRow(versions, diff, (version) => this.#viewer(`${version.number}`), isTarget);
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

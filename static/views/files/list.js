// Every file that any session changed, by project.

import { t } from "i18n";
import { byId, el, setChildren } from "render/dom.js";
import { fullTime, shortTime } from "render/format.js";
import { callout, emptyState, facts, pathText, searchBox } from "render/widgets.js";
import { QueryAcrossSessions, unreadCount } from "../../core/across.js";
import { filesHref } from "../../core/address.js";
import { api } from "../../core/api.js";
import { Chooser, folderName, projectOptions } from "../../core/choices.js";
import { homeTabs } from "../../core/home-tabs.js";
import { replaceAddress } from "../../core/store.js";
import { WindowedList } from "../../core/windowed.js";

/** @import { Row } from "../../core/windowed.js" */

const ROW_HEIGHT = 32;
const HEADING_HEIGHT = 50;
/** Where several projects are listed, each shows this many of its files. */
const FIRST_FILES = 8;
const TYPING_PAUSE_MS = 120;

/** @param {Api.FileRow} file */
const fileRow = ({ path, name, changes, sessions, time }) =>
  el(
    "a",
    { class: "listed-file", href: filesHref({ path }) },
    pathText(name),
    facts([t("count.changes", { n: changes }), t("count.sessions", { n: sessions.length })]),
    el("time", { title: fullTime(time) }, shortTime(time)),
  );

/**
 * @param {string | null} project
 * @param {number} count
 */
const heading = (project, count) =>
  el(
    "h2",
    { class: "project-heading" },
    el("span", {}, project ? folderName(project) : t("sessions.no_folder")),
    project && pathText(project),
    facts([t("count.files", { n: count })]),
  );

/** @implements {View} */
export class FileListView {
  #wanted = { q: "", project: "" };
  #box = searchBox(t("files.filter"), (q) => this.#select({ q }, TYPING_PAUSE_MS));
  #project = new Chooser(t("filter.project"), (project) => this.#select({ project }, 0), t("overview.all_projects"));
  #progress = el("span", { class: "toolbar-end", role: "status" });
  #list = new WindowedList(byId("reader"));
  #foot = el("div");
  element = el(
    "div",
    { class: "file-list" },
    homeTabs("files"),
    el(
      "div",
      { class: "toolbar" },
      this.#box.element,
      el("div", { class: "filters" }, this.#project.element),
      this.#progress,
    ),
    this.#list.element,
    this.#foot,
  );
  #query = new QueryAcrossSessions(
    () => api("GET /api/files", this.#wanted),
    (listing) => this.#draw(listing),
    (error) => setChildren(this.#foot, callout("bad", error.message)),
  );
  #typing = 0;

  /** @param {Place} place */
  show({ params }) {
    this.#wanted = { q: params.get("q") ?? "", project: params.get("project") ?? "" };
    this.#box.input.value = this.#wanted.q;
    this.refreshOthers();
    return this.refresh();
  }

  refresh() {
    return this.#query.run();
  }

  async refreshOthers() {
    this.#project.show(projectOptions(), this.#wanted.project);
  }

  dispose() {
    clearTimeout(this.#typing);
    this.#query.stop();
    this.#list.dispose();
  }

  /**
   * @param {{ q?: string, project?: string }} change
   * @param {number} delay
   */
  #select(change, delay) {
    Object.assign(this.#wanted, change);
    replaceAddress(filesHref(this.#wanted));
    this.refreshOthers();
    clearTimeout(this.#typing);
    this.#typing = setTimeout(() => this.refresh(), delay);
  }

  /** @param {Api.FileList} listing */
  #draw(listing) {
    const unread = unreadCount(listing);
    setChildren(this.#progress, unread > 0 && el("span", { class: "busy" }, t("overview.reading", { n: unread })));
    const groups = Map.groupBy(listing.files, (file) => file.project);
    const showsAll = groups.size === 1 || this.#wanted.project !== "";
    this.#list.setRows([...groups].flatMap(([project, files]) => this.#rowsOf(project, files, showsAll)));

    const remark = el("p", { class: "remark" }, t("files.none_detail"));
    const nothing = this.#wanted.q || this.#wanted.project ? "files.none_such" : "files.none";
    setChildren(this.#foot, groups.size > 0 || unread > 0 ? remark : emptyState("file", t(nothing), remark));
  }

  /**
   * @param {string | null} project
   * @param {Api.FileRow[]} files
   * @param {boolean} showsAll
   * @returns {Row[]}
   */
  #rowsOf(project, files, showsAll) {
    const shown = showsAll || project === null || files.length <= FIRST_FILES + 1 ? files : files.slice(0, FIRST_FILES);
    /** @type {Row[]} */
    const rows = [
      {
        key: `project ${project}`,
        shows: files.length,
        height: HEADING_HEIGHT,
        build: () => heading(project, files.length),
      },
      ...shown.map((file) => ({
        key: `file ${file.path}`,
        shows: file,
        height: ROW_HEIGHT,
        build: () => fileRow(file),
      })),
    ];
    if (shown !== files) {
      const href = filesHref({ ...this.#wanted, project });
      const build = () => el("a", { class: "listed-file more", href }, t("files.all", { n: files.length }));
      rows.push({ key: `more ${project}`, shows: [href, files.length], height: ROW_HEIGHT, build });
    }
    return rows;
  }
}

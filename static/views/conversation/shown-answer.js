// An answer on the page: the renderer's view of it, with the links, notices and changed files that the page adds.

import { t } from "i18n";
import { AnswerView } from "render/answer.js";
import { el } from "render/dom.js";
import { icon } from "render/icons.js";
import { noticeCallout } from "render/notices.js";
import { button } from "render/widgets.js";
import { eventsHref, workflowHref } from "../../core/address.js";
import { api } from "../../core/api.js";
import { renderContext } from "../../core/store.js";
import { filesSection } from "../files/changed-files.js";
import { showHealth } from "../health/dialog.js";
import { showExport } from "./export.js";

/** @import { Part } from "render/sync.js" */

/**
 * The address of the events that a notice is about: all of an unknown type, or those from its place on.
 * @param {string} sid
 * @param {Api.Notice} notice
 */
function noticeEventsHref(sid, { kind, detail, seq }) {
  if (kind === "unknown_event" || kind === "plugin_event") return eventsHref(sid, { type: detail });
  return eventsHref(sid, { after: seq ? seq - 1 : null });
}

/**
 * A notice, with links to its events and to the session's health.
 * @param {string} sid
 * @param {Api.Notice} notice
 */
export function linkedNotice(sid, notice) {
  return noticeCallout(notice, [
    el("a", { href: noticeEventsHref(sid, notice) }, t("notice.events")),
    button(t("notice.health"), () => showHealth(sid), { class: "link" }),
  ]);
}

export class ShownAnswer {
  /** The revision of the answer that was last drawn. */
  revision = "";
  /** @type {Api.ChangedFile[]} */
  files = [];
  /** The `calls_revision` for which the files were fetched. */
  #filesRevision = "";
  #sid;

  /**
   * @param {string} sid
   * @param {Api.Answer} answer
   */
  constructor(sid, answer) {
    this.#sid = sid;
    const turnHref = workflowHref(sid, answer.turn, { at: "turn" });
    const links = [
      el("a", { class: "button", href: turnHref }, icon("flow"), t("answer.workflow")),
      button([icon("download"), t("export")], () => showExport(sid, answer.seq)),
    ];
    const loadCalls = async () => {
      const { calls } = await api("GET /api/turn/{sid}/{seq}/calls", { sid, seq: answer.seq });
      return calls;
    };
    this.view = new AnswerView(answer, renderContext(sid), loadCalls, links);
  }

  get seq() {
    return this.view.answer.seq;
  }

  /** @param {Api.Answer} answer */
  needsFiles(answer) {
    return answer.changed_files > 0 && this.#filesRevision !== answer.calls_revision;
  }

  /** @param {Api.Answer} answer */
  async fetchFiles(answer) {
    const { files } = await api("GET /api/chats/{sid}/files", { sid: this.#sid, seq: answer.seq });
    this.files = files;
    this.#filesRevision = answer.calls_revision;
  }

  /**
   * @param {Api.Answer} answer
   * @param {Api.Notice[]} notices All of the session's. Those of no question stand above the first one.
   */
  async draw(answer, notices) {
    const before = answer.number === 1 ? this.#noticeParts(notices, null) : [];
    const after = this.#noticeParts(notices, answer.seq);
    const { files } = this;
    if (files.length > 0) {
      after.push({ key: "files", shows: files, build: () => filesSection(this.#sid, answer.seq, files) });
    }
    await this.view.update(answer, { before, after });
  }

  /**
   * @param {Api.Notice[]} notices
   * @param {Key | null} seq
   * @returns {Part[]}
   */
  #noticeParts(notices, seq) {
    const here = notices.filter((notice) => notice.question === seq);
    return here.map((notice, index) => ({
      key: `notice ${seq} ${index}`,
      shows: notice,
      build: () => linkedNotice(this.#sid, notice),
    }));
  }
}

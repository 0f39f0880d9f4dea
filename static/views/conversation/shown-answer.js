// An answer on the page: the renderer's view of it, with the links, notices and changed files that the page adds.

import { t } from "i18n";
import { AnswerView } from "render/answer.js";
import { el } from "render/dom.js";
import { icon } from "render/icons.js";
import { button } from "render/widgets.js";
import { workflowHref } from "../../core/address.js";
import { api } from "../../core/api.js";
import { renderContext } from "../../core/store.js";
import { showExport } from "../export/dialog.js";
import { filesSection } from "../files/changed-files.js";
import { didPart } from "./did.js";
import { keepingPlace } from "./place.js";
import { callsRevision } from "./questions.js";
import { childrenOf, forkParts, noticeParts } from "./surroundings.js";

export class ShownAnswer {
  /** The revision of the answer that was last drawn. */
  revision = "";
  /** Whether a reader at the end is taken along as the answer grows. */
  follows = false;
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
    this.answer = answer;
    const turnHref = workflowHref(sid, answer.turn, { at: "turn" });
    const link = el("a", { class: "button", href: turnHref }, t("answer.workflow"));
    const menuItems = () => button([icon("download"), t("export")], () => showExport(sid, answer.seq));
    const loadCalls = async () => {
      const { calls } = await api("GET /api/turn/{sid}/{seq}/calls", { sid, seq: answer.seq });
      return calls;
    };
    /**
     * Keeps the reader's place. Only growth is followed: someone who has just opened the calls wants to see the first.
     * @type {import("render/calls.js").Redraw}
     */
    const redraw = (change, cause) => keepingPlace(this.view, change, { follow: this.follows && cause === "grown" });
    /** @type {AnswerView} */
    this.view = new AnswerView(answer, renderContext(sid), loadCalls, { link, menuItems, redraw });
  }

  get seq() {
    return this.answer.seq;
  }

  /** Fetches and draws the changed files, unless they are up to date. */
  async loadFiles() {
    const { seq, changed_files, calls_revision } = this.answer;
    if (changed_files === 0 || this.#filesRevision === calls_revision) return;
    const { files } = await api("GET /api/chats/{sid}/files", { sid: this.#sid, seq });
    this.files = files;
    this.#filesRevision = calls_revision;
    if (this.view.element.isConnected) await this.draw();
  }

  /** Draws the answer at once. The promise is for the cards, if they are open. */
  draw() {
    const { answer, files } = this;
    const sid = this.#sid;
    // Notices that belong to no question stand above the first one.
    const before = answer.number === 1 ? noticeParts(sid, null) : [];
    const after = noticeParts(sid, answer.seq);
    if (files.length > 0) after.push({ key: "files", shows: files, build: () => filesSection(sid, answer.seq, files) });
    const did = didPart(sid, answer, files);
    const last = forkParts(childrenOf(sid), answer.number);

    let cardsDrawn = Promise.resolve();
    const change = () => {
      cardsDrawn = this.view.update(
        { ...answer, calls_revision: callsRevision(sid, answer) },
        { before, did, after, last },
      );
    };
    keepingPlace(this.view, change, { follow: this.follows });
    return cardsDrawn;
  }
}

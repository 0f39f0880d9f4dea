// One question of the In order mode: fetches its items and calls, and gives its rows.

import { t } from "i18n";
import { el, setChildren } from "render/dom.js";
import { icon } from "render/icons.js";
import { entryRow, guessedHeight, headRow, OrderedExchange } from "render/in-order.js";
import { button, callout } from "render/widgets.js";
import { questionHref } from "../../core/address.js";
import { api } from "../../core/api.js";
import { renderContext, replaceAddress } from "../../core/store.js";
import { filesSection } from "../files/changed-files.js";
import { didPart } from "./did.js";
import { answerRevision, callsRevision } from "./questions.js";
import { markTarget } from "./target.js";

/** @typedef {import("./anchored-list.js").Row & { owner: OrderedQuestion }} Row */

const CALLS_HEIGHT = 120;
const COPIED_MS = 1400;

/**
 * A link to a row. A plain click copies its address, and leaves the reader where they are.
 * @param {string} href
 */
function rowLink(href) {
  /** @param {MouseEvent} event */
  const onclick = async (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    replaceAddress(href);
    markTarget(link.parentElement);
    try {
      await navigator.clipboard.writeText(link.href);
      setChildren(link, icon("check", t("copy.done")));
    } catch {
      setChildren(link, icon("warning", t("copy.failed")));
    }
    setTimeout(() => setChildren(link, icon("link")), COPIED_MS);
  };
  const label = t("item.link");
  const link = el("a", { class: "entry-link", href, title: label, "aria-label": label, onclick }, icon("link"));
  return link;
}

export class OrderedQuestion {
  /** @type {OrderedExchange | null} The question with its items; null until it is loaded. */
  exchange = null;
  /** @type {Api.ChangedFile[]} */
  files = [];
  /** @type {Error | null} Why the last fetch failed. */
  error = null;
  /** @type {Row[] | null} */
  #rows = null;
  #loaded = { revision: "", done: Promise.resolve() };
  #callsLoaded = { revision: "", done: Promise.resolve() };
  #sid;
  #onChange;

  /**
   * @param {string} sid
   * @param {Api.QuestionRow} question
   * @param {(changed: OrderedQuestion) => void} onChange
   */
  constructor(sid, question, onChange) {
    this.#sid = sid;
    this.question = question;
    this.#onChange = onChange;
  }

  get needsLoading() {
    return this.#loaded.revision !== answerRevision(this.question);
  }

  /** Whether its items are here and up to date. */
  get isLoaded() {
    return this.exchange !== null && !this.needsLoading;
  }

  /** Fetches the items, unless they are up to date. A failure is shown in the rows. */
  load() {
    if (this.needsLoading) {
      const done = this.#loaded.done.then(() => this.#attempt(() => this.#fetchItems()));
      this.#loaded = { revision: answerRevision(this.question), done };
    }
    return this.#loaded.done;
  }

  /** Fetches the calls with their output, unless they are up to date. Folded runs do without them. */
  loadCalls() {
    const { exchange } = this;
    const revision = exchange ? callsRevision(this.#sid, exchange.answer) : "";
    if (exchange && revision !== this.#callsLoaded.revision) {
      const done = this.#callsLoaded.done.then(() => this.#attempt(() => this.#fetchCalls(exchange)));
      this.#callsLoaded = { revision, done };
    }
    return this.#callsLoaded.done;
  }

  /** Lets what has failed be fetched again. */
  retry() {
    if (!this.error) return;
    this.error = null;
    this.#loaded.revision = "";
    this.#callsLoaded.revision = "";
    this.forgetRows();
  }

  /** @param {OrderedExchange} exchange */
  #didRows(exchange) {
    const part = didPart(this.#sid, exchange.answer, this.files);
    return part ? [entryRow(exchange.keyOf("did"), "is-did", part)] : [];
  }

  forgetRows() {
    this.#rows = null;
  }

  /** @returns {Row[]} */
  rows() {
    this.#rows ??= this.#buildRows(false);
    return this.#rows;
  }

  /** The rows with every run open. */
  rowsForPaper() {
    return this.#buildRows(true);
  }

  /**
   * @param {boolean} opensAllRuns
   * @returns {Row[]}
   */
  #buildRows(opensAllRuns) {
    const rows = this.exchange
      ? [...this.exchange.rows(this.#didRows(this.exchange), opensAllRuns), ...this.#fileRows()]
      : this.#pendingRows();
    if (this.error) rows.splice(1, 0, this.#errorRow(this.error));
    return rows.map((row) => ({ ...row, owner: this }));
  }

  #changed() {
    this.forgetRows();
    this.#onChange(this);
  }

  /** @param {() => Promise<void>} fetchSomething */
  async #attempt(fetchSomething) {
    try {
      await fetchSomething();
    } catch (error) {
      this.error = /** @type {Error} */ (error);
    }
    this.#changed();
  }

  async #fetchItems() {
    const params = { sid: this.#sid, seq: this.question.seq };
    const [answer, { items }, changedFiles] = await Promise.all([
      api("GET /api/turn/{sid}/{seq}", params),
      api("GET /api/turn/{sid}/{seq}/items", params),
      this.question.changed_files > 0 ? api("GET /api/chats/{sid}/files", params) : null,
    ]);
    this.files = changedFiles?.files ?? [];
    if (this.exchange) {
      this.exchange.update(answer, items);
    } else {
      this.exchange = new OrderedExchange(answer, items, {
        context: renderContext(this.#sid),
        redraw: () => this.#changed(),
        link: (index) => this.#link(index),
      });
    }
  }

  /** @param {OrderedExchange} exchange */
  async #fetchCalls(exchange) {
    const { calls } = await api("GET /api/turn/{sid}/{seq}/calls", { sid: this.#sid, seq: this.question.seq });
    exchange.calls = calls;
  }

  /** @param {number | null} index */
  #link(index) {
    return rowLink(questionHref(this.#sid, this.question, { item: index === null ? null : index + 1 }));
  }

  /** Stand-ins of about the right size, from what the list of questions tells. They have the real rows' keys. */
  #pendingRows() {
    const { seq, number, text, answer_length, call_count } = this.question;
    const height = guessedHeight(text.length) + guessedHeight(answer_length) + (call_count > 0 ? CALLS_HEIGHT : 0);
    const head = () => el("header", { class: "exchange-head" }, el("h2", {}, t("question.number", { n: number })));
    const body = () => {
      const element = el("div", { class: "pending" }, el("p", { class: "verbatim" }, text));
      element.style.minHeight = `${height}px`;
      return element;
    };
    const rows = [
      headRow(this.question, { build: head }, () => this.#link(null)),
      entryRow(`${seq} question`, "is-question", { build: body }, { height }),
    ];
    return rows.map((row) => ({ ...row, pending: true }));
  }

  #fileRows() {
    const { files, question } = this;
    if (files.length === 0) return [];
    const build = () => filesSection(this.#sid, question.seq, files, { folded: true });
    return [entryRow(`${question.seq} files`, "is-files", { shows: files, build })];
  }

  /** @param {Error} error */
  #errorRow({ message }) {
    const again = () => {
      this.retry();
      this.#changed();
    };
    const build = () => callout("bad", el("p", {}, message), button(t("retry"), again, { class: "link" }));
    return entryRow(`${this.question.seq} error`, "is-notice", { shows: message, build });
  }
}

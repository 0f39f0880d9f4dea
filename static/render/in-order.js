// One question and all that followed, in the log's order, as a flat list of rows. The page builds only the rows near
// the viewport; the HTML export builds them all.

import { t } from "i18n";
import { cardPart } from "render/calls.js";
import { el, fold } from "render/dom.js";
import { duration } from "render/format.js";
import { entriesOf, itemPart } from "render/items.js";
import { ending, endingShows } from "render/outcome.js";
import { exchangeHead, headShows, questionBox, questionShows } from "render/question.js";
import { replyPart } from "render/reply.js";
import { findRuns, runLine } from "render/runs.js";
import { sync } from "render/sync.js";
import { callout, copyButton } from "render/widgets.js";

/** @import { Entry, Item } from "render/items.js" */
/** @import { Part } from "render/sync.js" */

/**
 * @typedef {object} RowFacts
 * @property {number} height A guess, used until it is measured.
 * @property {number} [call] The index of the call that it shows, or of the first that it stands for.
 * @property {boolean} [isCard] Whether it needs `calls`. Until they are set, it is only the card's line.
 */
/** @typedef {Part & RowFacts} Row */

/**
 * What the rows need from the page or the export that shows them.
 * @typedef {object} Host
 * @property {RenderContext} context
 * @property {() => void} redraw Called when the rows have changed.
 * @property {(index: number | null) => Child} [link] A link to an item, or to the question.
 */

const LINE_HEIGHT = 28;
const HEAD_HEIGHT = 80;
const CHARACTERS_PER_LINE = 80;

/** @param {number} characters */
export const guessedHeight = (characters) => LINE_HEIGHT * (1 + Math.ceil(characters / CHARACTERS_PER_LINE));

/**
 * A row of the transcript.
 * @param {string} key
 * @param {string} kind Its class.
 * @param {Omit<Part, "key">} content
 * @param {{ height?: number, link?: () => Child }} [options]
 * @returns {Row}
 */
export function entryRow(key, kind, content, { height = LINE_HEIGHT, link } = {}) {
  /** @param {HTMLElement} row */
  const update = (row) => {
    row.className = `entry ${kind}`;
    sync(/** @type {Element} */ (row.firstElementChild), [{ ...content, key: "content" }]);
  };
  const build = () => {
    const row = el("div", {}, el("div", { class: "entry-content" }), link?.());
    update(row);
    return row;
  };
  return { key, height, shows: [kind, content.shows], build, update };
}

/**
 * The row that starts a question.
 * @param {{ seq: Key, number: number }} question
 * @param {Omit<Part, "key">} content
 * @param {() => Child} link
 */
export function headRow({ seq, number }, content, link) {
  return entryRow(`${seq} head`, number === 1 ? "is-head is-first" : "is-head", content, { height: HEAD_HEIGHT, link });
}

/**
 * A call's line, until its card can be built.
 * @param {Api.ShownCall} item
 */
function cardStandIn(item) {
  const line = [
    el("span", { class: "card-number" }, item.call + 1),
    el("span", { class: "card-name" }, item.name ?? t("card.nameless")),
    el("span", { class: "line" }, item.summary),
    el("span", { class: "card-time" }, duration(item.duration)),
  ];
  const loading = () => el("p", { class: "loading" }, t("loading"));
  return fold({ class: "card stand-in", "data-status": item.failed ? "failed" : item.status }, line, loading);
}

export class OrderedExchange {
  /** @type {Api.Call[]} */
  calls = [];
  /** @type {Map<number, boolean>} Whether a run is open, by the index of its first item. Most are not listed. */
  openRuns = new Map();
  /** @type {Entry[]} */
  entries = [];
  /** @type {Entry[][]} */
  #runs = [];
  #host;

  /**
   * @param {Api.Answer} answer
   * @param {Item[]} items
   * @param {Host} host
   */
  constructor(answer, items, host) {
    this.#host = host;
    this.answer = answer;
    this.update(answer, items);
  }

  /**
   * @param {Api.Answer} answer
   * @param {Item[]} items
   */
  update(answer, items) {
    this.answer = answer;
    this.entries = entriesOf(answer, items);
    // What a working agent did last stays in sight.
    const lastCall = this.entries.findLastIndex(({ item }) => item.kind === "call");
    const isAtWork =
      answer.running && lastCall >= 0 && !this.entries.slice(lastCall).some(({ item }) => item.kind === "text");
    this.#runs = findRuns(isAtWork ? this.entries.slice(0, lastCall) : this.entries);
  }

  /** @param {number | "head" | "question" | "did" | "end"} place An item's index, or a row around the items. */
  keyOf(place) {
    return `${this.answer.seq} ${place}`;
  }

  /**
   * Opens the runs that hide some items.
   * @param {(entry: Entry) => boolean} test
   */
  openRunsWith(test) {
    for (const run of this.#runs) {
      if (run.some(test)) this.openRuns.set(run[0].index, true);
    }
  }

  /**
   * Opens the runs that hide some items, except those that the reader has closed.
   * @param {(entry: Entry) => boolean} test
   */
  openNewRunsWith(test) {
    for (const run of this.#runs) {
      if (!this.openRuns.has(run[0].index) && run.some(test)) this.openRuns.set(run[0].index, true);
    }
  }

  /**
   * @param {Row[]} [belowQuestion]
   * @param {boolean} [opensAllRuns]
   * @returns {Row[]}
   */
  rows(belowQuestion = [], opensAllRuns = false) {
    const before = this.entries.filter((entry) => entry.leadsUp);
    const after = this.entries.filter((entry) => !entry.leadsUp);
    const head = [this.#headRow(), ...this.#rowsOf(before, opensAllRuns), this.#questionRow(), ...belowQuestion];
    return [...head, ...this.#rowsOf(after, opensAllRuns), this.#endRow()];
  }

  /**
   * @param {Entry[]} entries
   * @param {boolean} opensAllRuns
   */
  #rowsOf(entries, opensAllRuns) {
    const runOf = new Map(this.#runs.flatMap((run) => run.map((entry) => [entry, run])));
    const rows = [];
    for (const entry of entries) {
      const run = runOf.get(entry);
      const isOpen = !!run && (opensAllRuns || !!this.openRuns.get(run[0].index));
      if (entry === run?.[0]) rows.push(this.#runRow(run, isOpen));
      if (!run) rows.push(this.#itemRow(entry, ""));
      else if (isOpen) rows.push(this.#itemRow(entry, "in-run"));
    }
    return rows;
  }

  #headRow() {
    const { answer } = this;
    const shows = headShows(answer);
    const link = () => this.#host.link?.(null);
    return headRow(answer, { shows, build: () => exchangeHead(answer) }, link);
  }

  #questionRow() {
    const { answer } = this;
    const build = () =>
      el(
        "div",
        { class: "stack" },
        questionBox(answer, this.#host.context),
        answer.withdrawn && callout("warn", t("answer.withdrawn")),
      );
    const shows = [questionShows(answer, this.#host.context), answer.withdrawn];
    return entryRow(
      this.keyOf("question"),
      "is-question",
      { shows, build },
      { height: guessedHeight(answer.question.length) },
    );
  }

  #endRow() {
    const { answer } = this;
    const shows = endingShows(answer);
    return entryRow(this.keyOf("end"), "is-end", {
      shows,
      build: () => el("div", { class: "outcome" }, ending(answer, this.#host.context)),
    });
  }

  /**
   * @param {Entry[]} run
   * @param {boolean} open
   */
  #runRow(run, open) {
    const { index, item } = run[0];
    const toggle = () => {
      this.openRuns.set(index, !open);
      this.#host.redraw();
    };
    const row = entryRow(`${this.keyOf(index)} run`, "is-run", runLine(run, open, toggle));
    return item.kind === "call" ? { ...row, call: item.call } : row;
  }

  /**
   * @param {Entry} entry
   * @param {string} extraClass
   */
  #itemRow({ item, index }, extraClass) {
    const { context } = this.#host;
    const key = this.keyOf(index);
    const kind = `is-${item.kind} ${extraClass}`;
    const link = () => this.#host.link?.(index);
    if (item.kind === "call")
      return { ...entryRow(key, kind, this.#callContent(item), { link }), call: item.call, isCard: true };
    if (item.kind !== "text") return entryRow(key, kind, itemPart(key, item, context), { link });
    const height = guessedHeight(item.text.length);
    return entryRow(key, item.closing ? `${kind} closing` : kind, this.#textContent(item), { link, height });
  }

  /**
   * @param {Api.ShownText} item
   * @returns {Omit<Part, "key">}
   */
  #textContent(item) {
    const isLast = item.closing && item === this.#closingReply().at(-1);
    const wholeReply = () =>
      this.#closingReply()
        .map(({ text }) => text)
        .join("\n\n");
    const actions = () => el("div", { class: "actions" }, copyButton(wholeReply, t("copy.reply")));
    /** @param {HTMLElement} element */
    const update = (element) => {
      sync(element, [replyPart("reply", item, this.#host.context), isLast && { key: "actions", build: actions }]);
      return element;
    };
    return { shows: [item, isLast], build: () => update(el("div")), update };
  }

  /** The texts that make up the closing reply. */
  #closingReply() {
    const texts = this.entries.map(({ item }) => item).filter((item) => item.kind === "text");
    return texts.filter((item) => item.closing);
  }

  /**
   * @param {Api.ShownCall} item
   * @returns {Omit<Part, "key">}
   */
  #callContent(item) {
    const call = this.calls[item.call];
    if (call) return cardPart(call, this.#host.context);
    return { shows: item, build: () => cardStandIn(item) };
  }
}

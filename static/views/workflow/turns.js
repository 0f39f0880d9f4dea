// The table of a session's turns.

import { t, term } from "i18n";
import { el, setChildren } from "render/dom.js";
import { allTokens, compact, duration, exact, fullTime, shortTime, sum } from "render/format.js";
import { costFigure } from "render/money.js";
import { badge } from "render/widgets.js";
import { workflowHref } from "../../core/address.js";
import { WindowedList } from "../../core/windowed.js";

const COLUMNS = ["number", "prompt", "started", "model_calls", "tool_calls", "tokens", "cost", "duration", "state"];
const ROW_HEIGHT = 33;

/**
 * The turns that took most, by which the bars of all turns are scaled.
 * @typedef {object} Records
 * @property {Api.TurnRow} dearest
 * @property {Api.TurnRow} slowest
 * @property {number} mostTokens
 * @property {number} mostTime
 * @property {boolean} worthNaming A session's only turn holds no record.
 */

/** @param {string} state */
function stateTone(state) {
  if (state === "completed") return "";
  if (state === "running") return "live";
  if (state === "failed" || state === "blocked") return "bad";
  return "warn";
}

/** @param {string} state Of a turn or a step. */
export const stateBadge = (state) => badge(term("state", state), stateTone(state));

/**
 * A turn's steps, with the one that DSH died in.
 * @param {Api.TurnRow} turn
 */
export const stepsOf = (turn) => (turn.interrupted_step ? [...turn.steps, turn.interrupted_step] : turn.steps);

/** @param {Api.TurnRow} turn */
const tokensOf = (turn) => sum([allTokens(turn.usage), allTokens(turn.retry_usage)]);

/** @param {Api.TurnRow} turn */
export const promptOf = ({ prompt, prompt_source }) => [
  prompt_source && prompt_source !== "user" && badge(term("source", prompt_source)),
  el("span", { class: "line", title: prompt }, prompt || t("question.no_text")),
];

/**
 * A figure over a bar of its share of the largest.
 * @param {string} text
 * @param {number} share
 * @param {string | false} record What to call it if it is the largest.
 */
function measure(text, share, record) {
  const cell = el(
    "span",
    { class: record ? "measure record" : "measure", title: record },
    text,
    record && el("span", { class: "unseen" }, ` ${record}`),
  );
  cell.style.setProperty("--share", `${Math.round(100 * Math.min(1, share))}%`);
  return cell;
}

/**
 * @param {Api.TurnRow[]} turns At least one. Inherited turns hold no record.
 * @returns {Records}
 */
function recordsOf(turns) {
  const own = turns.filter((turn) => !turn.inherited);
  let dearest = own[0] ?? turns[0];
  let slowest = dearest;
  for (const turn of own) {
    if ((tokensOf(turn) ?? 0) > (tokensOf(dearest) ?? 0)) dearest = turn;
    if ((turn.duration ?? 0) > (slowest.duration ?? 0)) slowest = turn;
  }
  return {
    dearest,
    slowest,
    mostTokens: tokensOf(dearest) || 1,
    mostTime: slowest.duration || 1,
    worthNaming: own.length > 1,
  };
}

/**
 * @param {string} sid
 * @param {Api.TurnRow} turn
 * @param {boolean} isChosen
 * @param {Records} records
 */
function turnRow(sid, turn, isChosen, records) {
  const tokens = tokensOf(turn);
  const isDearest = records.worthNaming && turn === records.dearest;
  const isSlowest = records.worthNaming && turn === records.slowest;
  return el(
    "a",
    { class: "turn-row", href: workflowHref(sid, turn.seq), "aria-current": isChosen && "page" },
    el("span", { class: "number" }, turn.turn ?? "?"),
    el("span", { class: "prompt" }, turn.inherited && badge(t("question.inherited")), promptOf(turn)),
    el("span", { class: "started", title: fullTime(turn.started) }, shortTime(turn.started, true)),
    el("span", { class: "model_calls", title: t("workflow.model_calls") }, exact(turn.model_calls)),
    el("span", { class: "tool_calls", title: t("workflow.tool_calls") }, exact(turn.tool_calls)),
    measure(compact(tokens), (tokens ?? 0) / records.mostTokens, isDearest && t("workflow.dearest")),
    costFigure(turn),
    measure(duration(turn.duration), (turn.duration ?? 0) / records.mostTime, isSlowest && t("workflow.slowest")),
    el("span", { class: "state" }, stateBadge(turn.state)),
  );
}

export class TurnTable {
  #scroller = el("div", { class: "turn-rows" });
  #list = new WindowedList(this.#scroller);
  #recordLinks = el("span", { class: "records" });
  #sid;
  /** @type {Key | null} The turn that was last scrolled to. */
  #revealed = null;

  /** @param {string} sid */
  constructor(sid) {
    this.#sid = sid;
    this.#scroller.append(this.#list.element);
    const headings = COLUMNS.map((name) => el("span", { class: name }, t(`column.${name}`)));
    const head = el("div", { class: "turn-row head", "aria-hidden": "true" }, headings);
    this.element = el(
      "section",
      { class: "turns" },
      el("header", {}, el("h2", {}, t("workflow.turns")), this.#recordLinks),
      el("div", { class: "grid" }, head, this.#scroller),
    );
  }

  dispose() {
    this.#list.dispose();
  }

  /**
   * @param {Api.TurnRow[]} turns
   * @param {Key} chosen
   */
  update(turns, chosen) {
    const records = recordsOf(turns);
    const links = records.worthNaming && [
      this.#recordLink(t("workflow.dearest"), records.dearest),
      this.#recordLink(t("workflow.slowest"), records.slowest),
    ];
    setChildren(this.#recordLinks, links);

    const rows = turns.map((turn) => {
      const isChosen = turn.seq === chosen;
      return {
        key: `${turn.seq}`,
        shows: [turn.revision, turn.state, isChosen, records.mostTokens, records.mostTime, records.worthNaming],
        height: ROW_HEIGHT,
        build: () => turnRow(this.#sid, turn, isChosen, records),
      };
    });
    this.#list.setRows(rows);
    if (chosen !== this.#revealed) this.#list.revealWithinList(`${chosen}`);
    this.#revealed = chosen;
  }

  /**
   * @param {string} label
   * @param {Api.TurnRow} turn
   */
  #recordLink(label, turn) {
    return el("a", { href: workflowHref(this.#sid, turn.seq) }, label, " ", t("turn", { n: turn.turn ?? "?" }));
  }
}

// The table of a session's turns.

import { t } from "i18n";
import { byId, el, setChildren } from "render/dom.js";
import { compact, duration, exact, fullTime, shortTime } from "render/format.js";
import { costFigure } from "render/money.js";
import { badge, button } from "render/widgets.js";
import { workflowHref } from "../../core/address.js";
import { WindowedList } from "../../core/windowed.js";
import { promptOf, stateBadge, tokensOf, turnName } from "./labels.js";
import { lossBadge, lossesIn } from "./losses.js";
import { isBetweenTurns } from "./order.js";

const COLUMNS = ["number", "prompt", "started", "model_calls", "tool_calls", "tokens", "cost", "duration"];
const ROW_HEIGHT = 33;
/** How many rows show until all are asked for. The table does not scroll by itself, or it would catch the wheel. */
const FEW_ROWS = 10;

/**
 * The turns that took most, by which the bars of all turns are scaled.
 * @typedef {object} Records
 * @property {Api.TurnRow} dearest
 * @property {Api.TurnRow} slowest
 * @property {number} mostTokens
 * @property {number} mostTime
 * @property {boolean} worthNaming Whether to label the records. A session's only turn holds none.
 */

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
 * @param {Api.TurnRow[]} turns At least one. Only own turns hold a record.
 * @returns {Records}
 */
function recordsOf(turns) {
  const own = turns.filter((turn) => !turn.inherited && !isBetweenTurns(turn));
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

/** @param {Api.TurnRow} turn */
function promptCell(turn) {
  const misses = turn.steps.filter((step) => step.cache_miss).length;
  return el(
    "span",
    { class: "prompt" },
    turn.inherited && badge(t("question.inherited")),
    isBetweenTurns(turn) ? el("span", { class: "line muted" }, t("workflow.compacted_between")) : promptOf(turn),
    lossesIn(turn).length > 0 && lossBadge(),
    misses > 0 && el("span", { class: "badge warn misses" }, t("workflow.misses", { n: misses })),
    el("span", { class: "state" }, stateBadge(turn.state)),
  );
}

/**
 * @param {string} sid
 * @param {Api.TurnRow} turn
 * @param {boolean} isChosen
 * @param {Records} records
 */
function turnRow(sid, turn, isChosen, records) {
  const tokens = tokensOf(turn);
  const isTurn = !isBetweenTurns(turn);
  const isDearest = records.worthNaming && turn === records.dearest;
  const isSlowest = records.worthNaming && turn === records.slowest;
  return el(
    "a",
    { class: "turn-row", href: workflowHref(sid, turn.seq), "aria-current": isChosen && "page" },
    el("span", { class: "number" }, isTurn && (turn.turn ?? "?")),
    promptCell(turn),
    el("span", { class: "started", title: fullTime(turn.started) }, shortTime(turn.started, true)),
    el("span", { class: "model_calls", title: t("workflow.model_calls") }, isTurn && exact(turn.model_calls)),
    el("span", { class: "tool_calls", title: t("workflow.tool_calls") }, isTurn && exact(turn.tool_calls)),
    measure(compact(tokens), (tokens ?? 0) / records.mostTokens, isDearest && t("workflow.dearest")),
    costFigure(turn),
    measure(duration(turn.duration), (turn.duration ?? 0) / records.mostTime, isSlowest && t("workflow.slowest")),
  );
}

export class TurnTable {
  #list = new WindowedList(byId("reader"));
  #recordLinks = el("span", { class: "records" });
  #toggle = button("", () => this.#toggleAll(), { class: "block-more" });
  #sid;
  /** @type {Api.TurnRow[]} */
  #turns = [];
  /** @type {Key | null} */
  #chosen = null;
  #showsAll = false;
  /** The index of the first of the few rows. */
  #start = 0;

  /** @param {string} sid */
  constructor(sid) {
    this.#sid = sid;
    const headings = COLUMNS.map((name) => el("span", { class: name }, t(`column.${name}`)));
    const head = el("div", { class: "turn-row head", "aria-hidden": "true" }, headings);
    this.element = el(
      "section",
      { class: "turns" },
      el("header", {}, el("h2", {}, t("workflow.turns")), this.#recordLinks),
      el("div", { class: "grid" }, head, this.#list.element, this.#toggle),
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
    // Once one of them has been chosen, the long list would only stand between the chart and that turn.
    if (chosen !== this.#chosen) this.#showsAll = false;
    this.#turns = turns;
    this.#chosen = chosen;
    this.#draw();
  }

  #toggleAll() {
    this.#showsAll = !this.#showsAll;
    this.#draw();
    if (this.#showsAll) this.#list.reveal(`${this.#chosen}`, "center");
    else this.element.scrollIntoView({ block: "nearest" });
  }

  /** The rows around the chosen one. They stay as they are while that is among them. */
  #fewTurns() {
    const index = this.#turns.findIndex((turn) => turn.seq === this.#chosen);
    if (index < this.#start || index >= this.#start + FEW_ROWS) this.#start = index - FEW_ROWS / 2;
    this.#start = Math.max(0, Math.min(this.#start, this.#turns.length - FEW_ROWS));
    return this.#turns.slice(this.#start, this.#start + FEW_ROWS);
  }

  #draw() {
    const turns = this.#turns;
    const records = recordsOf(turns);
    const links = records.worthNaming && [
      this.#recordLink(t("workflow.dearest"), records.dearest),
      this.#recordLink(t("workflow.slowest"), records.slowest),
    ];
    setChildren(this.#recordLinks, links);

    const rows = (this.#showsAll ? turns : this.#fewTurns()).map((turn) => {
      const isChosen = turn.seq === this.#chosen;
      const scale = [records.mostTokens, records.mostTime, records.worthNaming];
      return {
        key: `${turn.seq}`,
        shows: [turn.revision, turn.state, tokensOf(turn), isChosen, scale, lossesIn(turn).length],
        height: ROW_HEIGHT,
        build: () => turnRow(this.#sid, turn, isChosen, records),
      };
    });
    this.#list.setRows(rows);
    const count = turns.filter((turn) => !isBetweenTurns(turn)).length;
    this.#toggle.hidden = turns.length <= FEW_ROWS;
    this.#toggle.textContent = this.#showsAll ? t("block.less") : t("workflow.all_turns", { n: count });
  }

  /**
   * @param {string} label
   * @param {Api.TurnRow} turn
   */
  #recordLink(label, turn) {
    return el("a", { href: workflowHref(this.#sid, turn.seq) }, label, " ", turnName(turn));
  }
}

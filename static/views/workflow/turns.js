// The table of a session's turns.

import { t, term } from "i18n";
import { el } from "render/dom.js";
import { allTokens, compact, duration, exact, fullTime, shortTime, sum } from "render/format.js";
import { badge } from "render/widgets.js";
import { workflowHref } from "../../core/address.js";
import { WindowedList } from "../../core/windowed.js";

/** @param {string} state */
export function stateBadge(state) {
  const tone =
    state === "completed"
      ? ""
      : state === "running"
        ? "live"
        : state === "failed" || state === "blocked"
          ? "bad"
          : "warn";
  return badge(term("state", state), tone);
}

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

export class TurnTable {
  #scroller = el("div", { class: "turn-rows" });
  #list = new WindowedList(this.#scroller);
  #records = el("span", { class: "records" });
  #sid;
  /** @type {Key | null} */
  #revealed = null;

  /** @param {string} sid */
  constructor(sid) {
    this.#sid = sid;
    this.#scroller.append(this.#list.element);
    const columns = ["number", "prompt", "started", "model_calls", "tool_calls", "tokens", "duration", "state"];
    const head = el(
      "div",
      { class: "turn-row head", "aria-hidden": "true" },
      columns.map((name) => el("span", { class: name }, t(`column.${name}`))),
    );
    this.element = el(
      "section",
      { class: "turns" },
      el("header", {}, el("h2", {}, t("workflow.turns")), this.#records),
      el("div", { class: "grid" }, head, this.#scroller),
    );
    this.dispose = this.#list.dispose;
  }

  /**
   * @param {Api.TurnRow[]} turns
   * @param {Key | null} chosen
   */
  update(turns, chosen) {
    const own = turns.filter((turn) => !turn.inherited);
    /** @param {(turn: Api.TurnRow) => number | null} value */
    const top = (value) =>
      own.reduce((best, turn) => ((value(turn) ?? 0) > (value(best) ?? 0) ? turn : best), own[0] ?? turns[0]);
    const [dearest, slowest] = [top(tokensOf), top((turn) => turn.duration)];
    const [mostTokens, mostTime] = [tokensOf(dearest) || 1, slowest.duration || 1];
    const contest = own.length > 1;
    /** @param {string} key @param {Api.TurnRow} turn */
    const link = (key, turn) =>
      el("a", { href: workflowHref(this.#sid, turn.seq) }, t(key), " ", t("turn", { n: turn.turn ?? "?" }));
    this.#records.replaceChildren(
      ...(contest ? [link("workflow.dearest", dearest), link("workflow.slowest", slowest)] : []),
    );

    /** @param {Api.TurnRow} turn */
    const row = (turn) =>
      el(
        "a",
        { class: "turn-row", href: workflowHref(this.#sid, turn.seq), "aria-current": turn.seq === chosen && "page" },
        el("span", { class: "number" }, turn.turn ?? "?"),
        el("span", { class: "prompt" }, turn.inherited && badge(t("question.inherited")), promptOf(turn)),
        el("span", { class: "started", title: fullTime(turn.started) }, shortTime(turn.started, true)),
        el("span", { class: "model_calls", title: t("workflow.model_calls") }, exact(turn.model_calls)),
        el("span", { class: "tool_calls", title: t("workflow.tool_calls") }, exact(turn.tool_calls)),
        measure(
          compact(tokensOf(turn)),
          (tokensOf(turn) ?? 0) / mostTokens,
          contest && turn === dearest && t("workflow.dearest"),
        ),
        measure(
          duration(turn.duration),
          (turn.duration ?? 0) / mostTime,
          contest && turn === slowest && t("workflow.slowest"),
        ),
        el("span", { class: "state" }, stateBadge(turn.state)),
      );
    this.#list.setRows(
      turns.map((turn) => ({
        key: `${turn.seq}`,
        shows: [turn.revision, turn.state, turn.seq === chosen, mostTokens, mostTime, contest],
        height: 33,
        build: () => row(turn),
      })),
    );
    if (chosen !== this.#revealed) this.#list.reveal(`${chosen}`, null);
    this.#revealed = chosen;
  }
}

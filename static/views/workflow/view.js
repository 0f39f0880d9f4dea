// The Workflow tab: the session's totals and turns, and the chosen turn's model calls.

import { t } from "i18n";
import { el } from "render/dom.js";
import { sync } from "render/sync.js";
import { emptyState } from "render/widgets.js";
import { workflowHref } from "../../core/address.js";
import { api, Latest } from "../../core/api.js";
import { isAtEnd, scrollToEnd } from "../../core/scrolling.js";
import { openQuestions, replaceAddress, setQuestion, state } from "../../core/store.js";
import { Chain } from "./chain.js";
import { losses, lossParts } from "./losses.js";
import { isBetweenTurns, rowsOf } from "./order.js";
import { promptChart } from "./prompt-chart.js";
import { summary } from "./summary.js";
import { TurnTable } from "./turns.js";

/** @param {Api.TurnRow} turn */
const firstQuestionOf = (turn) => openQuestions().find((question) => question.turn === turn.seq);

/**
 * The seq of the turn that an address names. Its question's message id wins, since migration renumbers seqs.
 * @param {Place} place
 */
function wantedSeq({ key, params }) {
  const messageId = params.get("m");
  const question = messageId && openQuestions().find((each) => each.message_id === messageId);
  return question ? String(question.turn) : key;
}

/**
 * @param {Api.TurnRow[]} known
 * @param {Api.TurnRow[]} changed
 */
function mergeTurns(known, changed) {
  const bySeq = new Map(known.map((turn) => [turn.seq, turn]));
  for (const turn of changed) bySeq.set(turn.seq, turn);
  return [...bySeq.values()];
}

/**
 * What tells two readings of a workflow apart. Without a write to the log, the last turn can stop running, and
 * subagents can spend more.
 * @param {Api.Workflow} workflow
 */
const stateOf = ({ revision, turns, subagent_usage }) =>
  JSON.stringify([revision, turns.at(-1)?.state, subagent_usage]);

/** @implements {View} */
export class WorkflowView {
  element = el("div", { class: "workflow" }, el("p", { class: "loading" }, t("loading")));
  #sid;
  #table;
  #chain;
  #latest = new Latest();
  /** @type {Api.Workflow | null} */
  #workflow = null;
  /** @type {Api.TurnRow | null} The turn whose model calls are shown. */
  #turn = null;

  /** @param {string} sid */
  constructor(sid) {
    this.#sid = sid;
    this.#table = new TurnTable(sid);
    this.#chain = new Chain(sid, (step) => this.#turn && this.#correctAddress(this.#turn, { step }));
  }

  dispose() {
    this.#latest.cancel();
    this.#table.dispose();
    this.#chain.dispose();
  }

  /** @param {Place} place */
  async show(place) {
    const { key, params } = place;
    const isCurrent = this.#latest.start();
    const isChosenInThisTab = this.#workflow !== null && key !== null;
    const workflow = this.#workflow ?? (await this.#fetch());
    if (!isCurrent()) return;

    const seq = wantedSeq(place);
    const turn = seq === null ? workflow.turns.at(-1) : rowsOf(workflow).find((each) => String(each.seq) === seq);
    if (!turn) {
      this.#drawNoTurn(workflow);
      return;
    }
    // If the seqs have been renumbered, the step in the address is out of date too.
    this.#correctAddress(turn, seq === key ? Object.fromEntries(params) : {});
    await this.#draw(workflow, turn, isCurrent);
    if (!isCurrent()) return;

    const step = isBetweenTurns(turn) ? String(turn.seq) : params.get("step");
    if (step) this.#chain.reveal(step);
    else if (isChosenInThisTab || params.has("at")) this.#chain.bringIntoView();
  }

  async refresh() {
    const before = this.#workflow;
    if (!before) return;
    const isTurnMissing = !this.#turn && before.turns.length > 0;
    if (isTurnMissing) return; // "no such turn" stays

    const isCurrent = this.#latest.start();
    const showsLastTurn = !this.#turn || this.#turn.seq === before.turns.at(-1)?.seq;
    const following = showsLastTurn && isAtEnd();
    const workflow = await this.#fetch();
    if (!isCurrent()) return;
    const shown = this.#turn;
    if (shown && stateOf(before) === stateOf(workflow)) return;

    // The shown turn is found again by its number and time, since a replaced log may have other seqs.
    const same = rowsOf(workflow).find((each) => each.turn === shown?.turn && each.started === shown?.started);
    const turn = following || !same ? workflow.turns.at(-1) : same;
    if (!turn) {
      this.#drawNoTurn(workflow);
      return;
    }
    if (turn.seq !== shown?.seq) this.#correctAddress(turn, {});
    await this.#draw(workflow, turn, isCurrent);
    if (isCurrent() && following) scrollToEnd();
  }

  /**
   * @param {Api.TurnRow} turn
   * @param {import("../../core/api.js").Params} params
   */
  #correctAddress(turn, params) {
    replaceAddress(workflowHref(this.#sid, turn.seq, { ...params, m: firstQuestionOf(turn)?.message_id }));
  }

  /** Brings the workflow up to date. Only the turns that have changed are fetched. */
  async #fetch() {
    const known = this.#workflow;
    const workflow = await api("GET /api/chats/{sid}/workflow", { sid: this.#sid, since: known?.revision });
    if (workflow.partial && known) workflow.turns = mergeTurns(known.turns, workflow.turns);
    this.#workflow = workflow;
    return workflow;
  }

  /**
   * Says that the session has no such turn, or none at all.
   * @param {Api.Workflow} workflow
   */
  #drawNoTurn({ turns }) {
    const build = () => {
      if (turns.length === 0) return emptyState("flow", t("workflow.none"));
      const link = el("a", { href: workflowHref(this.#sid) }, t("workflow.last"));
      return emptyState("flow", t("workflow.missing"), link);
    };
    sync(this.element, [{ key: "none", build }]);
    this.#turn = null;
  }

  /**
   * Draws the session's part at once, and the chosen turn's when its details have been fetched.
   * @param {Api.Workflow} workflow
   * @param {Api.TurnRow} chosen
   * @param {() => boolean} isCurrent
   */
  async #draw(workflow, chosen, isCurrent) {
    const { revision, subagent_usage } = workflow;
    const turns = rowsOf(workflow);
    const hasLosses = losses().length > 0;
    const inNoTurn = losses().filter((notice) => notice.question === null);
    sync(this.element, [
      { key: "summary", shows: [revision, subagent_usage, hasLosses], build: () => summary(workflow, hasLosses) },
      ...lossParts(this.#sid, inNoTurn),
      { key: "prompts", shows: [revision, chosen.seq], build: () => promptChart(this.#sid, turns, chosen.seq) },
      { key: "turns", build: () => this.#table.element },
      { key: "chain", build: () => this.#chain.element },
    ]);
    this.#table.update(turns, chosen.seq);
    if (state.question?.turn !== chosen.seq) setQuestion(firstQuestionOf(chosen) ?? null);

    const detailed = await api("GET /api/chats/{sid}/workflow/{seq}", { sid: this.#sid, seq: chosen.seq });
    if (!isCurrent()) return;
    this.#turn = detailed;
    this.#chain.update(detailed);
  }
}

// The Workflow tab.

import { t } from "i18n";
import { el, sync } from "render/dom.js";
import { emptyState } from "render/widgets.js";
import { workflowHref } from "../../core/address.js";
import { api, Latest } from "../../core/api.js";
import { isAtEnd, scrollToEnd } from "../../core/scrolling.js";
import { replaceAddress, setQuestion, state } from "../../core/store.js";
import { Chain } from "./chain.js";
import { promptChart } from "./charts.js";
import { summary } from "./summary.js";
import { TurnTable } from "./turns.js";

/** @param {(question: Api.QuestionRow) => boolean} test */
const questionWith = (test) => state.session?.list?.questions.find(test);

/** @implements {View} */
export class WorkflowView {
  element = el("div", { class: "workflow" }, el("p", { class: "loading" }, t("loading")));
  #sid;
  #table;
  #chain;
  #latest = new Latest();
  /** @type {Api.Workflow | null} */
  #workflow = null;
  /** @type {Api.TurnRow | null} */
  #turn = null;

  /** @param {string} sid */
  constructor(sid) {
    this.#sid = sid;
    this.#table = new TurnTable(sid);
    this.#chain = new Chain(sid);
  }

  dispose() {
    this.#latest.cancel();
    this.#table.dispose();
    this.#chain.dispose();
  }

  /** @param {Place} place */
  async show({ key, params }) {
    const isCurrent = this.#latest.start();
    const chosenHere = !!this.#workflow && key !== null;
    const { turns } = this.#workflow ?? (await this.#fetch());
    if (!isCurrent()) return;
    // Migration renumbers seqs, so the id of the turn's question wins.
    const messageId = params.get("m");
    const wanted = (messageId && questionWith((question) => question.message_id === messageId)?.turn.toString()) || key;
    const turn = wanted === null ? turns.at(-1) : turns.find((each) => String(each.seq) === wanted);
    if (turn) this.#readdress(turn, Object.fromEntries(wanted === key ? params : []));
    if (!(await this.#draw(turn, isCurrent))) return;
    const step = params.get("step");
    if (step) this.#chain.reveal(step);
    else if (chosenHere || params.has("at")) this.#chain.bringIntoView();
  }

  async refresh() {
    const before = this.#workflow;
    if (!before || (!this.#turn && before.turns.length > 0)) return;
    const isCurrent = this.#latest.start();
    const following = (!this.#turn || this.#turn.seq === before.turns.at(-1)?.seq) && isAtEnd();
    const { turns, revision } = await this.#fetch();
    if (
      !isCurrent() ||
      (revision === before.revision && turns.at(-1)?.state === before.turns.at(-1)?.state && this.#turn)
    )
      return;
    const same = turns.find((turn) => turn.turn === this.#turn?.turn && turn.started === this.#turn?.started);
    const turn = following || !same ? turns.at(-1) : same;
    if (turn && turn.seq !== this.#turn?.seq) this.#readdress(turn, {});
    if ((await this.#draw(turn, isCurrent)) && following) scrollToEnd();
  }

  /**
   * @param {Api.TurnRow} turn
   * @param {Record<string, string>} params
   */
  #readdress(turn, params) {
    const m = questionWith((question) => question.turn === turn.seq)?.message_id;
    replaceAddress(workflowHref(this.#sid, turn.seq, { ...params, m }));
  }

  async #fetch() {
    const known = this.#workflow;
    const workflow = await api("GET /api/chats/{sid}/workflow", { sid: this.#sid, since: known?.revision });
    if (workflow.partial && known)
      workflow.turns = [...new Map([...known.turns, ...workflow.turns].map((turn) => [turn.seq, turn])).values()];
    this.#workflow = workflow;
    return workflow;
  }

  /**
   * @param {Api.TurnRow | undefined} chosen
   * @param {() => boolean} isCurrent
   */
  async #draw(chosen, isCurrent) {
    const workflow = /** @type {Api.Workflow} */ (this.#workflow);
    if (!chosen) {
      const last = workflow.turns.length > 0 && el("a", { href: workflowHref(this.#sid) }, t("workflow.last"));
      sync(this.element, [
        { key: "none", build: () => emptyState("flow", t(last ? "workflow.missing" : "workflow.none"), last) },
      ]);
      this.#turn = null;
      return false;
    }
    const { turns, partial: _, revision, ...totals } = workflow;
    /** @param {Api.TurnRow} turn @param {Api.StepRow} step */
    const hrefOf = (turn, step) => workflowHref(this.#sid, turn.seq, { step: step.seq });
    sync(this.element, [
      { key: "summary", shows: totals, build: () => summary(workflow) },
      { key: "prompts", shows: [revision, chosen.seq], build: () => promptChart(turns, chosen.seq, hrefOf) },
      { key: "turns", build: () => this.#table.element },
      { key: "chain", build: () => this.#chain.element },
    ]);
    this.#table.update(turns, chosen.seq);
    if (state.question?.turn !== chosen.seq)
      setQuestion(questionWith((question) => question.turn === chosen.seq) ?? null);
    const turn = await api("GET /api/chats/{sid}/workflow/{seq}", { sid: this.#sid, seq: chosen.seq });
    if (!isCurrent()) return false;
    this.#turn = turn;
    this.#chain.update(turn);
    return true;
  }
}

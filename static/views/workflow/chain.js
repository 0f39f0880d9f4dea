// One turn: its findings, its timeline, and a row for each model call.

import { t } from "i18n";
import { byId, el, setChildren } from "render/dom.js";
import { allTokens, spendingParts, sum } from "render/format.js";
import { icon } from "render/icons.js";
import { costFact } from "render/money.js";
import { failureText } from "render/outcome.js";
import { sync } from "render/sync.js";
import { button, callout, facts, tokensFact } from "render/widgets.js";
import { questionHref } from "../../core/address.js";
import { openQuestions } from "../../core/store.js";
import { WindowedList } from "../../core/windowed.js";
import { findingList } from "./findings.js";
import { modelName, promptOf, stateBadge, turnName } from "./labels.js";
import { lossesIn, lossParts, stepsAtLosses } from "./losses.js";
import { isBetweenTurns, modelCallsOf } from "./order.js";
import { StepBody } from "./step.js";
import { stepSummary } from "./step-row.js";
import { timeline } from "./timeline.js";

/** @import { Remarks } from "./step-row.js" */

const CLOSED_HEIGHT = 50;
const OPEN_HEIGHT = 700;
const MAX_KEPT_ROWS = 300;

/** @typedef {{ details: HTMLDetailsElement, summary: HTMLElement, body: StepBody, shows: string }} KeptRow */

/**
 * A revision for a step. The API gives it none, so its whole row serves.
 * @param {Api.StepRow} step
 */
const revisionOf = (step) => JSON.stringify(step);

/**
 * Why a turn's figures are not those of one question, if they are not.
 * @param {Api.TurnRow} turn
 */
function differenceNote(turn) {
  const questions = openQuestions().filter((question) => turn.questions.includes(question.seq));
  const tokens = sum(questions.map((question) => question.tokens)) ?? 0;
  const notes = [
    questions.length > 1 && t("workflow.shared", { list: questions.map(({ number }) => number).join(t("run.comma")) }),
    tokens > (allTokens(turn.total_usage) ?? 0) && t("workflow.compaction_apart"),
  ];
  return notes.some(Boolean) && facts(notes);
}

export class Chain {
  #head = el("div", { class: "stack" });
  #list = new WindowedList(byId("reader"));
  element = el("section", { class: "chain" }, this.#head, el("div", { class: "grid" }, this.#list.element));
  /** @type {Set<Key>} The steps that are unfolded. */
  #open = new Set();
  /** @type {Map<Key, KeptRow>} Each step's element. It is kept while out of view, with what was opened in it. */
  #rows = new Map();
  /** @type {Api.TurnRow | null} */
  #turn = null;
  #sid;
  #onOpenStep;

  /**
   * @param {string} sid
   * @param {(seq: Key | null) => void} onOpenStep Is told of the step that the user unfolded last, of those still open.
   */
  constructor(sid, onOpenStep) {
    this.#sid = sid;
    this.#onOpenStep = onOpenStep;
  }

  dispose() {
    this.#list.dispose();
  }

  get #steps() {
    return this.#turn ? modelCallsOf(this.#turn) : [];
  }

  /** @param {Api.TurnRow} turn */
  update(turn) {
    if (turn.seq !== this.#turn?.seq) this.#rows.clear();
    const hasTurn = !isBetweenTurns(turn);
    this.#turn = turn;
    sync(this.#head, [
      { key: "title", shows: [turn.seq, turn.state, turn.prompt, turn.questions], build: () => this.#title(turn) },
      ...lossParts(this.#sid, lossesIn(turn)),
      turn.error && { key: "error", shows: turn.error, build: () => callout("bad", failureText(turn.error)) },
      turn.findings.length > 0 && { key: "findings", shows: turn.findings, build: () => findingList(this.#sid, turn) },
      hasTurn && { key: "timeline", shows: [turn.seq, turn.revision], build: () => timeline(this.#sid, turn) },
      hasTurn && {
        key: "toolbar",
        shows: [turn.seq, turn.revision, turn.subagent_usage],
        build: () => this.#toolbar(turn),
      },
    ]);
    this.#draw();
  }

  bringIntoView() {
    this.#head.scrollIntoView({ block: "nearest" });
  }

  /**
   * Unfolds a step and scrolls to it.
   * @param {string} seq
   */
  async reveal(seq) {
    const step = this.#steps.find((each) => String(each.seq) === seq);
    if (!step) return;
    this.#open.add(step.seq);
    this.#draw();
    this.#list.reveal(seq, "start");
    const row = this.#rows.get(step.seq);
    if (!row) return;
    // Near the end of the page, the step can reach the top only once its body is there.
    await row.body.load(revisionOf(step));
    this.#list.reveal(seq, "start");
  }

  /** @param {Api.TurnRow} turn */
  #title(turn) {
    const questions = openQuestions().filter((question) => turn.questions.includes(question.seq));
    const links = questions.map((question) =>
      el(
        "a",
        { class: "button", href: questionHref(this.#sid, question) },
        icon("questions"),
        t("question.number", { n: question.number }),
      ),
    );
    return el(
      "header",
      { class: "row-title" },
      el("h2", {}, turnName(turn)),
      !isBetweenTurns(turn) && [promptOf(turn), stateBadge(turn.state)],
      links,
    );
  }

  /** @param {Api.TurnRow} turn */
  #toolbar(turn) {
    const buttons = [
      button(t("unfold_all"), () => this.#setAll(true)),
      button(t("fold_all"), () => this.#setAll(false)),
    ];
    return el(
      "div",
      { class: "toolbar" },
      facts([t("count.model_calls", { n: turn.model_calls }), tokensFact(spendingParts(turn)), costFact(turn)]),
      differenceNote(turn),
      el("span", { class: "toolbar-end" }, buttons),
    );
  }

  /**
   * Unfolds or folds every step. Only the rows on screen fetch anything.
   * @param {boolean} open
   */
  #setAll(open) {
    this.#open = new Set(open ? this.#steps.map((step) => step.seq) : []);
    this.#onOpenStep(null);
    this.#list.forgetHeights();
    this.#draw();
  }

  #draw() {
    const steps = this.#steps;
    const missed = this.#turn?.findings.find((finding) => finding.kind === "cache_misses");
    const misses = new Map(missed?.evidence.map((miss) => [miss.seq, miss]));
    const atLosses = this.#turn && stepsAtLosses(this.#turn, steps);
    const rows = steps.map((step, index) => {
      const open = this.#open.has(step.seq);
      const hasNewModel = index === 0 || modelName(step) !== modelName(steps[index - 1]);
      const remarks = { hasNewModel, miss: misses.get(step.seq), isAtLoss: !!atLosses?.has(step) };
      return {
        key: `${step.seq}`,
        shows: [step, open, remarks],
        height: open ? OPEN_HEIGHT : CLOSED_HEIGHT,
        build: () => this.#elementOf(step, remarks),
      };
    });
    this.#list.setRows(rows);
  }

  /**
   * A step's element, brought up to date.
   * @param {Api.StepRow} step
   * @param {Remarks} remarks
   */
  #elementOf(step, remarks) {
    const row = this.#rows.get(step.seq) ?? this.#newRow(step.seq);
    const revision = revisionOf(step);
    const shows = JSON.stringify([revision, remarks]);
    if (shows !== row.shows) {
      setChildren(row.summary, stepSummary(step, remarks));
      row.shows = shows;
    }
    row.details.open = this.#open.has(step.seq);
    if (row.details.open) row.body.load(revision);
    this.#keep(step.seq, row);
    return row.details;
  }

  /**
   * Keeps a row. When there are too many, all that are out of view are dropped.
   * @param {Key} seq
   * @param {KeptRow} row
   */
  #keep(seq, row) {
    this.#rows.set(seq, row);
    if (this.#rows.size <= MAX_KEPT_ROWS) return;
    for (const [otherSeq, other] of this.#rows) {
      if (other !== row && !other.details.isConnected) this.#rows.delete(otherSeq);
    }
  }

  /**
   * @param {Key} seq
   * @returns {KeptRow}
   */
  #newRow(seq) {
    const summary = el("summary");
    const body = new StepBody(this.#sid, seq);
    const ontoggle = () => {
      if (details.open === this.#open.has(seq)) return; // the toggle was our own, not the user's
      if (details.open) this.#open.add(seq);
      else this.#open.delete(seq);
      this.#onOpenStep([...this.#open].findLast((open) => this.#rows.has(open)) ?? null);
      this.#draw();
    };
    const details = el("details", { class: "step", ontoggle }, summary, body.element);
    return { details, summary, body, shows: "" };
  }
}

// One turn: its timeline, and a row for each model call.

import { t } from "i18n";
import { byId, el, setChildren, sync } from "render/dom.js";
import { compact, duration, inputTokens } from "render/format.js";
import { icon } from "render/icons.js";
import { failureText } from "render/outcome.js";
import { badge, button, callout, facts } from "render/widgets.js";
import { questionHref, workflowHref } from "../../core/address.js";
import { state } from "../../core/store.js";
import { WindowedList } from "../../core/windowed.js";
import { stepsOf, timeline } from "./charts.js";
import { StepBody } from "./step.js";
import { promptOf, stateBadge } from "./turns.js";

const [CLOSED_HEIGHT, OPEN_HEIGHT] = [50, 700];
const KEPT_ROWS = 300;

/** @param {Api.StepRow} step */
function toolNames({ tools }) {
  const groups = Map.groupBy(tools, (tool) => tool.name ?? "?");
  return [...groups].map(([name, uses]) => (uses.length > 1 ? `${name} ×${uses.length}` : name)).join(", ");
}

/** @param {Api.StepRow} step */
function stepSummary(step) {
  const { usage, started, first_token, attempts } = step;
  const failed = step.tools.filter((tool) => tool.failed).length;
  const sent = attempts.at(-1)?.retried_at ?? started;
  return el(
    "span",
    { class: "step-summary" },
    el(
      "span",
      { class: "row-title" },
      el("strong", {}, t("step", { n: step.step ?? "?" })),
      el("span", { class: "line mono" }, toolNames(step)),
      step.after_compaction && badge(t("chart.compacted")),
      attempts.length > 0 && badge(t("attempts", { n: attempts.length }), "warn"),
      failed > 0 && badge(t("count.failed", { n: failed }), "bad"),
      stateBadge(step.state),
    ),
    facts([
      [step.provider, step.model].filter(Boolean).join(" / "),
      duration(step.duration),
      t("step.first_token", {
        time: duration(first_token != null && sent != null ? Math.max(0, first_token - sent) : null),
      }),
      t("step.tokens", { input: compact(inputTokens(usage)), output: compact(usage?.output ?? null) }),
    ]),
  );
}

export class Chain {
  #head = el("div", { class: "stack" });
  #list = new WindowedList(byId("reader"));
  element = el("section", { class: "chain" }, this.#head, el("div", { class: "grid" }, this.#list.element));
  dispose = this.#list.dispose;
  /** @type {Set<Key>} */
  #open = new Set();
  /** @type {Map<Key, { details: HTMLDetailsElement, summary: HTMLElement, body: StepBody, version: string }>} */
  #rows = new Map();
  /** @type {Api.TurnRow | null} */
  #turn = null;
  #sid;

  /** @param {string} sid */
  constructor(sid) {
    this.#sid = sid;
  }

  /** @param {Api.TurnRow} turn */
  update(turn) {
    if (turn.seq !== this.#turn?.seq) this.#rows.clear();
    this.#turn = turn;
    /** @param {Api.StepRow} step */
    const hrefOf = (step) => workflowHref(this.#sid, turn.seq, { step: step.seq });
    sync(this.#head, [
      { key: "title", shows: [turn.seq, turn.state, turn.prompt, turn.questions], build: () => this.#title(turn) },
      turn.error && { key: "error", shows: turn.error, build: () => callout("bad", failureText(turn.error)) },
      { key: "timeline", shows: [turn.seq, turn.revision], build: () => timeline(turn, hrefOf) },
      { key: "toolbar", shows: turn.model_calls, build: () => this.#toolbar(turn) },
    ]);
    this.#draw();
  }

  bringIntoView() {
    this.#head.scrollIntoView({ block: "nearest" });
  }

  /** @param {string} key */
  reveal(key) {
    const step = this.#turn && stepsOf(this.#turn).find((each) => String(each.seq) === key);
    if (!step) return;
    this.#open.add(step.seq);
    this.#draw();
    this.#list.reveal(key, "start");
    this.#rows
      .get(step.seq)
      ?.body.load(JSON.stringify(step))
      .then(() => this.#list.reveal(key, "start"));
  }

  /** @param {Api.TurnRow} turn */
  #title(turn) {
    const questions = state.session?.list?.questions.filter((question) => turn.questions.includes(question.seq)) ?? [];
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
      el("h2", {}, t("turn", { n: turn.turn ?? "?" })),
      promptOf(turn),
      stateBadge(turn.state),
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
      facts([t("count.model_calls", { n: turn.model_calls })]),
      el("span", { class: "toolbar-end" }, buttons),
    );
  }

  /** @param {boolean} open Only the rows on screen fetch anything. */
  #setAll(open) {
    this.#open = new Set(open && this.#turn ? stepsOf(this.#turn).map((step) => step.seq) : []);
    this.#list.forgetHeights();
    this.#draw();
  }

  #draw() {
    const steps = this.#turn ? stepsOf(this.#turn) : [];
    this.#list.setRows(
      steps.map((step) => {
        const open = this.#open.has(step.seq);
        return {
          key: `${step.seq}`,
          shows: [step, open],
          height: open ? OPEN_HEIGHT : CLOSED_HEIGHT,
          build: () => this.#row(step),
        };
      }),
    );
  }

  /** @param {Api.StepRow} step A row keeps its element while it scrolls in and out, and so what was opened inside it. */
  #row(step) {
    const row = this.#rows.get(step.seq) ?? this.#newRow(step.seq);
    const version = JSON.stringify(step);
    if (version !== row.version) setChildren(row.summary, stepSummary(step));
    row.version = version;
    row.details.open = this.#open.has(step.seq);
    if (row.details.open) row.body.load(version);
    this.#rows.delete(step.seq);
    this.#rows.set(step.seq, row);
    for (const [seq, old] of this.#rows.size > KEPT_ROWS ? this.#rows : [])
      if (!old.details.isConnected && old !== row) this.#rows.delete(seq);
    return row.details;
  }

  /** @param {Key} seq */
  #newRow(seq) {
    const [summary, body] = [el("summary"), new StepBody(this.#sid, seq)];
    const ontoggle = () => {
      if (details.open === this.#open.has(seq)) return;
      if (!this.#open.delete(seq)) this.#open.add(seq);
      this.#draw();
    };
    const details = el("details", { class: "step", ontoggle }, summary, body.element);
    return { details, summary, body, version: "" };
  }
}

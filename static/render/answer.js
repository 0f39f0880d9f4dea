// One question with its answer, for the page and for the HTML export. It is handed its data and fetches nothing.

import { t } from "i18n";
import { rawBlocks } from "render/blocks.js";
import { CallsSection } from "render/calls.js";
import { el, fold, setChildren } from "render/dom.js";
import { compact } from "render/format.js";
import { icon } from "render/icons.js";
import { attachedImages, gallery } from "render/images.js";
import { compactionCard, entriesOf, itemPart } from "render/items.js";
import { setMarkdown } from "render/markdown.js";
import { menuButton } from "render/menu.js";
import { endingShows, outcome } from "render/outcome.js";
import { exchangeHead, headShows, questionBox, questionShows } from "render/question.js";
import { Replies } from "render/replies.js";
import { sync } from "render/sync.js";
import { checklist } from "render/todos.js";
import { button, callout, copyButton, facts } from "render/widgets.js";

/** @import { Part } from "render/sync.js" */

/** A question that is longer, or has more lines, may push its answer out of view. */
const SHORT_QUESTION = { characters: 700, lines: 10 };

export class AnswerView {
  element = el("article", { class: "exchange" });
  #context;
  #link;
  #menuItems;
  #replies = new Replies();
  #source = el("pre", { class: "source", hidden: true });
  #body = el(
    "section",
    { class: "answer", "aria-label": t("answer"), tabindex: -1 },
    this.#replies.element,
    this.#source,
  );
  #thoughts = el("div", { class: "thoughts" });
  #reasoningSummary = el("span", { class: "fold-title" });
  /** @type {Map<number, HTMLElement>} */
  #thoughtTexts = new Map();
  #sourceButton = button([icon("code"), t("answer.source")], () => this.showSource(!this.showsSource), {
    "aria-pressed": "false",
  });

  /**
   * @param {Api.Answer} answer
   * @param {RenderContext} context
   * @param {() => Promise<Api.Call[]>} loadCalls
   * @param {{ link?: Child, menuItems?: () => Child, redraw?: import("render/calls.js").Redraw }} [page] What only the page has.
   */
  constructor(answer, context, loadCalls, { link, menuItems, redraw } = {}) {
    this.answer = answer;
    this.#context = context;
    this.#link = link;
    this.#menuItems = menuItems;
    this.calls = new CallsSection(context, loadCalls, redraw);
    /** @type {HTMLDetailsElement} */
    this.reasoning = fold({ class: "aside reasoning" }, this.#reasoningSummary, () => this.#showThoughts());
  }

  /**
   * @param {Api.Answer} answer
   * @param {{ before?: Part[], did?: Part | null, after?: Part[], last?: Part[] }} [extras] What the caller shows above and below the question,
   *   below the answer and below the calls.
   */
  update(answer, { before = [], did, after = [], last = [] } = {}) {
    this.answer = answer;
    const context = this.#context;
    const asides = asideParts(answer, context);
    this.#replies.update(answer, context);
    if (this.showsSource) this.showSource(true);
    this.#showReasoningSummary();
    if (this.#thoughts.isConnected) this.#showThoughts();
    const { attempts, todos, answer_images, unknown_blocks } = answer;
    sync(this.element, [
      ...before,
      {
        key: "head",
        shows: headShows(answer),
        build: () => exchangeHead(answer),
      },
      ...asides.first,
      { key: "question", shows: questionShows(answer, context), build: () => questionBox(answer, context) },
      did,
      { key: "actions", shows: !answer.answer, build: () => this.#actions() },
      answer.withdrawn && { key: "withdrawn", build: () => callout("warn", t("answer.withdrawn")) },
      ...answer.compactions.map((each, index) => ({
        key: `compaction ${index}`,
        shows: each,
        build: () => compactionCard(each, context),
      })),
      ...asides.early,
      answer.reasoning.length > 0 && { key: "reasoning", build: () => this.reasoning },
      answer.parts.length > 0 && { key: "answer", build: () => this.#body },
      answer_images.length + unknown_blocks.length > 0 && {
        key: "blocks",
        shows: [answer_images, unknown_blocks],
        build: () =>
          el("div", { class: "stack" }, gallery(attachedImages(answer_images, context)), rawBlocks(unknown_blocks)),
      },
      {
        key: "outcome",
        shows: [endingShows(answer), attempts],
        build: () => outcome(answer, context),
      },
      ...asides.late,
      todos.length > 0 && { key: "todos", shows: todos, build: () => todoSection(todos) },
      ...after,
      answer.call_count > 0 && { key: "calls", build: () => this.calls.element },
      ...last,
    ]);
    return this.calls.update(answer);
  }

  /** What the turn has come to: a request to the reader, a failure or the closing reply. Null while it is at work. */
  get conclusion() {
    const { running, waiting_for, parts } = this.answer;
    const ending =
      (waiting_for || !running) && this.element.querySelector(":scope > .outcome > :is(.waiting, .callout)");
    const hasReplied = parts.length > 0 && (!running || parts[parts.length - 1].closing);
    return ending || (hasReplied ? this.#body : null);
  }

  get showsSource() {
    return !this.#source.hidden;
  }

  /** @param {boolean} shown */
  showSource(shown) {
    if (shown && this.#source.textContent !== this.answer.answer) this.#source.textContent = this.answer.answer;
    this.#source.hidden = !shown;
    this.#replies.element.hidden = shown;
    this.#sourceButton.setAttribute("aria-pressed", String(shown));
  }

  #actions() {
    const { question, answer } = this.answer;
    const jump = () => {
      this.#body.scrollIntoView({ block: "start" });
      this.#body.focus({ preventScroll: true });
    };
    const isLong = question.length > SHORT_QUESTION.characters || question.split("\n").length > SHORT_QUESTION.lines;
    const others = () => [
      question && copyButton(() => question, t("copy.question")),
      question && answer && copyButton(() => `${question}\n\n---\n\n${this.answer.answer}`, t("copy.both")),
      answer && this.#sourceButton,
      this.#menuItems?.(),
    ];
    return el(
      "div",
      { class: "actions" },
      answer && isLong && button(t("answer.jump"), jump),
      answer && copyButton(() => this.answer.answer, t("copy.answer")),
      this.#link,
      (question || answer || this.#menuItems) && menuButton(t("answer.menu"), others),
    );
  }

  #showReasoningSummary() {
    const { reasoning } = this.answer;
    const length = reasoning.reduce((total, thought) => total + thought.text.length, 0);
    const size = facts([t("count.steps", { n: reasoning.length }), t("count.characters", { count: compact(length) })]);
    setChildren(this.#reasoningSummary, t("reasoning"), size);
  }

  #showThoughts() {
    const parts = this.answer.reasoning.map(({ step, text }, index) => {
      const prose = this.#thoughtTexts.get(index) ?? el("div", { class: "prose" });
      this.#thoughtTexts.set(index, prose);
      if (prose.dataset.length !== `${text.length}`) setMarkdown(prose, text, this.#context);
      prose.dataset.length = `${text.length}`;
      return {
        key: `${index}`,
        build: () => el("div", { class: "thought" }, el("h3", {}, t("step", { n: step ?? "?" })), prose),
      };
    });
    sync(this.#thoughts, parts);
    return this.#thoughts;
  }
}

/**
 * An answer's asides, by where they stand: above the question, above the answer's text, or below it.
 * @param {Api.Answer} answer
 * @param {RenderContext} context
 */
function asideParts(answer, context) {
  const lastWritten = answer.parts.at(-1)?.time ?? Infinity;
  /** @type {Record<"first" | "early" | "late", Part[]>} */
  const groups = { first: [], early: [], late: [] };
  for (const { item, index, leadsUp } of entriesOf(answer, answer.asides)) {
    const part = itemPart(`aside ${index}`, answer.asides[index], context);
    if (leadsUp) groups.first.push(part);
    else if (item.kind === "undelivered" || (item.time ?? 0) > lastWritten) groups.late.push(part);
    else groups.early.push(part);
  }
  return groups;
}

/** @param {Api.Todo[]} todos */
function todoSection(todos) {
  const done = todos.filter((todo) => todo.status === "completed").length;
  const title = [el("strong", {}, t("todos")), facts([t("todos.done", { n: done, m: todos.length })])];
  return fold({ class: "section todos", open: true }, title, () => checklist(todos));
}

// The "Tool calls" section of an answer: its filter, and its cards once it is opened.

import { t } from "i18n";
import { cardParts } from "render/cards/card.js";
import { el, setChildren, unfold } from "render/dom.js";
import { sync } from "render/sync.js";
import { allText, caseFolded, filterWords } from "render/values.js";
import { button, callout, checkbox, facts, searchBox } from "render/widgets.js";

const FIRST_CARDS = 60;
const FURTHER_CARDS = 160;
const BODIES_PER_FRAME = 10;

const nextFrame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

/** @type {WeakMap<Api.Call, string>} */
const textsWithOutput = new WeakMap();
/** @type {WeakMap<Api.Call, string>} */
const textsWithoutOutput = new WeakMap();

/**
 * A call's case-folded text, with that of its nested calls. It is cached, since the filter asks at every key.
 * @param {Api.Call} call
 * @param {{ withOutput: boolean }} options
 * @returns {string}
 */
export function callText(call, { withOutput }) {
  const cache = withOutput ? textsWithOutput : textsWithoutOutput;
  let text = cache.get(call);
  if (text === undefined) {
    const own = [call.name, call.summary, call.path, allText(call.arguments), withOutput ? call.output : ""];
    const nested = call.calls.map((each) => callText(each, { withOutput }));
    text = [caseFolded(own.join("\n")), ...nested].join("\n");
    cache.set(call, text);
  }
  return text;
}

/**
 * The card of a nested call.
 * @param {HTMLDetailsElement} card The outer call's, with its body built.
 * @param {Api.Call} nested
 */
export function nestedCard(card, nested) {
  return /** @type {HTMLDetailsElement} */ (card.querySelector(`.card[data-call="${nested.number}"]`));
}

/** @param {Api.Call} call @returns {boolean} */
const hasFailed = (call) => call.failed || call.calls.some(hasFailed);

export class CallsSection {
  /** @type {Api.Call[]} */
  calls = [];
  #summary = el("summary");
  #cards = el("div", { class: "cards" });
  #count = el("span", { class: "muted", role: "status" });
  #problem = el("div");
  #filter = { text: "", output: false, failed: false };
  #wantedRevision = "";
  #loaded = { revision: "", done: Promise.resolve() };
  /** Counts the calls of `setAll`, so that a later one stops an earlier one. */
  #unfolding = 0;
  #context;
  #load;
  #box = searchBox(t("calls.filter"), (text) => this.#applyFilter({ text }));
  #failedOnly = checkbox(t("calls.failed_only"), false, (failed) => this.#applyFilter({ failed }));

  /**
   * @param {RenderContext} context
   * @param {() => Promise<Api.Call[]>} load
   */
  constructor(context, load) {
    this.#context = context;
    this.#load = load;
    const toolbar = el(
      "div",
      { class: "toolbar" },
      this.#box.element,
      checkbox(t("calls.include_output"), false, (output) => this.#applyFilter({ output })),
      this.#failedOnly,
      el(
        "span",
        { class: "toolbar-end" },
        this.#count,
        button(t("unfold_all"), () => this.setAll(true)),
        button(t("fold_all"), () => this.setAll(false)),
      ),
    );
    const ontoggle = () => this.element.open && this.#refresh();
    /** @type {HTMLDetailsElement} */
    this.element = el(
      "details",
      { class: "section calls", ontoggle },
      this.#summary,
      toolbar,
      this.#problem,
      this.#cards,
    );
  }

  /** @param {Api.Answer} answer */
  update({ call_count, failure_count, calls_revision }) {
    const failures = failure_count > 0 && el("span", { class: "bad" }, t("count.failed", { n: failure_count }));
    setChildren(this.#summary, el("strong", {}, t("calls")), facts([t("count.calls", { n: call_count }), failures]));
    this.#wantedRevision = calls_revision;
    return this.element.open ? this.#refresh() : Promise.resolve();
  }

  /**
   * Opens the section with no filter, and gives the cards of the calls that pass the test.
   * @param {(call: Api.Call) => boolean} test
   */
  async cardsOf(test) {
    this.element.open = true;
    await this.#refresh();
    this.#box.input.value = "";
    for (const input of this.#failedOnly.querySelectorAll("input")) input.checked = false;
    this.#applyFilter({ text: "", failed: false });
    const cards = this.#allCards();
    return this.calls.flatMap((call, index) => (test(call) ? [{ call, card: cards[index] }] : []));
  }

  /**
   * Lists the cards at once, as printing needs.
   * @param {Api.Call[]} calls
   */
  listNow(calls) {
    this.calls = calls;
    sync(this.#cards, cardParts(calls, this.#context));
  }

  /** @param {boolean} open Bodies are built a slice at a time, so that a thousand do not freeze the page. */
  async setAll(open) {
    const run = ++this.#unfolding;
    const visible = this.#allCards().filter((each) => !each.hidden);
    for (const [index, card] of visible.entries()) {
      if (open) unfold(card);
      else card.open = false;
      if (open && index % BODIES_PER_FRAME === BODIES_PER_FRAME - 1) await nextFrame();
      if (run !== this.#unfolding) return;
    }
  }

  #allCards() {
    return /** @type {HTMLDetailsElement[]} */ ([...this.#cards.children]);
  }

  #refresh() {
    if (this.#loaded.revision !== this.#wantedRevision) {
      const done = this.#loaded.done.then(() => this.#fetchAndShow()); // after the load that is under way
      this.#loaded = { revision: this.#wantedRevision, done };
    }
    return this.#loaded.done;
  }

  async #fetchAndShow() {
    if (!this.calls.length) setChildren(this.#problem, el("p", { class: "loading" }, t("loading")));
    try {
      this.calls = await this.#load();
      setChildren(this.#problem);
    } catch (error) {
      this.#loaded.revision = "";
      const again = button(t("retry"), () => this.#refresh());
      setChildren(this.#problem, callout("bad", el("p", {}, error instanceof Error && error.message), again));
      return;
    }
    // A long list is drawn over several frames, so that its first cards appear at once.
    const parts = cardParts(this.calls, this.#context);
    for (let count = this.#cards.children.length + FIRST_CARDS; count < parts.length; count += FURTHER_CARDS) {
      sync(this.#cards, parts.slice(0, count));
      this.#applyFilter({});
      await nextFrame();
    }
    sync(this.#cards, parts);
    this.#applyFilter({});
  }

  /** @param {{ text?: string, output?: boolean, failed?: boolean }} change */
  #applyFilter(change) {
    Object.assign(this.#filter, change);
    const { text, output, failed } = this.#filter;
    const words = filterWords(text);
    const passes = this.calls.map((call) => {
      if (failed && !hasFailed(call)) return false;
      return words.every((word) => callText(call, { withOutput: output }).includes(word));
    });
    for (const [index, card] of this.#allCards().entries()) {
      const hidden = !passes[index];
      if (card.hidden !== hidden) card.hidden = hidden;
    }
    this.#count.textContent = t("n_of_m", { n: passes.filter(Boolean).length, m: this.calls.length });
  }
}

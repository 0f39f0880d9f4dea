// The "Tool calls" section of an answer: its filter, and its cards once it is opened.

import { t } from "i18n";
import { withoutAnsi } from "render/ansi.js";
import { wentWrong } from "render/cards/agents.js";
import { cardParts } from "render/cards/card.js";
import { el, nextFrame, setChildren, unfold } from "render/dom.js";
import { sync } from "render/sync.js";
import { allText, caseFolded, filterWords } from "render/values.js";
import { button, callout, checkbox, facts, searchBox } from "render/widgets.js";

const FIRST_CARDS = 60;
const FURTHER_CARDS = 160;
const BODIES_PER_FRAME = 10;

/** @type {WeakMap<Api.Call, string>} */
const textsWithOutput = new WeakMap();
/** @type {WeakMap<Api.Call, string>} */
const textsWithoutOutput = new WeakMap();

/**
 * The long numbers in a call's arguments. Parsing rounds them, so they are taken from the logged text.
 * @param {Api.Call} call
 */
const longNumbersIn = (call) => call.arguments_text.match(/\d{16,}/g) ?? [];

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
    const output = withOutput ? withoutAnsi(call.output ?? "") : "";
    const own = [call.name, call.summary, call.path, allText(call.arguments), ...longNumbersIn(call), output];
    const nested = call.calls.map((each) => callText(each, { withOutput }));
    text = [caseFolded(own.join("\n")), ...nested].join("\n");
    cache.set(call, text);
  }
  return text;
}

/**
 * The card of a nested call.
 * @param {HTMLDetailsElement} card The outer call's card, with its body built.
 * @param {Api.Call} nested
 */
export function nestedCard(card, nested) {
  return /** @type {HTMLDetailsElement} */ (card.querySelector(`.card[data-call="${nested.number}"]`));
}

/**
 * The sessions that a call started.
 * @param {Api.Call} call
 * @returns {string[]}
 */
function childrenOf(call) {
  const own = [call.child, ...call.agents.map((agent) => agent.child)].filter((sid) => sid !== null);
  return [...own, ...call.calls.flatMap(childrenOf)];
}

/**
 * A call's card as a part. It is built again when a background job fails, or a child becomes something to link to.
 * @param {Api.Call} call
 * @param {RenderContext} context
 * @returns {import("render/sync.js").Part}
 */
export function cardPart(call, context) {
  const [part] = cardParts([call], context);
  const links = childrenOf(call).map((sid) => context.sessionHref(sid));
  return { ...part, shows: [part.shows, call.failed, links] };
}

/** @typedef {{ text: string, output: boolean, failed: boolean }} CallFilter */

/**
 * Makes a change to the cards. The page keeps the reader's place meanwhile.
 * @typedef {(change: () => void, cause: "opened" | "grown") => void} Redraw
 */

export class CallsSection {
  /** @type {Api.Call[]} */
  calls = [];
  #summary = el("summary");
  #cards = el("div", { class: "cards" });
  #count = el("span", { class: "muted", role: "status" });
  #problem = el("div");
  /** @type {CallFilter} */
  filter = { text: "", output: false, failed: false };
  #wantedRevision = "";
  #loaded = { revision: "", done: Promise.resolve() };
  /** Counts the calls of `setAll`, so that a later one stops an earlier one. */
  #unfolding = 0;
  #context;
  #load;
  #redraw;
  #box = searchBox(t("calls.filter"), (text) => this.#applyFilter({ text }));
  #withOutput = checkbox(t("calls.include_output"), false, (output) => this.#applyFilter({ output }));
  #failedOnly = checkbox(t("calls.failed_only"), false, (failed) => this.#applyFilter({ failed }));

  /**
   * @param {RenderContext} context
   * @param {() => Promise<Api.Call[]>} load
   * @param {Redraw} [redraw]
   */
  constructor(context, load, redraw = (change) => change()) {
    this.#redraw = redraw;
    this.#context = context;
    this.#load = load;
    const toolbar = el(
      "div",
      { class: "toolbar" },
      this.#box.element,
      this.#withOutput,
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
    this.setFilter({ ...this.filter, text: "", failed: false });
    const cards = this.#allCards();
    return this.calls.flatMap((call, index) => (test(call) ? [{ call, card: cards[index] }] : []));
  }

  /** @param {CallFilter} filter */
  setFilter(filter) {
    this.#box.input.value = filter.text;
    for (const input of this.#withOutput.querySelectorAll("input")) input.checked = filter.output;
    for (const input of this.#failedOnly.querySelectorAll("input")) input.checked = filter.failed;
    this.#applyFilter(filter);
  }

  /**
   * Lists the cards at once, as printing needs.
   * @param {Api.Call[]} calls
   */
  listNow(calls) {
    this.calls = calls;
    sync(this.#cards, this.#parts());
  }

  /**
   * Opens or closes all cards. Bodies are built a slice at a time, so that a thousand do not freeze the page.
   * @param {boolean} open
   */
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

  #parts() {
    return this.calls.map((call) => cardPart(call, this.#context));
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
    const cause = this.calls.length === 0 ? "opened" : "grown";
    if (cause === "opened") setChildren(this.#problem, el("p", { class: "loading" }, t("loading")));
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
    const parts = this.#parts();
    /** @param {number} count */
    const showFirst = (count) => {
      sync(this.#cards, parts.slice(0, count));
      this.#applyFilter({});
    };
    for (let count = this.#cards.children.length + FIRST_CARDS; count < parts.length; count += FURTHER_CARDS) {
      this.#redraw(() => showFirst(count), cause);
      await nextFrame();
    }
    this.#redraw(() => showFirst(parts.length), cause);
  }

  /** @param {Partial<CallFilter>} change */
  #applyFilter(change) {
    Object.assign(this.filter, change);
    const { text, output, failed } = this.filter;
    const words = filterWords(text);
    const passes = this.calls.map((call) => {
      if (failed && !wentWrong(call)) return false;
      return words.every((word) => callText(call, { withOutput: output }).includes(word));
    });
    for (const [index, card] of this.#allCards().entries()) {
      const hidden = !passes[index];
      if (card.hidden !== hidden) card.hidden = hidden;
    }
    this.#count.textContent = t("n_of_m", { n: passes.filter(Boolean).length, m: this.calls.length });
  }
}

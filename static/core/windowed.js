// A list that keeps only the rows near the viewport in the DOM. Rows may differ in height, and change it.

import { el, keyOf, sync } from "render/dom.js";

/** @typedef {import("render/dom.js").Part & { height: number }} Row `height` is a guess, until it is measured. */

const OVERSCAN = 500;
/** A list this short is drawn whole, so that the browser's own find sees all of it. */
const WHOLE_PIXELS = 6000;

export class WindowedList {
  #above = el("div", { class: "spacer" });
  #shown = el("div");
  #below = el("div", { class: "spacer" });
  element = el("div", { class: "windowed" }, this.#above, this.#shown, this.#below);
  /** @type {Row[]} */
  #rows = [];
  /** @type {Map<string | undefined, number>} */
  #heights = new Map();
  #scroller;
  #frame = 0;

  /** @param {HTMLElement} scroller The ancestor that scrolls. */
  constructor(scroller) {
    this.#scroller = scroller;
    const leave = new AbortController();
    const observer = new ResizeObserver(() => schedule());
    const schedule = () => {
      cancelAnimationFrame(this.#frame);
      this.#frame = requestAnimationFrame(() => this.#draw());
    };
    scroller.addEventListener("scroll", schedule, { passive: true, signal: leave.signal });
    observer.observe(scroller);
    observer.observe(this.#shown);
    this.dispose = () => {
      leave.abort();
      observer.disconnect();
    };
  }

  /** @param {Row[]} rows */
  setRows(rows) {
    this.#rows = rows;
    this.#draw();
  }

  /** For when most rows have changed their height at once. */
  forgetHeights() {
    this.#heights.clear();
  }

  /**
   * @param {string} key
   * @param {ScrollLogicalPosition | null} [block] Null scrolls the list alone, never the page around it.
   */
  reveal(key, block = "nearest") {
    const index = this.#rows.findIndex((row) => row.key === key);
    const find = () => [...this.#shown.children].find((child) => keyOf(child) === key);
    const [top, view] = [this.#offsets()[index] - this.#scrolledPast(), this.#scroller.clientHeight];
    if (index >= 0 && (block ? !find() : top < 0 || top + this.#rows[index].height > view)) {
      this.#scroller.scrollTop += top - view / 2;
      this.#draw();
    }
    if (block) find()?.scrollIntoView({ block });
    return find();
  }

  #scrolledPast() {
    return this.#scroller.getBoundingClientRect().top - this.element.getBoundingClientRect().top;
  }

  #offsets() {
    const offsets = [0];
    for (const row of this.#rows)
      offsets.push(offsets[offsets.length - 1] + (this.#heights.get(row.key) ?? row.height));
    return offsets;
  }

  #draw() {
    const offsets = this.#offsets();
    const total = offsets[this.#rows.length];
    const view = this.#scroller.clientHeight;
    const top = Math.min(Math.max(0, this.#scrolledPast()), Math.max(0, total - view));
    const margin = total <= WHOLE_PIXELS ? total : OVERSCAN;
    const first = Math.max(
      0,
      offsets.findLastIndex((offset) => offset <= top - margin),
    );
    const past = offsets.findIndex((offset) => offset > top + view + margin);
    const end = past < 0 ? this.#rows.length : past;
    this.#above.style.height = `${offsets[first]}px`;
    this.#below.style.height = `${total - offsets[end]}px`;
    sync(this.#shown, this.#rows.slice(first, end));
    for (const child of this.#shown.children) {
      const { height } = child.getBoundingClientRect();
      if (height) this.#heights.set(keyOf(child), height);
    }
  }
}

// A list that keeps only the rows near the viewport in the DOM. Rows may differ in height, and change it.

import { byId, el } from "render/dom.js";
import { keyOf, sync } from "render/sync.js";

/** @typedef {import("render/sync.js").Part & { height: number }} Row `height` is a guess, used until it is measured. */

const OVERSCAN_PIXELS = 500;
/** A list this short is drawn whole, so that the browser's own find sees all of it. */
const WHOLE_LIST_PIXELS = 6000;

export class WindowedList {
  #spaceAbove = el("div", { class: "spacer" });
  #drawnRows = el("div");
  #spaceBelow = el("div", { class: "spacer" });
  element = el("div", { class: "windowed" }, this.#spaceAbove, this.#drawnRows, this.#spaceBelow);
  /** @type {Row[]} */
  #rows = [];
  /** @type {Map<string | undefined, number>} The rows' measured heights, by key. */
  #measuredHeights = new Map();
  #scroller;
  #frame = 0;
  #drawSoon = () => {
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => this.#draw());
  };
  #isPrinting = false;
  #listening = new AbortController();
  #resizes = new ResizeObserver(this.#drawSoon);

  /** @param {HTMLElement} scroller The ancestor that scrolls. */
  constructor(scroller) {
    this.#scroller = scroller;
    const { signal } = this.#listening;
    scroller.addEventListener("scroll", this.#drawSoon, { passive: true, signal });
    // Only the right pane is printed.
    if (scroller === byId("reader")) {
      addEventListener("beforeprint", () => this.#setPrinting(true), { signal });
      addEventListener("afterprint", () => this.#setPrinting(false), { signal });
    }
    this.#resizes.observe(scroller);
    this.#resizes.observe(this.#drawnRows);
  }

  dispose() {
    this.#listening.abort();
    this.#resizes.disconnect();
  }

  /** @param {Row[]} rows */
  setRows(rows) {
    this.#rows = rows;
    this.#draw();
  }

  /** Goes back to the guessed heights, for when most rows have changed theirs at once. */
  forgetHeights() {
    this.#measuredHeights.clear();
  }

  /**
   * Scrolls a row into view, and gives its element.
   * @param {string} key
   * @param {ScrollLogicalPosition} [block]
   */
  reveal(key, block = "nearest") {
    const place = this.#placeOf(key);
    if (place && !this.#elementOf(key)) this.#scrollToMiddle(place.top);
    const element = this.#elementOf(key);
    element?.scrollIntoView({ block });
    return element;
  }

  /**
   * Scrolls a row into the list's own view, without scrolling the page around the list.
   * @param {string} key
   */
  revealWithinList(key) {
    const place = this.#placeOf(key);
    if (!place) return;
    const isInView = place.top >= 0 && place.bottom <= this.#scroller.clientHeight;
    if (!isInView) this.#scrollToMiddle(place.top);
  }

  /** @param {boolean} isPrinting Paper gets all rows. */
  #setPrinting(isPrinting) {
    this.#isPrinting = isPrinting;
    this.#draw();
  }

  /** @param {string} key */
  #elementOf(key) {
    const elements = /** @type {HTMLElement[]} */ ([...this.#drawnRows.children]);
    return elements.find((element) => keyOf(element) === key);
  }

  /**
   * Where a row is, or would be if it were drawn, from the top of the scroller's view.
   * @param {string} key
   */
  #placeOf(key) {
    const index = this.#rows.findIndex((row) => row.key === key);
    if (index < 0) return null;
    const top = this.#offsets()[index] - this.#scrolledPast();
    return { top, bottom: top + this.#rows[index].height };
  }

  /** @param {number} top A place, from the top of the scroller's view. */
  #scrollToMiddle(top) {
    this.#scroller.scrollTop += top - this.#scroller.clientHeight / 2;
    this.#draw();
  }

  /** How much of the list is above the scroller's view. It is negative if the list starts further down. */
  #scrolledPast() {
    return this.#scroller.getBoundingClientRect().top - this.element.getBoundingClientRect().top;
  }

  /** Where each row starts, and where the last one ends. */
  #offsets() {
    const offsets = [0];
    let total = 0;
    for (const row of this.#rows) {
      total += this.#measuredHeights.get(row.key) ?? row.height;
      offsets.push(total);
    }
    return offsets;
  }

  #draw() {
    const offsets = this.#offsets();
    const total = offsets[this.#rows.length];
    const viewHeight = this.#scroller.clientHeight;
    const furthestTop = Math.max(0, total - viewHeight);
    const viewTop = Math.min(Math.max(0, this.#scrolledPast()), furthestTop);
    const margin = this.#isPrinting || total <= WHOLE_LIST_PIXELS ? total : OVERSCAN_PIXELS;

    const lastAbove = offsets.findLastIndex((offset) => offset <= viewTop - margin);
    const firstBelow = offsets.findIndex((offset) => offset > viewTop + viewHeight + margin);
    const start = Math.max(0, lastAbove);
    const end = firstBelow < 0 ? this.#rows.length : firstBelow;

    this.#spaceAbove.style.height = `${offsets[start]}px`;
    this.#spaceBelow.style.height = `${total - offsets[end]}px`;
    sync(this.#drawnRows, this.#rows.slice(start, end));
    this.#measure();
  }

  #measure() {
    for (const element of this.#drawnRows.children) {
      const { height } = element.getBoundingClientRect();
      if (height > 0) this.#measuredHeights.set(keyOf(element), height); // in a hidden list, all are 0
    }
  }
}

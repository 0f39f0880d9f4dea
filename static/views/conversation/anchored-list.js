// A long list that builds only the rows near the viewport, and keeps the reader's row still while others change.
// Unlike in a WindowedList, most heights here are rough guesses, so a place is a row and never a number of pixels.

import { el } from "render/dom.js";
import { elementFor, keyOf, sync } from "render/sync.js";

/** @typedef {import("render/in-order.js").Row & { pending?: boolean }} Row A `pending` one stands in for others. */
/** @typedef {{ key: string, top: number }} Anchor A row, and how far below the top of the view it starts. */

const OVERSCAN_PIXELS = 300;
/** A list this short is drawn whole, so that the browser's own find sees all of it. */
const WHOLE_LIST_PIXELS = 4000;
/** The most passes of one draw. Measuring the rows may show that more are needed to fill the view. */
const MAX_PASSES = 4;
/** A selection keeps up to this many rows drawn beyond the view. */
const MAX_SELECTED_ROWS = 400;

/** @template {Row} R */
export class AnchoredList {
  #spaceAbove = el("div", { class: "spacer" });
  #drawn = el("div");
  #spaceBelow = el("div", { class: "spacer" });
  element = el("div", {}, this.#spaceAbove, this.#drawn, this.#spaceBelow);
  /** @type {Map<string, Element>} Rows that the reader has used. They keep their state while out of the DOM. */
  kept = new Map();
  /** @type {R[]} */
  #rows = [];
  /** @type {Map<string | undefined, number>} The rows' indexes, by key. */
  #indexes = new Map();
  /** @type {Map<string | undefined, number>} The rows' measured heights, by key. */
  #heights = new Map();
  /** @type {Anchor | "end" | null} Where the list was sent, or waits for rows. It stays until the reader scrolls or clicks. */
  #held = null;
  /** Where the last draw left the scroller. Any other position is the reader's doing. */
  #scrollTop = 0;
  #frame = 0;
  #listening = new AbortController();
  #resizes = new ResizeObserver(() => this.#drawSoon());
  #scroller;
  #onDraw;

  /**
   * @param {HTMLElement} scroller The ancestor that scrolls.
   * @param {(drawn: R[], hasScrolled: boolean) => void} onDraw Told whether the reader has scrolled since the last draw.
   */
  constructor(scroller, onDraw) {
    this.#scroller = scroller;
    this.#onDraw = onDraw;
    scroller.addEventListener("scroll", () => this.#drawSoon(), { passive: true, signal: this.#listening.signal });
    this.#drawn.addEventListener("pointerdown", () => this.release());
    this.#drawn.addEventListener("click", (event) => this.#keepClicked(event), { capture: true });
    this.#resizes.observe(scroller);
    this.#resizes.observe(this.#drawn);
  }

  dispose() {
    this.#listening.abort();
    this.#resizes.disconnect();
    cancelAnimationFrame(this.#frame);
  }

  /**
   * @param {R[]} rows
   * @param {Anchor | "end"} [place] Where to go. Without it, what is in view stays where it is.
   */
  setRows(rows, place) {
    const anchors = this.#visibleAnchors();
    this.#rows = rows;
    this.#indexes = new Map(rows.map((row, index) => [row.key, index]));
    if (place) this.goTo(place);
    else this.#draw(anchors);
  }

  /** @param {Anchor | "end"} place */
  goTo(place) {
    this.#held = place;
    this.#scrollTop = this.#scroller.scrollTop;
    this.#draw();
  }

  /**
   * Scrolls to something inside a row.
   * @param {string} key
   * @param {() => void} scroll Called once the row is in the DOM.
   */
  goInto(key, scroll) {
    this.goTo({ key, top: 0 });
    scroll();
    const element = this.drawnElement(key);
    if (element) this.goTo({ key, top: this.#topOf(element) });
  }

  release() {
    this.#held = null;
  }

  /** The reader's place. */
  anchor() {
    return this.#visibleAnchors().at(0);
  }

  /**
   * The row that lies `depth` pixels below the top of the view, or the last one above that.
   * @param {number} depth
   */
  rowAt(depth) {
    const elements = [...this.#drawn.children];
    const element = elements.findLast((each) => this.#topOf(each) <= depth) ?? elements[0];
    return element && this.#rowOf(keyOf(element));
  }

  /** @param {string} key */
  drawnElement(key) {
    return [...this.#drawn.children].find((element) => keyOf(element) === key);
  }

  /**
   * A row's element, which is built if need be and kept from now on.
   * @param {string} key
   */
  keep(key) {
    const row = this.#rowOf(key);
    if (!row) return undefined;
    const element = elementFor(row, this.drawnElement(key) ?? this.kept.get(key));
    this.kept.set(key, element);
    return element;
  }

  /** @param {Event} event */
  #keepClicked(event) {
    this.release();
    const element = [...this.#drawn.children].find((each) => event.composedPath().includes(each));
    const key = element && keyOf(element);
    if (key) this.kept.set(key, element);
  }

  /**
   * @param {string | undefined} key
   * @returns {R | undefined}
   */
  #rowOf(key) {
    return this.#rows[this.#indexes.get(key) ?? -1];
  }

  /** @param {Element} element */
  #topOf(element) {
    return element.getBoundingClientRect().top - this.#scroller.getBoundingClientRect().top;
  }

  /** @param {number} index */
  #heightOf(index) {
    const row = this.#rows[index];
    return this.#heights.get(row.key) ?? row.height;
  }

  /**
   * @param {number} start
   * @param {number} end
   */
  #heightBetween(start, end) {
    let total = 0;
    for (let index = start; index < end; index++) total += this.#heightOf(index);
    return total;
  }

  /**
   * The rows in view, from the top. Pending ones come last, since they are about to change their height.
   * @returns {Anchor[]}
   */
  #visibleAnchors() {
    const viewHeight = this.#scroller.clientHeight;
    const [real, pending] = /** @type {Anchor[][]} */ ([[], []]);
    this.#measure();
    for (const element of this.#drawn.children) {
      const row = this.#rowOf(keyOf(element));
      const top = this.#topOf(element);
      const bottom = top + (this.#heights.get(row?.key) ?? 0);
      if (!row || bottom <= 0 || top >= viewHeight) continue;
      if (row.pending) pending.push({ key: row.key, top });
      else real.push({ key: row.key, top });
    }
    return [...real, ...pending];
  }

  /**
   * The row that would be at the top of the view, for when the reader has scrolled past all that is drawn.
   * @returns {Anchor}
   */
  #guessedAnchor() {
    let top = this.#topOf(this.element);
    let index = 0;
    while (index < this.#rows.length - 1 && top + this.#heightOf(index) <= 0) {
      top += this.#heightOf(index);
      index++;
    }
    return { key: this.#rows[index].key, top };
  }

  #drawSoon() {
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => this.#draw());
  }

  /**
   * Draws the rows near the view. The first of the anchors whose row still exists is kept still.
   * @param {Anchor[]} anchors
   */
  #draw(anchors = this.#visibleAnchors()) {
    if (this.#rows.length === 0 || !this.element.isConnected) return;
    const hasScrolled = Math.abs(this.#scroller.scrollTop - this.#scrollTop) >= 1;
    if (hasScrolled) this.#held = this.#hasReachedEnd() ? "end" : null;

    const candidates = this.#held ? [this.#held, ...anchors] : anchors;
    const place = candidates.find((each) => each === "end" || this.#indexes.has(each.key)) ?? this.#guessedAnchor();
    // With only pending rows in view, whichever loads first must not take over from the one that is being read.
    if (place !== "end" && this.#rowOf(place.key)?.pending) this.#held = place;
    let range = this.#rangeAround(place);
    for (let pass = 1; pass <= MAX_PASSES; pass++) {
      this.#drawRange(range);
      const needed = this.#rangeAround(place);
      const isEnough = needed.start >= range.start && needed.end <= range.end;
      if (isEnough || pass === MAX_PASSES) break;
      range = needed;
    }
    this.#scrollTo(place);
    this.#onDraw(this.#rows.slice(range.start, range.end), hasScrolled);
  }

  /** Whether the reader has gone straight to the end, whose rows are still to be drawn or loaded. */
  #hasReachedEnd() {
    const { scrollHeight, scrollTop, clientHeight } = this.#scroller;
    const isEndGuessed = this.#spaceBelow.offsetHeight > 0 || !!this.#rows.at(-1)?.pending;
    return scrollHeight - scrollTop - clientHeight < 1 && isEndGuessed;
  }

  /** @param {Anchor | "end"} place */
  #scrollTo(place) {
    const scroller = this.#scroller;
    if (place === "end") {
      scroller.scrollTop = scroller.scrollHeight;
    } else {
      // Most browsers have made up for the change already. Setting the position would stop a smooth scroll.
      const element = this.drawnElement(place.key);
      const drift = element ? this.#topOf(element) - place.top : 0;
      if (Math.abs(drift) >= 1) scroller.scrollTop += drift;
    }
    this.#scrollTop = scroller.scrollTop;
  }

  /** @param {Anchor | "end"} place */
  #rangeAround(place) {
    const count = this.#rows.length;
    if (this.#heightBetween(0, count) <= WHOLE_LIST_PIXELS) return { start: 0, end: count };
    const viewHeight = this.#scroller.clientHeight;
    const index = place === "end" ? count - 1 : (this.#indexes.get(place.key) ?? 0);
    const top = place === "end" ? 0 : place.top;

    let end = index + 1;
    let below = this.#heightOf(index);
    while (end < count && top + below < viewHeight + OVERSCAN_PIXELS) {
      below += this.#heightOf(end);
      end++;
    }

    // Near the list's end the row cannot rise as far as asked, and more shows above it.
    const roomAbove = Math.max(top, viewHeight - below) + OVERSCAN_PIXELS;
    let start = index;
    let above = 0;
    while (start > 0 && above < roomAbove) {
      start--;
      above += this.#heightOf(start);
    }
    return this.#withSelection({ start, end });
  }

  /**
   * A range of rows, widened to the row in which a selection starts.
   * @param {{ start: number, end: number }} range
   */
  #withSelection({ start, end }) {
    const selection = getSelection();
    if (!selection || selection.isCollapsed) return { start, end };
    const element = [...this.#drawn.children].find((each) => each.contains(selection.anchorNode));
    const index = this.#indexes.get(element && keyOf(element)) ?? start;
    if (Math.abs(index - start) > MAX_SELECTED_ROWS) return { start, end };
    return { start: Math.min(start, index), end: Math.max(end, index + 1) };
  }

  /** @param {{ start: number, end: number }} range */
  #drawRange({ start, end }) {
    this.#spaceAbove.style.height = `${this.#heightBetween(0, start)}px`;
    this.#spaceBelow.style.height = `${this.#heightBetween(end, this.#rows.length)}px`;
    sync(this.#drawn, this.#rows.slice(start, end), this.kept);
    this.#measure();
  }

  #measure() {
    for (const element of this.#drawn.children) {
      this.#heights.set(keyOf(element), element.getBoundingClientRect().height);
    }
  }
}

// The find bar, which steps through a search's matches in one question.

import { t } from "i18n";
import { byId, el, setChildren, unfold } from "render/dom.js";
import { asArray, asText, caseFolded } from "render/values.js";
import { iconButton } from "render/widgets.js";
import { Marker } from "./matches.js";

/** @import { Match } from "./matches.js" */

/** @typedef {(mark: HTMLElement, scroll: () => void) => void} Reach Puts a mark in the DOM, and then scrolls. */
/** @typedef {{ mark: (marker: Marker) => Promise<Match[]>, reach?: Reach }} Findable */

/** @type {Marker | null} */
let marker = null;
/** @type {{ matches: Match[], index: number, counter: HTMLElement, reach: Reach } | null} */
let finding = null;

export const isFindOpen = () => finding !== null;

/**
 * The terms in an address's `find`, which is a JSON list of them or else one phrase.
 * @param {string} find
 */
function termsOf(find) {
  try {
    const terms = asArray(JSON.parse(find)).map(asText).filter(Boolean);
    return terms.length > 0 ? terms : [find];
  } catch {
    return [find];
  }
}

/**
 * Opens the folds and long blocks around an element, and scrolls to it.
 * @param {HTMLElement} element
 */
function bringIntoView(element) {
  for (let ancestor = element.parentElement; ancestor; ancestor = ancestor.parentElement) {
    if (ancestor instanceof HTMLDetailsElement) unfold(ancestor);
    else if (ancestor.matches(".block")) ancestor.dispatchEvent(new Event("reveal"));
  }
  element.scrollIntoView({ block: "center", inline: "nearest" });
}

/** @param {number} index It wraps around at either end. */
function goToMatch(index) {
  if (!finding || finding.matches.length === 0) return;
  const { matches, counter, reach } = finding;
  for (const piece of matches[finding.index]) piece.classList.remove("current");
  finding.index = (index + matches.length) % matches.length;
  const match = matches[finding.index];
  for (const piece of match) piece.classList.add("current");
  counter.textContent = t("n_of_m", { n: finding.index + 1, m: matches.length });
  reach(match[0], () => bringIntoView(match[0]));
}

/** @param {1 | -1} direction */
export function stepMatch(direction) {
  if (finding) goToMatch(finding.index + direction);
}

export function closeFind() {
  marker?.clear();
  marker = null;
  finding = null;
  byId("find").hidden = true;
}

/**
 * Marks the matches, opens the bar and goes to the first one.
 * @param {string} find
 * @param {Findable} findable
 */
export async function showFind(find, { mark, reach = (_, scroll) => scroll() }) {
  const terms = termsOf(find).map(caseFolded);
  const own = new Marker(terms);
  marker = own;
  const matches = await mark(own);
  if (marker !== own) {
    own.clear(); // something else was opened while the calls were loading
    return;
  }

  const counter = el("span", { class: "muted", role: "status" }, t("find.none"));
  finding = { matches, index: 0, counter, reach };
  setChildren(
    byId("find"),
    el("span", { class: "line" }, terms.join(" ")),
    counter,
    iconButton("up", t("find.previous"), () => stepMatch(-1)),
    iconButton("down", t("find.next"), () => stepMatch(1)),
    iconButton("close", t("close"), closeFind),
  );
  byId("find").hidden = false;
  goToMatch(0);
}

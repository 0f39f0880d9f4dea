// The find bar, which steps through a search's matches in the shown answer.

import { t } from "i18n";
import { byId, el, setChildren, unfold } from "render/dom.js";
import { asArray, asText, caseFolded } from "render/values.js";
import { iconButton } from "render/widgets.js";
import { highlightMatches, removeHighlights } from "./matches.js";

/** @type {{ matches: import("./matches.js").Match[], index: number, counter: HTMLElement } | null} */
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
  const { matches, counter } = finding;
  for (const piece of matches[finding.index]) piece.classList.remove("current");
  finding.index = (index + matches.length) % matches.length;
  const match = matches[finding.index];
  for (const piece of match) piece.classList.add("current");
  counter.textContent = t("n_of_m", { n: finding.index + 1, m: matches.length });
  bringIntoView(match[0]);
}

/** @param {1 | -1} direction */
export function stepMatch(direction) {
  if (finding) goToMatch(finding.index + direction);
}

export function closeFind() {
  finding = null;
  byId("find").hidden = true;
  removeHighlights(byId("reader"));
}

/**
 * Highlights the matches, opens the bar and goes to the first one.
 * @param {import("render/answer.js").AnswerView} view
 * @param {string} find
 * @param {string} scope
 */
export async function showFind(view, find, scope) {
  const terms = termsOf(find).map(caseFolded);
  const matches = await highlightMatches(view, terms, scope);
  if (!view.element.isConnected) return; // another question was opened while the calls were loading

  const counter = el("span", { class: "muted", role: "status" }, t("find.none"));
  finding = { matches, index: 0, counter };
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

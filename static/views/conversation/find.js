// The find bar, which steps through a search's matches in one question.

import { t } from "i18n";
import { byId, el, setChildren, unfold } from "render/dom.js";
import { asArray, asText, caseFolded } from "render/values.js";
import { iconButton } from "render/widgets.js";
import { api, Latest } from "../../core/api.js";
import { replaceAddress, state } from "../../core/store.js";
import { Marker } from "./matches.js";

/** @import { Match } from "./matches.js" */
/** @import { Target } from "./target.js" */

/** @typedef {(mark: HTMLElement, scroll: () => void) => void} Reach Puts a mark in the DOM, and then scrolls. */
/** @typedef {{ mark: (marker: Marker) => Promise<Match[]>, reach?: Reach }} Findable */

/** What holds each `part` that a hit may name. */
const HOLDERS = new Map([
  ["q", ".question, .command, .undelivered"],
  ["a", ".reply"],
  ["reasoning", ".thought, .thinking"],
  ["error", ".callout, .attempts, .attempt"],
  ["compaction", ".compaction"],
  ["message", ".message, .question"],
  ["context", ".context, .question"],
  ["title", "h1"],
]);

/** @type {Marker | null} */
let marker = null;
/** @type {{ matches: Match[], index: number, counter: HTMLElement, reach: Reach, href: string } | null} */
let finding = null;
const latest = new Latest();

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

/** @param {number} index The match's index, which wraps around at either end. */
function goToMatch(index) {
  if (!finding || finding.matches.length === 0) return;
  const { matches, counter, reach } = finding;
  for (const mark of matches[finding.index].marks) mark.classList.remove("current");
  finding.index = (index + matches.length) % matches.length;
  const { marks } = matches[finding.index];
  for (const mark of marks) mark.classList.add("current");
  const position = { n: finding.index + 1, m: matches.length };
  counter.textContent = marker?.hasLeftSomeOut ? t("find.of_first", position) : t("n_of_m", position);
  reach(marks[0], () => bringIntoView(marks[0]));
}

/** @param {1 | -1} direction */
export function stepMatch(direction) {
  if (!finding || finding.matches.length === 0) return;
  goToMatch(finding.index + direction);
  const [path, query] = finding.href.split("?");
  const params = new URLSearchParams(query);
  params.set("match", String(finding.index + 1));
  replaceAddress(`${path}?${params}`);
}

/**
 * The match that the address names. Else, in the call or part that it names, the one whose words stand closest.
 * @param {Match[]} matches
 * @param {Target} target
 */
function firstToShow(matches, { match, call, part }) {
  if (match !== null && match < matches.length) return match;
  const holder = HOLDERS.get(part ?? "");
  const named = matches.filter((each) => each.call === call || (holder && each.marks[0].closest(holder)));
  const candidates = named.length > 0 ? named : matches;
  const best = candidates.reduce((a, b) => (b.closeness > a.closeness ? b : a), candidates[0]);
  return matches.indexOf(best);
}

/**
 * Marks the session's title, which the scope `everything` covers.
 * @param {Marker} own
 */
function markTitle(own) {
  const title = byId("session-head").querySelector("h1");
  return title ? own.mark(title) : [];
}

export function closeFind() {
  latest.cancel();
  marker?.clear();
  marker = null;
  finding = null;
  byId("find").hidden = true;
}

/**
 * Marks the matches, opens the bar and goes to the first one to show.
 * @param {Target} target
 * @param {Findable} findable
 * @returns {Promise<boolean>} Whether nothing else is left to show: there are matches, or the reader has moved on.
 */
export async function showFind(target, { mark, reach = (_, scroll) => scroll() }) {
  const terms = termsOf(target.find ?? "").map(caseFolded);
  const href = state.place.hash;
  const isCurrent = latest.start();
  const patterns = await api("GET /api/search/patterns", { terms: JSON.stringify(terms) });
  if (!isCurrent()) return true;
  const own = new Marker(terms, patterns);
  marker = own;
  const inQuestion = await mark(own);
  if (marker !== own) {
    own.clear(); // something else was opened while the calls were loading
    return true;
  }

  const matches = target.scope === "everything" ? [...inQuestion, ...markTitle(own)] : inQuestion;
  const counter = el("span", { class: "muted", role: "status" }, t("find.none"));
  finding = { matches, index: 0, counter, reach, href };
  setChildren(
    byId("find"),
    el("span", { class: "line" }, terms.join(" ")),
    counter,
    iconButton("up", t("find.previous"), () => stepMatch(-1)),
    iconButton("down", t("find.next"), () => stepMatch(1)),
    iconButton("close", t("close"), closeFind),
  );
  byId("find").hidden = false;
  goToMatch(firstToShow(matches, target));
  return matches.length > 0;
}

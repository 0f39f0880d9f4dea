// A session in order, on paper. The screen has only the rows near the viewport, so paper gets a copy with all of them.

import { t } from "i18n";
import { el } from "render/dom.js";
import { SAID, unfoldForPaper } from "render/paper.js";
import { callout } from "render/widgets.js";
import { foldsIn, restoreFolds } from "./folds.js";

/** @import { OrderedQuestion, Row } from "./ordered-question.js" */

const LOADS_AT_ONCE = 3;
/** The longest wait for images. One that takes longer is printed as its name. */
const IMAGES_MS = 10_000;
const IMAGES_POLL_MS = 50;

/**
 * Fetches all that the questions lack.
 * @param {OrderedQuestion[]} questions
 * @param {(done: number) => boolean} goesOn Told how many are done, and says whether they are still wanted.
 */
export async function loadForPaper(questions, goesOn) {
  const waiting = questions.values();
  let done = 0;
  const work = async () => {
    for (const ordered of waiting) {
      ordered.retry();
      await ordered.load();
      if (ordered.question.call_count > 0) await ordered.loadCalls();
      done += 1;
      if (!goesOn(done)) return;
    }
  };
  await Promise.all(Array.from({ length: LOADS_AT_ONCE }, work));
}

/**
 * The note that stands for some neighbouring questions that have not been loaded.
 * @param {number[]} numbers
 */
function gapNote(numbers) {
  const words = t("print.gap", { n: numbers.length, first: numbers[0], last: numbers[numbers.length - 1] });
  return el("div", { class: "entry is-notice" }, callout("warn", words));
}

/**
 * The copy for paper, which says what it lacks.
 * @param {Row[]} rows
 * @param {Map<string, Element>} used The rows on screen whose folds the reader may have opened, by key.
 */
export function printout(rows, used) {
  const element = el("div", { class: "transcript printout" });
  const byQuestion = Map.groupBy(rows, (row) => row.owner);
  /** @type {number[]} */
  const gap = [];
  for (const [ordered, itsRows] of byQuestion) {
    if (!ordered.isLoaded) {
      gap.push(ordered.question.number);
      continue;
    }
    if (gap.length > 0) element.append(gapNote(gap.splice(0)));
    for (const { key, build } of itsRows) {
      const copy = element.appendChild(build());
      const onScreen = used.get(key);
      if (onScreen) restoreFolds(copy, foldsIn(onScreen));
    }
  }
  if (gap.length > 0) element.append(gapNote(gap));

  const lacking = [...byQuestion.keys()].filter((ordered) => !ordered.isLoaded).length;
  if (lacking > 0) element.prepend(callout("warn", t("print.partial", { n: lacking, m: byQuestion.size })));
  unfoldForPaper(element, SAID);
  return element;
}

/**
 * Waits for a printout's images and for the fonts of maths, which the browser does not load for what it does not show.
 * @param {HTMLElement} element
 */
export async function waitUntilPrintable(element) {
  if (element.querySelector(".maths")) await Promise.allSettled([...document.fonts].map((font) => font.load()));
  const isLoading = () => [...element.querySelectorAll("img")].some((image) => !image.src || !image.complete);
  const deadline = performance.now() + IMAGES_MS;
  do {
    await new Promise((resolve) => setTimeout(resolve, IMAGES_POLL_MS));
  } while (isLoading() && performance.now() < deadline);
}

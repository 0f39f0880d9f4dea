// What an agent ran, in words: a line of actions that lead to their calls, and the weightiest of a question's.

import { t } from "i18n";
import { el, setChildren } from "render/dom.js";
import { badge, button, facts } from "render/widgets.js";
import { placeLink, questionHref } from "./address.js";

/** @type {Api.ActionRow["kind"][]} The weightiest first. */
export const ACTION_KINDS = [
  "force_push",
  "discard",
  "delete",
  "escalated",
  "outside",
  "kill",
  "push",
  "commit",
  "install",
];
const HARD_TO_UNDO = ["force_push", "discard", "outside"];
const FIRST_PARTS = 6;

/** @param {Api.ActionRow} action */
const isHardToUndo = ({ kind, outside, failed }) => !failed && (HARD_TO_UNDO.includes(kind) || outside === true);

/** @param {Api.ActionRow} action */
function wordsFor({ kind, text, outcome, outside }) {
  const name = `${t(`action.${kind}`)} ${text}`.trim();
  const words = outcome === "done" && text ? t(`action.did_${kind}`, { text }) : t(`action.${outcome}`, { name });
  return outside ? t("action.outside_project", { words }) : words;
}

/**
 * @param {Api.ActionRow} action
 * @param {string} sid The session that the line is about.
 */
function part(action, sid) {
  const words = wordsFor(action);
  const title = [words, action.description, action.error, action.sid !== sid && t("action.by_subagent")];
  const attributes = { class: "line", "data-weighty": isHardToUndo(action), title: title.filter(Boolean).join("\n") };
  return placeLink(attributes, questionHref(action.sid, action, { call: action.call }), words);
}

/**
 * What is hard to undo has the lowest ranks, then come failures, then the rest. The first and the last go by kind.
 * @param {Api.ActionRow} action
 */
function rank(action) {
  const byKind = ACTION_KINDS.indexOf(action.kind);
  if (isHardToUndo(action)) return byKind;
  return action.failed ? ACTION_KINDS.length : ACTION_KINDS.length + 1 + byKind;
}

/**
 * Of many actions, those that matter most, still in their order.
 * @param {Api.ActionRow[]} actions
 */
function weightiest(actions) {
  const firstOfKind = [...Map.groupBy(actions, rank).values()].map((group) => group[0]);
  const byRank = [firstOfKind, actions].flatMap((some) => some.toSorted((a, b) => rank(a) - rank(b)));
  const chosen = [...new Set(byRank)].slice(0, FIRST_PARTS);
  return actions.filter((action) => chosen.includes(action));
}

/**
 * One line of actions, and below it what the failed ones printed.
 * @param {string} sid
 * @param {Api.ActionRow[]} actions In the order in which they ran.
 * @param {Child} [last] A further part.
 */
export function actionLine(sid, actions, last) {
  const element = el("div", { class: "did" });
  /** @param {Api.ActionRow[]} shown */
  const draw = (shown) => {
    const rest = actions.length - shown.length;
    const more = rest > 0 && button(t("action.more", { n: rest }), () => draw(actions), { class: "link" });
    const errors = new Set(shown.map((action) => action.error).filter((error) => error !== null));
    setChildren(
      element,
      facts([...shown.map((action) => part(action, sid)), more, last]),
      [...errors].map((error) => el("code", { class: "line", title: error }, error)),
    );
  };
  draw(actions.length > FIRST_PARTS + 1 ? weightiest(actions) : actions);
  return element;
}

/**
 * The badge for a question's weightiest action. One that is known to have worked comes before one that is not.
 * @param {Api.QuestionRow} question
 */
export function actionBadge({ actions, unconfirmed_actions: unconfirmed, deleted_outside: deletedOutside }) {
  const done = ACTION_KINDS.find((kind) => actions[kind] > (unconfirmed[kind] ?? 0));
  if (done === "delete" && deletedOutside) return badge(t("action.delete_outside"), "warn");
  if (done) return badge(t(`action.${done}`), HARD_TO_UNDO.includes(done) ? "warn" : "");
  const tried = ACTION_KINDS.find((kind) => actions[kind]);
  return tried && badge(t("action.tried", { name: t(`action.${tried}`) }));
}

// A workflow's parts in log order. The API lists compactions apart from the steps and turns that they lie between.

/** @typedef {Api.StepRow | Api.CompactionRow} ModelCall */

/**
 * @param {ModelCall} call
 * @returns {call is Api.CompactionRow}
 */
export const isCompaction = (call) => "replaced_tokens" in call;

/**
 * Whether a row stands for a compaction that ran between two turns. It has the key of that compaction.
 * @param {Api.TurnRow} turn
 */
export const isBetweenTurns = (turn) => turn.compactions[0]?.seq === turn.seq;

/**
 * A turn's steps, with the one that DSH died in, and its compactions.
 * @param {Api.TurnRow} turn
 * @returns {ModelCall[]}
 */
export function modelCallsOf(turn) {
  const steps = turn.interrupted_step ? [...turn.steps, turn.interrupted_step] : turn.steps;
  if (turn.compactions.length === 0) return steps;
  const before = Map.groupBy(turn.compactions, (compaction) => compaction.before);
  const inOrder = steps.flatMap((step) => [...(before.get(step.seq) ?? []), step]);
  return [...inOrder, ...(before.get(null) ?? [])];
}

/**
 * The turns, and what lies between them.
 * @param {Api.Workflow} workflow
 */
export function rowsOf({ turns, between_turns }) {
  const after = Map.groupBy(between_turns, (between) => between.after);
  const inOrder = turns.flatMap((turn) => [turn, ...(after.get(turn.seq) ?? [])]);
  return [...(after.get(null) ?? []), ...inOrder];
}

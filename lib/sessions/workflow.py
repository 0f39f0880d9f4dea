"""The workflow of an open log: its turns, one turn in detail, and one model call."""

from ..fold.keys import Key
from ..fold.model_calls import ModelCallRow, rows_of_step
from ..fold.timeline import spans_of
from ..fold.turns import CompactionStep, Step, Turn
from ..index.open_log import OpenLog
from ..log.messages import Usage
from ..log.rows import rows_at
from ..log.skim import skim_line
from ..replies.cards import CardBuilder, positions_of
from ..replies.explain.context import ContextPlan, scaled_parts, window_at
from ..replies.explain.findings import TurnReview
from ..replies.money import CostOf, set_cost
from ..replies.parts import own_usages
from ..replies.request import RequestPlan, request_pos_of
from ..replies.step import StepDetail
from ..replies.workflow import StepRow, TurnRow, Workflow, compaction_row, step_row, totals_of, turn_row
from .catalog import found
from .delegated import Delegated
from .revision import known_revision, revision_text
from .steps import first_tokens, read_response, read_sizes


class WorkflowReader:
    """Builds the workflow's replies from an open log. Use it only inside `OpenLog.use`, which holds the lock."""

    def __init__(self, log: OpenLog, sid: str, is_live: bool, cost_of: CostOf) -> None:
        self._log = log
        self._fold = log.fold
        self._sid = sid
        self._is_live = is_live
        self._cost_of = cost_of

    def _is_running(self, turn: Turn) -> bool:
        return self._is_live and turn.end_pos is None

    def _by_turn(self, delegated: Delegated) -> dict[Key, list[ModelCallRow]]:
        questions = self._log.questions()
        by_turn: dict[Key, list[ModelCallRow]] = {}
        for number, work in delegated.by_question(self._log.summary()).items():
            by_turn.setdefault(questions[number - 1].turn, []).extend(work.calls)
        return by_turn

    def workflow(self, since: str | None, delegated: Delegated) -> Workflow:
        known = known_revision(since, self._log.epoch)
        turns = self._fold.tracker.turns.in_order
        by_turn = self._by_turn(delegated)

        def may_have_changed(turn: Turn) -> bool:
            # With no new row in this log, the last turn can stop running, and a subagent can spend more.
            return self._fold.revisions.of(turn) > known or turn is turns[-1] or turn.key in by_turn

        return Workflow(
            *own_usages(self._log.summary()),
            subagent_usage=delegated.usage,
            totals=totals_of(turns),
            turns=[self._row(turn, by_turn.get(turn.key, [])) for turn in turns if may_have_changed(turn)],
            partial=known >= 0,
            revision=revision_text(self._log.epoch, self._log.revision),
            between_turns=[self._row(interlude, []) for interlude in self._fold.compactions.interludes.in_order],
        )

    def _row(self, turn: Turn, by_subagents: list[ModelCallRow]) -> TurnRow:
        row = turn_row(turn, self._is_running(turn), self._fold.revisions.of(turn))
        row.subagent_usage = Usage.sum(call.usage for call in by_subagents)
        calls = []
        for step, its_row in zip([*turn.steps, *turn.compactions], [*row.all_steps(), *row.compactions], strict=True):
            own = rows_of_step(step)
            set_cost(its_row, self._cost_of(own))
            calls += own
        set_cost(row, self._cost_of(calls + by_subagents))
        return row

    def turn(self, seq: Key, delegated: Delegated) -> TurnRow:
        turns = self._fold.tracker.turns
        turn = found(turns.get(seq) or self._fold.compactions.interludes.get(seq), f"turn {seq}")
        row = self._row(turn, self._by_turn(delegated).get(turn.key, []))
        rows = dict(zip(turn.steps, row.all_steps(), strict=True))
        self._add_details(rows)
        row.spans = spans_of(turn, {step: each.first_token for step, each in rows.items()})
        review = TurnReview(self._fold, turn, self._cost_of)
        row.findings = review.findings(row.spans, rows_at(self._log.map(), review.positions(), skim_line))
        return row

    def _add_details(self, rows: dict[Step, StepRow]) -> None:
        """Add the first-token times and result sizes, for which the log must be read again."""
        steps = list(rows)
        sizes = read_sizes(self._log, (call.result_pos for step in steps for call in step.calls if call.result_pos))
        for step, first_token in zip(steps, first_tokens(self._log, steps), strict=True):
            rows[step].first_token = first_token
            for call, tool in zip(step.calls, rows[step].tools, strict=True):
                size = sizes.get(call.result_pos or -1)
                tool.result_tokens = size.tokens if size else None

    def step(self, seq: Key, last: int | None) -> StepDetail:
        fold, log = self._fold, self._log
        step = found(fold.tracker.steps.get(seq) or fold.compactions.get(seq), f"step {seq}")
        request = RequestPlan(fold, step)
        sizes = read_sizes(log, request.surface())
        context = ContextPlan(fold, request.choose(sizes, last), sizes)
        rows = rows_at(log.map(), request.positions() | context.positions(), skim_line)
        estimates = context.estimates(request.header(rows))
        prompt = step.usage.prompt if step.usage else None
        scale = prompt / estimates.total() if prompt is not None and estimates else 1
        cards = CardBuilder(rows_at(log.map(), positions_of(step.calls)), self._sid, whole_meta=True)
        return StepDetail(
            turn=step.turn.key,
            step=self._step_row(step),
            request=request.build(rows),
            response=read_response(log, step),
            calls=cards.cards(step.calls, self._is_running(step.turn)),
            context=scaled_parts(estimates, prompt),
            context_window=window_at(fold, request_pos_of(fold, step)),
            largest_messages=context.largest(scale, rows),
        )

    def _step_row(self, step: Step) -> StepRow:
        row: StepRow
        if isinstance(step, CompactionStep):
            row = compaction_row(step, self._is_running(step.turn))
        else:
            row = step_row(step, self._is_running(step.turn))
            self._add_details({step: row})
        set_cost(row, self._cost_of(rows_of_step(step)))
        return row

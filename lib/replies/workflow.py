"""Turns and model calls as the API shows them."""

import sys
from bisect import bisect_left
from copy import copy
from dataclasses import dataclass, field
from typing import Literal

from ..common.times import elapsed
from ..common.values import sum_known
from ..fold.keys import Key
from ..fold.question import OPEN
from ..fold.timeline import Span
from ..fold.turns import CompactionStep, Interlude, Step, Turn
from ..log.messages import Failure, Usage
from .explain.findings import TurnFinding
from .money import PriceNote
from .parts import Attempt, Spending, attempt_of

RunState = Literal[
    "completed", "running", "failed", "aborted", "blocked", "cut_off", "interrupted", "forked", "unfinished"
]
State = RunState | str
"""The state of a turn or step. If a turn ends for a reason that a later DSH has added, that reason is its state."""

_STATE_BY_END: dict[str, RunState] = {
    "completed": "completed",
    "error": "failed",
    "aborted": "aborted",
    "blocked": "blocked",
    "max-tokens": "cut_off",
    "interrupted": "interrupted",
    "forked": "forked",
    OPEN: "unfinished",
}


@dataclass(slots=True)
class ToolSpan:
    name: str | None
    started: int | None
    ended: int | None
    failed: bool
    result_tokens: int | None = None
    """The estimated size of the result. It is set only if one turn or step was asked for."""


@dataclass(slots=True)
class StepRow:
    step: int | None
    seq: Key
    state: State
    provider: str | None
    model: str | None
    started: int | None
    replied: int | None
    duration: int | None
    usage: Usage | None
    attempts: tuple[Attempt, ...]
    tools: list[ToolSpan]
    after_compaction: bool
    first_token: int | None = None
    """When the reply began. It is set only if one turn or step was asked for, since the stream must be read."""
    cost: float | None = None
    unpriced_tokens: int = 0
    estimated_tokens: int = 0
    price_notes: tuple[PriceNote, ...] = ()
    cache_miss: bool = False
    after_pruning: bool = False


@dataclass(slots=True)
class CompactionRow(StepRow):
    before: Key | None = None
    """The step of its turn that replied next."""
    replaced_tokens: int | None = None
    error: Failure | None = None


@dataclass(slots=True)
class TurnRow:
    turn: int | None
    seq: Key
    prompt: str | None
    prompt_source: str | None
    questions: list[Key]
    inherited: bool
    end: str
    state: State
    error: Failure | None
    started: int | None
    duration: int | None
    model_calls: int
    tool_calls: int
    usage: Usage
    retry_usage: Usage
    steps: list[StepRow]
    interrupted_step: StepRow | None
    """The last model call of an interrupted turn, if DSH died before it had replied or failed. It is not in `steps`."""
    revision: int
    cost: float | None = None
    """The cost of `total_usage` and `subagent_usage`."""
    unpriced_tokens: int = 0
    estimated_tokens: int = 0
    price_notes: tuple[PriceNote, ...] = ()
    compactions: list[CompactionRow] = field(default_factory=list)
    compaction_usage: Usage = field(default_factory=Usage)
    total_usage: Usage = field(default_factory=Usage)
    """The tokens of its replies, failed attempts and compactions."""
    subagent_usage: Usage | None = None
    """The tokens of the work that it gave to subagents."""
    after: Key | None = None
    """For a row in `between_turns`, the turn that it follows."""
    spans: list[Span] = field(default_factory=list)
    findings: list[TurnFinding] = field(default_factory=list)
    """`spans` and `findings` are filled only if one turn was asked for."""

    def all_steps(self) -> list[StepRow]:
        if self.interrupted_step:
            return [*self.steps, self.interrupted_step]
        return list(self.steps)


@dataclass(slots=True)
class Totals:
    """The totals of a session's own turns. What a fork inherited was spent by its parent, and is left out."""

    turns: int
    user_turns: int
    model_calls: int
    failed_attempts: int
    tool_calls: int
    duration: int | None


@dataclass(slots=True)
class Workflow(Spending):
    totals: Totals
    turns: list[TurnRow]
    partial: bool
    revision: str
    cost: float | None = None
    """The cost of all the session's usage, its subagents' included."""
    unpriced_tokens: int = 0
    estimated_tokens: int = 0
    price_notes: tuple[PriceNote, ...] = ()
    between_turns: list[TurnRow] = field(default_factory=list)
    """A row for each compaction that ran in no turn. They are all there, even if `turns` is partial."""


def totals_of(turns: list[Turn]) -> Totals:
    own = [turn for turn in turns if not turn.inherited]
    steps = [step for turn in own for step in turn.steps]
    return Totals(
        turns=len(own),
        user_turns=sum(turn.prompt_source == "user" for turn in own),
        model_calls=len(steps),
        failed_attempts=sum(len(step.attempts) for step in steps),
        tool_calls=sum(len(step.calls) for step in steps),
        duration=sum_known([turn.duration for turn in own]),
    )


def turn_row(turn: Turn, running: bool, revision: int) -> TurnRow:
    steps = turn.steps
    rows = [step_row(step, running) for step in steps]
    interrupted_step = rows.pop() if _died_in_model_call(turn) else None
    row = TurnRow(
        turn=turn.number,
        seq=turn.key,
        prompt=turn.prompt,
        prompt_source=turn.prompt_source,
        questions=list(turn.questions),
        inherited=turn.inherited,
        end=turn.end,
        state="running" if running else state_after(turn.end),
        error=copy(turn.ending.error) if turn.ending else None,
        started=turn.started,
        duration=turn.duration,
        model_calls=len(steps),
        tool_calls=sum(len(step.calls) for step in steps),
        usage=Usage.sum(step.usage for step in steps),
        retry_usage=Usage.sum(attempt.usage for step in steps for attempt in step.attempts),
        steps=rows,
        interrupted_step=interrupted_step,
        revision=revision,
        compactions=[compaction_row(compaction, running) for compaction in turn.compactions],
        compaction_usage=Usage.sum(compaction.usage for compaction in turn.compactions),
    )
    row.total_usage = Usage.sum([row.usage, row.retry_usage, row.compaction_usage])
    if isinstance(turn, Interlude):
        row.after = turn.after
        row.state = row.compactions[-1].state
    return row


def step_row(step: Step, turn_is_running: bool) -> StepRow:
    return StepRow(
        step=step.number,
        seq=step.key,
        state=_step_state(step, turn_is_running),
        provider=step.provider,
        model=step.model,
        started=step.started,
        replied=step.replied,
        duration=elapsed(step.started, step.ended or step.replied),
        usage=copy(step.usage),
        attempts=tuple(map(attempt_of, step.attempts)),
        tools=[ToolSpan(call.name, call.started, call.ended, call.failed) for call in step.calls],
        after_compaction="compaction" in step.changes,
        cache_miss=step.missed_tokens > 0,
        after_pruning="pruning" in step.changes,
    )


def compaction_row(step: CompactionStep, turn_is_running: bool) -> CompactionRow:
    outcome = step.outcome
    steps = step.turn.steps
    following = bisect_left(steps, step.pos, key=lambda each: each.reply_pos or each.end_pos or sys.maxsize)
    return CompactionRow(
        step=None,
        seq=step.key,
        state=_compaction_state(step, turn_is_running),
        provider=step.provider,
        model=step.model,
        started=step.started,
        replied=step.replied,
        duration=elapsed(step.started, step.ended or step.replied),
        usage=copy(step.usage),
        attempts=(),
        tools=[],
        after_compaction=False,
        before=steps[following].key if following < len(steps) else None,
        replaced_tokens=outcome.replaced_tokens if outcome else None,
        error=copy(outcome.error) if outcome else None,
    )


def _compaction_state(step: CompactionStep, turn_is_running: bool) -> State:
    if step.outcome:
        return "failed" if step.outcome.error else "completed"
    return "running" if turn_is_running and step.end_pos is None else "unfinished"


def state_after(end: str) -> State:
    """The state of a turn that is not running."""
    return _STATE_BY_END.get(end, end)


def _died_in_model_call(turn: Turn) -> bool:
    if not turn.steps or state_after(turn.end) != "interrupted":
        return False
    last = turn.steps[-1]
    return last.reply_pos is None and not last.attempts


def _step_state(step: Step, turn_is_running: bool) -> State:
    """A step's state. The last step of a turn that did not complete has the turn's state."""
    has_replied = step.reply_pos is not None
    has_ended = step.end_pos is not None
    if step is step.turn.steps[-1]:
        turn_state = state_after(step.turn.end)
        if turn_is_running and not has_ended:
            return "running"
        if turn_state == "unfinished" and has_ended and has_replied:
            return "completed"
        if turn_state != "completed":
            return turn_state
    if not has_replied:
        return "failed" if step.attempts else "unfinished"
    return "aborted" if step.interrupted else "completed"

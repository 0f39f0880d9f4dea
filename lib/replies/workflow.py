"""Turns and model calls as the API shows them."""

from copy import copy
from dataclasses import dataclass
from typing import Literal

from ..fold.keys import Key
from ..fold.question import OPEN
from ..fold.turns import Step, Turn
from ..log.messages import Failure, Usage
from ..log.times import elapsed
from ..log.values import sum_known
from .parts import Attempt, Spending, attempt_of

RunState = Literal[
    "completed", "running", "failed", "aborted", "blocked", "cut_off", "interrupted", "forked", "unfinished"
]
State = RunState | str
"""A turn that ends for a reason which a later DSH has added has that reason as its state."""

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
    """Known only where one turn or step was asked for, since it takes reading the stream."""
    cost: float | None = None
    unpriced_tokens: int = 0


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
    unpriced_tokens: int = 0

    def all_steps(self) -> list[StepRow]:
        if self.interrupted_step:
            return [*self.steps, self.interrupted_step]
        return list(self.steps)


@dataclass(slots=True)
class Totals:
    """Of a session's own turns: what a fork inherited was spent by its parent."""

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
    """Of all its usage, that of its subagents too."""
    unpriced_tokens: int = 0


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
    return TurnRow(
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
    )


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
        after_compaction=step.after_compaction,
    )


def state_after(end: str) -> State:
    """The state of a turn that is not running."""
    return _STATE_BY_END.get(end, end)


def _died_in_model_call(turn: Turn) -> bool:
    if not turn.steps or state_after(turn.end) != "interrupted":
        return False
    last = turn.steps[-1]
    return last.reply_pos is None and not last.attempts


def _step_state(step: Step, turn_is_running: bool) -> State:
    """The last step of a turn that did not complete shares the turn's fate."""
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

"""Turns and model calls as the API shows them."""

from dataclasses import dataclass

from ..log.messages import Failure, Usage
from .answers import elapsed
from .keys import Key
from .turns import Attempt, Step, Turn

_TURN_STATES = {"error": "failed", "max-tokens": "cut_off", "open": "unfinished"}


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
    state: str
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


@dataclass(slots=True)
class TurnRow:
    turn: int | None
    seq: Key
    prompt: str | None
    prompt_source: str | None
    questions: list[Key]
    inherited: bool
    end: str
    state: str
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

    def all_steps(self) -> list[StepRow]:
        return self.steps + ([self.interrupted_step] if self.interrupted_step else [])


def _turn_state(turn: Turn, running: bool) -> str:
    end = turn.ending.kind if turn.ending else "open"
    return "running" if running else _TURN_STATES.get(end, end)


def _step_state(step: Step, running: bool) -> str:
    last = step is step.turn.steps[-1]
    if last and running and step.end_pos is None:
        return "running"
    if last and (state := _turn_state(step.turn, False)) != "completed":
        settled = step.end_pos is not None and step.reply_pos is not None
        return "completed" if settled and state == "unfinished" else state
    if step.reply_pos is None:
        return "failed" if step.attempts else "unfinished"
    return "aborted" if step.interrupted else "completed"


def step_row(step: Step, running: bool) -> StepRow:
    """`running` says whether the step's turn is."""
    return StepRow(
        step=step.number,
        seq=step.key,
        state=_step_state(step, running),
        provider=step.provider,
        model=step.model,
        started=step.started,
        replied=step.replied,
        duration=elapsed(step.started, step.ended or step.replied),
        usage=step.usage,
        attempts=step.attempts,
        tools=[ToolSpan(call.name, call.started, call.ended, call.failed) for call in step.calls],
        after_compaction=step.after_compaction,
    )


def turn_row(turn: Turn, running: bool) -> TurnRow:
    steps = turn.steps
    rows = [step_row(step, running) for step in steps]
    died = bool(rows) and rows[-1].state == "interrupted" and steps[-1].reply_pos is None and not steps[-1].attempts
    return TurnRow(
        turn=turn.number,
        seq=turn.key,
        prompt=turn.prompt,
        prompt_source=turn.prompt_source,
        questions=list(turn.questions),
        inherited=turn.inherited,
        end=turn.ending.kind if turn.ending else "open",
        state=_turn_state(turn, running),
        error=turn.ending.error if turn.ending else None,
        started=turn.started,
        duration=elapsed(turn.started, turn.last_time),
        model_calls=len(steps),
        tool_calls=sum(len(step.calls) for step in steps),
        usage=Usage.sum(step.usage for step in steps),
        retry_usage=Usage.sum(attempt.usage for step in steps for attempt in step.attempts),
        steps=rows[:-1] if died else rows,
        interrupted_step=rows[-1] if died else None,
        revision=turn.revision,
    )


@dataclass(slots=True)
class Totals:
    """Of a session's own turns: what a fork inherited was spent by its parent."""

    turns: int
    user_turns: int
    model_calls: int
    failed_attempts: int
    tool_calls: int
    duration: int | None

    @staticmethod
    def of(turns: list[Turn]) -> "Totals":
        own = [turn for turn in turns if not turn.inherited]
        steps = [step for turn in own for step in turn.steps]
        durations = [time for turn in own if (time := elapsed(turn.started, turn.last_time)) is not None]
        return Totals(
            turns=len(own),
            user_turns=sum(turn.prompt_source == "user" for turn in own),
            model_calls=len(steps),
            failed_attempts=sum(len(step.attempts) for step in steps),
            tool_calls=sum(len(step.calls) for step in steps),
            duration=sum(durations) if durations else None,
        )

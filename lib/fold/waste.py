"""The tokens that a turn need not have spent. The workflow explains them, and the overview sums them."""

import json
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from ..common.values import as_dict, embedded_json
from ..log.identity import Identity
from ..log.messages import ToolResult, Usage
from ..log.sizes import tokens_of_result
from .conversation import Conversation
from .items import CallItem
from .keys import Key
from .model_calls import ModelCallRow, rows_of_attempts, rows_of_reply, summed
from .requests import Requests, RequestState
from .revisions import Revisions
from .surface import Surface
from .timeline import NOTABLE_SHARE, notable_times, spans_of
from .turn_tracker import TurnTracker
from .turns import Step, Turn

WasteKind = Literal["cache_misses", "large_results", "repeated_failure", "retries"]

_LEAST_MISSED_TOKENS = 1000
_MOST_RESULTS = 3
_ALWAYS_LARGE_TOKENS = 10_000
_LARGE_TOKENS = 5000
"""A result of this many tokens is large if it is also `NOTABLE_SHARE` of the next prompt."""
_LEAST_FAILURES = 3


@dataclass(slots=True)
class Carried:
    """A large result, and the numbers of the requests that held it."""

    tokens: int
    first: int
    end: int | None
    """The first request without it; None while it has been neither pruned nor compacted."""


@dataclass(slots=True)
class Waste:
    """One turn's waste of one kind. It has no price yet."""

    kind: WasteKind
    turn: Key
    turn_number: int | None
    question: int
    """The number of the turn's first question. `identity` is that question's."""
    identity: Identity
    time: int | None
    count: int
    calls: list[ModelCallRow]
    """The tokens: as they were sent in place of cached ones, or those of the repeats or the failed attempts."""
    results: list[Carried]


class StepCall(NamedTuple):
    step: Step
    call: CallItem


@dataclass(slots=True)
class _Suspects:
    """The few steps and calls of a turn that may be waste. They are noted as they come, since a turn can be long."""

    misses: list[Step] = field(default_factory=list)
    large: dict[StepCall, int] = field(default_factory=dict)
    failures: dict[int, list[StepCall]] = field(default_factory=dict)
    with_attempts: dict[Step, None] = field(default_factory=dict)


@dataclass(slots=True)
class TurnWaste:
    """What each kind of a turn's waste consists of. Each is empty if it is too little to mention."""

    misses: list[Step]
    large: dict[StepCall, Carried]
    repeats: list[StepCall]
    """The failures of the call that failed most often."""
    retried: list[Step]
    retry_times: Counter[Key | None]

    @property
    def repeating_steps(self) -> list[Step]:
        return list(dict.fromkeys(step for step, _ in self.repeats))

    def kinds(self) -> Iterator[tuple[WasteKind, int, list[ModelCallRow], list[Carried]]]:
        """Each kind that the turn has, with the last three fields of Waste."""
        if self.misses:
            yield "cache_misses", len(self.misses), summed(row for s in self.misses for row in _missed_rows(s)), []
        if self.large:
            yield "large_results", len(self.large), [], list(self.large.values())
        if self.repeats:
            again = summed(row for step in self.repeating_steps[1:] for row in rows_of_reply(step, step.usage))
            yield "repeated_failure", len(self.repeats), again, []
        if self.retry_times:
            failed = summed(row for step in self.retried for row in rows_of_attempts(step))
            yield "retries", sum(len(step.attempts) for step in self.retried), failed, []


def _missed_rows(step: Step) -> list[ModelCallRow]:
    written = min(step.missed_tokens, (step.usage and step.usage.cache_write) or 0)
    return rows_of_reply(step, Usage(uncached_input=step.missed_tokens - written, cache_write=written))


class WasteFinder:
    def __init__(
        self, tracker: TurnTracker, conversation: Conversation, surface: Surface, revisions: Revisions
    ) -> None:
        self.requests = Requests(RequestState())
        self.has_large_results = False
        self._has_unsent_result = False
        self._tracker = tracker
        self._conversation = conversation
        self._surface = surface
        self._revisions = revisions
        self._suspects: dict[Turn, _Suspects] = {}
        self._found: dict[Turn, tuple[object, list[Waste]]] = {}

    def _suspects_of(self, step: Step) -> _Suspects:
        return self._suspects.get(step.turn) or self._suspects.setdefault(step.turn, _Suspects())

    def _step_of(self, call: CallItem) -> Step | None:
        steps = self._tracker.steps.in_order
        index = bisect_right(steps, call.pos, key=lambda step: step.pos)
        return steps[index - 1] if index else None

    def note_reply(self, step: Step) -> None:
        count = self.requests.state.count
        self.requests.take(step)
        self._has_unsent_result &= self.requests.state.count == count
        if step.missed_tokens:
            self._suspects_of(step).misses.append(step)

    def note_attempt(self, step: Step) -> None:
        self._suspects_of(step).with_attempts[step] = None

    def note_result(self, call: CallItem, result: ToolResult) -> None:
        tokens = tokens_of_result(result)
        if tokens >= _LARGE_TOKENS and (step := self._step_of(call)):
            self._suspects_of(step).large[StepCall(step, call)] = tokens
            self.has_large_results = self._has_unsent_result = True

    def note_failure(self, call: CallItem, arguments: str) -> None:
        if call.name and (step := self._step_of(call)):
            key = hash((call.name, _essentials(arguments)))
            self._suspects_of(step).failures.setdefault(key, []).append(StepCall(step, call))

    def state_at_rest(self) -> RequestState | None:
        """The state to resume from. None while the next request will decide whether a result was large."""
        return None if self._has_unsent_result else replace(self.requests.state)

    def of(self, turn: Turn) -> TurnWaste:
        suspects = self._suspects.get(turn) or _Suspects()
        has_missed = sum(step.missed_tokens for step in suspects.misses) >= _LEAST_MISSED_TOKENS
        repeats = max(suspects.failures.values(), key=len, default=[])
        retried = list(suspects.with_attempts)
        # A failure that was never retried is the turn's error instead.
        was_retried = any(attempt.retry for step in retried for attempt in step.attempts)
        return TurnWaste(
            misses=suspects.misses if has_missed else [],
            large=self._largest(suspects.large),
            repeats=sorted(repeats, key=lambda each: each.call.pos) if len(repeats) >= _LEAST_FAILURES else [],
            retried=retried,
            retry_times=notable_times("retries", turn, spans_of(turn, {}, retried) if was_retried else []),
        )

    def _largest(self, sizes: dict[StepCall, int]) -> dict[StepCall, Carried]:
        largest: dict[StepCall, Carried] = {}
        for each in sorted(sizes, key=lambda each: -sizes[each]):
            if len(largest) == _MOST_RESULTS:
                break
            if carried := self._carried(each.call.result_pos or 0, sizes[each]):
                largest[each] = carried
        return largest

    def _carried(self, pos: int, tokens: int) -> Carried | None:
        first, left_at = self.requests.number_after(pos), self._surface.left_at.get(pos)
        end = None if left_at is None else self.requests.number_after(left_at)
        carrier = self.requests.step(first)
        if carrier is None or carrier.usage is None or end == first:
            return None
        is_large = tokens >= min(_ALWAYS_LARGE_TOKENS, NOTABLE_SHARE * (carrier.usage.prompt or 0))
        return Carried(tokens, first, end) if is_large else None

    def all(self) -> list[Waste]:
        """The waste of the session's own turns."""
        return [waste for turn in self._suspects if not turn.inherited for waste in self._remembered(turn)]

    def _remembered(self, turn: Turn) -> list[Waste]:
        has_later_request = self.requests.number_after(turn.end_pos or 0) < self.requests.state.count
        state = self._revisions.of(turn), len(self._surface.left_at), has_later_request
        if turn not in self._found or self._found[turn][0] != state:
            self._found[turn] = state, self.in_turn(turn, self.of(turn))
        return self._found[turn][1]

    def in_turn(self, turn: Turn, parts: TurnWaste) -> list[Waste]:
        question = self._conversation.questions.get(turn.questions[0]) if turn.questions else None
        if question is None:
            return []
        place = turn.key, turn.number, question.number, question.identity, turn.started
        return [Waste(kind, *place, count, calls, results) for kind, count, calls, results in parts.kinds()]


def _essentials(arguments: str) -> str:
    """A text that is equal for repeats of a call. It leaves out `description`, which the model rewords each time."""
    parsed = embedded_json(arguments)
    essentials = {key: value for key, value in as_dict(parsed).items() if key != "description"}
    return json.dumps(essentials or parsed or arguments, sort_keys=True)

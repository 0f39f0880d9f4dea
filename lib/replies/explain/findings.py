"""The few things that made a turn slow or expensive. An ordinary turn has none."""

import json
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from ...fold.arguments import arguments_of
from ...fold.items import CallItem
from ...fold.keys import Key
from ...fold.model_calls import ModelCallRow, rows_of_attempts, rows_of_reply
from ...fold.session import SessionFold
from ...fold.turns import Step, Turn
from ...log.messages import Usage
from ...log.rows import Rows
from ...tools.arguments import ParsedArguments
from ..money import Cost, CostOf, set_cost
from .cache import Cause, Miss, causes_of, header_positions
from .sizes import Sizes
from .timeline import Activity, Span

FindingKind = Literal["cache_misses", "large_results", "repeated_failure", "retries", "person"]

_LEAST_MISSED_TOKENS = 1000
_MOST_RESULTS = 3
_ALWAYS_LARGE_TOKENS = 10_000
_LARGE_TOKENS = 5000
"""A result of this many tokens is large if it is also `_NOTABLE_SHARE` of the next prompt."""
_LEAST_FAILURES = 3
_ALWAYS_NOTABLE_MS = 30_000
_NOTABLE_MS = 1000
"""A time of this length is notable if it is also `_NOTABLE_SHARE` of its turn."""
_NOTABLE_SHARE = 0.2


@dataclass(slots=True)
class Evidence:
    """One step's part in a finding."""

    seq: Key
    step: int | None
    tokens: int | None = None
    duration: int | None = None
    """For a cache miss, the pause before it."""
    tool: str | None = None
    summary: str | None = None
    causes: list[Cause] = field(default_factory=list)
    later_calls: int | None = None
    """How many requests held a large result."""


@dataclass(slots=True)
class TurnFinding:
    kind: FindingKind
    count: int
    evidence: list[Evidence]
    tokens: int | None = None
    duration: int | None = None
    cost: float | None = None
    unpriced_tokens: int = 0

    def priced(self, cost: Cost) -> "TurnFinding":
        set_cost(self, cost)
        return self


class TurnReview:
    """Finds what made one turn slow or expensive. Read the rows at `positions()`, then pass them to `findings`."""

    def __init__(self, fold: SessionFold, turn: Turn, misses: dict[Step, Miss], sizes: Sizes, cost_of: CostOf) -> None:
        """`misses` are the whole session's cache misses. `sizes` holds the sizes of the turn's results."""
        self._fold = fold
        self._turn = turn
        self._all_misses = misses
        self._sizes = sizes
        self._cost_of = cost_of
        self._misses = [misses[step] for step in turn.steps if step in misses]
        self._large = self._largest_results()
        self._failures = self._failures_that_may_repeat()

    def positions(self) -> set[int]:
        headers = {pos for miss in self._misses for pos in header_positions(self._fold, miss)}
        calls = [call for _, call in self._large + self._failures]
        return headers | {call.arguments_pos for call in calls if call.arguments_pos is not None}

    def findings(self, spans: list[Span], rows: Rows) -> list[TurnFinding]:
        found = [
            self._cache_misses(rows),
            self._large_results(rows),
            self._repeated_failure(rows),
            self._retries(spans),
            self._notable_time("person", spans),
        ]
        return [finding for finding in found if finding]

    def _cache_misses(self, rows: Rows) -> TurnFinding | None:
        misses = self._misses
        tokens = sum(miss.tokens for miss in misses)
        if tokens < _LEAST_MISSED_TOKENS:
            return None
        evidence = [
            Evidence(miss.step.key, miss.step.number, miss.tokens, miss.pause, causes=causes_of(self._fold, miss, rows))
            for miss in misses
        ]
        finding = TurnFinding("cache_misses", len(misses), evidence, tokens)
        return finding.priced(Cost.sum(miss.extra_cost(self._cost_of) for miss in misses))

    # Large results

    def _size(self, call: CallItem) -> int:
        size = self._sizes.get(call.result_pos or -1)
        return size.tokens if size else 0

    def _largest_results(self) -> list[tuple[Step, CallItem]]:
        large = [(step, call) for step in self._turn.steps for call in step.calls if self._is_large(call)]
        return sorted(large, key=lambda each: -self._size(each[1]))[:_MOST_RESULTS]

    def _is_large(self, call: CallItem) -> bool:
        size = self._size(call)
        if size < _LARGE_TOKENS:
            return False
        for _, prompt in self._carriers(call):
            return size >= _ALWAYS_LARGE_TOKENS or size >= _NOTABLE_SHARE * prompt
        return False

    def _carriers(self, call: CallItem) -> Iterator[tuple[Step, int]]:
        """The steps of any turn that were sent this result until it was pruned or compacted, with prompt sizes."""
        pos = call.result_pos or 0
        left_at = self._fold.surface.left_at.get(pos)
        steps = self._fold.tracker.steps.in_order
        for index in range(bisect_right(steps, pos, key=lambda step: step.pos), len(steps)):
            step = steps[index]
            if left_at is not None and (step.reply_pos or step.pos) > left_at:
                return
            if step.usage and step.usage.prompt:
                yield step, step.usage.prompt

    def _large_results(self, rows: Rows) -> TurnFinding | None:
        evidence = []
        carried_tokens = 0
        carried: list[ModelCallRow] = []
        for step, call in self._large:
            size = self._size(call)
            carriers = [carrier for carrier, _ in self._carriers(call)]
            for carrier in carriers:
                is_cached = carrier is not carriers[0] and self._has_hit_cache(carrier)
                carried += rows_of_reply(carrier, Usage(cache_read=size) if is_cached else Usage(uncached_input=size))
            carried_tokens += size * len(carriers)
            summary = arguments_of(call, rows).summary
            evidence.append(Evidence(step.key, step.number, size, None, call.name, summary, later_calls=len(carriers)))
        finding = TurnFinding("large_results", len(evidence), evidence, carried_tokens)
        return finding.priced(self._cost_of(carried)) if evidence else None

    def _has_hit_cache(self, step: Step) -> bool:
        return bool(step.usage and step.usage.cache_read) and step not in self._all_misses

    # Failures

    def _failures_that_may_repeat(self) -> list[tuple[Step, CallItem]]:
        calls = [(step, each) for step in self._turn.steps for call in step.calls for each in call.with_nested()]
        failures = [(step, call) for step, call in calls if call.failed and call.name]
        counts = Counter(call.name for _, call in failures)
        return [(step, call) for step, call in failures if counts[call.name] >= _LEAST_FAILURES]

    def _repeated_failure(self, rows: Rows) -> TurnFinding | None:
        """The finding for the call that failed most often. Its cost is that of the steps that tried it again."""
        groups = defaultdict[tuple[str | None, str], list[tuple[Step, CallItem]]](list)
        for step, call in self._failures:
            groups[call.name, _identity(arguments_of(call, rows))].append((step, call))
        failures = max(groups.values(), key=len, default=[])
        if len(failures) < _LEAST_FAILURES:
            return None
        _, call = failures[0]
        summary = arguments_of(call, rows).summary
        steps = list(dict.fromkeys(step for step, _ in failures))
        evidence = [Evidence(step.key, step.number, tool=call.name, summary=summary) for step in steps]
        finding = TurnFinding("repeated_failure", len(failures), evidence, Usage.sum(s.usage for s in steps[1:]).total)
        return finding.priced(self._cost_of(row for step in steps[1:] for row in rows_of_reply(step, step.usage)))

    # Time

    def _notable_time(self, activity: Literal["retries", "person"], spans: list[Span]) -> TurnFinding | None:
        times = _time_by_step(activity, spans)
        total = sum(times.values())
        is_large_share = total >= _NOTABLE_MS and total >= _NOTABLE_SHARE * (self._turn.duration or 0)
        if total < _ALWAYS_NOTABLE_MS and not is_large_share:
            return None
        steps = [step for step in self._turn.steps if step.key in times]
        evidence = [Evidence(step.key, step.number, duration=times[step.key]) for step in steps]
        return TurnFinding(activity, len(evidence), evidence, duration=total)

    def _retries(self, spans: list[Span]) -> TurnFinding | None:
        """The finding for time lost to retries. A failure that was never retried is the turn's error instead."""
        attempts = [attempt for step in self._turn.steps for attempt in step.attempts]
        finding = self._notable_time("retries", spans)
        if finding is None or not any(attempt.retry for attempt in attempts):
            return None
        finding.count = len(attempts)
        finding.tokens = Usage.sum(attempt.usage for attempt in attempts).total
        return finding.priced(self._cost_of(row for step in self._turn.steps for row in rows_of_attempts(step)))


def _time_by_step(activity: Activity, spans: list[Span]) -> Counter[Key | None]:
    times = Counter[Key | None]()
    for span in spans:
        if span.activity == activity:
            times[span.seq] += span.end - span.start
    return times


def _identity(arguments: ParsedArguments) -> str:
    """A key that is equal for repeats of a call. It leaves out `description`, which the model rewords each time."""
    essentials = {key: value for key, value in arguments.fields.items() if key != "description"}
    return json.dumps(essentials or arguments.value, sort_keys=True)

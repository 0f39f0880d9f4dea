"""A turn's time, divided without gap or overlap by what was going on."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from heapq import heappop, heappush
from itertools import pairwise
from typing import Literal, NamedTuple, get_args

from .keys import Key
from .turns import CompactionStep, Step, Turn
from .waiting import WAIT_KIND_BY_TOOL

Activity = Literal["person", "compaction", "retries", "generating", "waiting", "tools", "other"]
"""What a span of time was spent on. Of two at once, the one listed first wins: a tool awaiting approval is idle."""
_ACTIVITIES: tuple[Activity, ...] = get_args(Activity)
_ALWAYS_NOTABLE_MS = 30_000
_NOTABLE_MS = 1000
"""A time of this length is notable if it is also `NOTABLE_SHARE` of its turn."""
NOTABLE_SHARE = 0.2


@dataclass(slots=True)
class Span:
    activity: Activity
    start: int
    end: int
    seq: Key | None
    """The step or compaction that it is part of; None between them."""
    name: str | None
    """The tool's name, or the error message of a failed request."""
    failed: bool


class _Logged(NamedTuple):
    """A stretch as the log tells it: either end may be unknown, and it may overlap others."""

    activity: Activity
    start: int | None
    end: int | None
    name: str | None = None
    failed: bool = False


def spans_of(turn: Turn, first_tokens: dict[Step, int | None], only: list[Step] | None = None) -> list[Span]:
    """A turn's spans in order, or `only` some steps'. Their lengths add up to the turn's duration."""
    if turn.started is None or not turn.duration:
        return []
    whole = Span("other", turn.started, turn.started + turn.duration, None, None, failed=False)
    spans = [whole]
    steps = sorted([*(only or turn.steps), *turn.compactions], key=lambda step: step.pos)
    for step, following in pairwise([*steps, None]):
        if step is None:
            continue
        # A step that DSH died in, or is still in, lasts as long as anything is known of it.
        end = step.ended or (following.started if following else whole.end)
        for logged in _stretches(step, first_tokens.get(step), end):
            if logged.start is not None and logged.end is not None:
                start = max(logged.start, whole.start)  # a log's clock can go back
                spans.append(Span(logged.activity, start, min(logged.end, whole.end), step.key, *logged[3:]))
    return _without_overlaps([span for span in spans if span.start < span.end])


def notable_times(activity: Activity, turn: Turn, spans: list[Span]) -> Counter[Key | None]:
    """The time of an activity by step; empty if the sum is too little to mention."""
    times = Counter[Key | None]()
    for span in spans:
        if span.activity == activity:
            times[span.seq] += span.end - span.start
    least = min(_ALWAYS_NOTABLE_MS, max(_NOTABLE_MS, NOTABLE_SHARE * (turn.duration or 0)))
    return times if times.total() >= least else Counter()


def _stretches(step: Step, first_token: int | None, end: int | None) -> Iterator[_Logged]:
    if isinstance(step, CompactionStep):
        error = step.outcome.error if step.outcome else None
        yield _Logged("compaction", step.started, end, error.message if error else None, error is not None)
    else:
        yield from _requests(step, first_token, end)
        yield from _tools(step, end)


def _requests(step: Step, first_token: int | None, end: int | None) -> Iterator[_Logged]:
    sent = step.started
    for attempt in step.attempts:
        yield _Logged("retries", sent, attempt.time, attempt.failure.message if attempt.failure else None, failed=True)
        sent = attempt.time
        if attempt.retry:
            sent = attempt.retried_at or end
            yield _Logged("retries", attempt.time, sent)
    has_given_up = step.request_failed and not step.attempts[-1].retry
    if has_given_up:
        return
    replied = step.replied or end
    began = None if step.request_failed else first_token
    yield _Logged("waiting", sent, began or replied)
    yield _Logged("generating", began, replied)


def _tools(step: Step, end: int | None) -> Iterator[_Logged]:
    for call in step.calls:
        yield _Logged("tools", call.started, call.ended or end, call.name, call.failed)
        for each in call.with_nested():
            if each.name in WAIT_KIND_BY_TOOL:
                yield _Logged("person", each.started, each.ended or end, each.name)
    for approval in step.approvals:
        yield _Logged("person", approval.asked, approval.decided or end, approval.tool)


def _without_overlaps(spans: list[Span]) -> list[Span]:
    """Cut the spans so that none overlap. The winner is chosen by activity, then a failed span, then the earliest."""
    spans.sort(key=lambda span: span.start)
    moments = sorted({moment for span in spans for moment in (span.start, span.end)})
    begun: list[tuple[int, bool, int]] = []
    next_index = 0
    pieces: list[Span] = []
    last_winner = None
    for start, end in pairwise(moments):
        while next_index < len(spans) and spans[next_index].start <= start:
            span = spans[next_index]
            heappush(begun, (_ACTIVITIES.index(span.activity), not span.failed, next_index))
            next_index += 1
        while (winner := spans[begun[0][-1]]).end <= start:
            heappop(begun)
        if winner is last_winner:
            pieces[-1].end = end
        else:
            pieces.append(replace(winner, start=start, end=end))
        last_winner = winner
    return pieces

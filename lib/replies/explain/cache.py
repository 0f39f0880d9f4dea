"""Model calls that lost the provider's prompt cache, and what the log shows to have happened before them."""

from bisect import bisect_left
from dataclasses import dataclass
from typing import Literal

from ...common.times import elapsed
from ...fold.model_calls import rows_of_reply
from ...fold.session import SessionFold
from ...fold.turns import Change, Step
from ...log.messages import Usage
from ...log.requests import HeaderPart, RequestHeader
from ...log.rows import Rows
from ..money import Cost, CostOf

Cause = Change | HeaderPart | Literal["model", "fork", "pause"]

_LONG_PAUSE_MS = 5 * 60 * 1000
"""The shortest time for which the common providers keep a cache."""


@dataclass(slots=True)
class Miss:
    step: Step
    previous: Step
    """The last call before it whose prompt size is logged."""
    tokens: int
    """How many tokens of the previous prompt were sent again uncached."""
    changes: tuple[Change, ...]

    @property
    def pause(self) -> int | None:
        return elapsed(self.previous.replied, self.step.started)

    def extra_cost(self, cost_of: CostOf) -> Cost:
        """How much more the missed tokens cost than they would have from the cache."""
        step = self.step
        written = min(self.tokens, (step.usage and step.usage.cache_write) or 0)
        as_sent = Usage(uncached_input=self.tokens - written, cache_write=written)
        paid = cost_of(rows_of_reply(step, as_sent))
        if_cached = cost_of(rows_of_reply(step, Usage(cache_read=self.tokens)))
        if paid.amount is None or if_cached.amount is None or paid.unpriced_tokens:
            return Cost(None, self.tokens)
        return Cost(paid.amount - if_cached.amount)


def cache_misses(steps: list[Step]) -> dict[Step, Miss]:
    """The calls that read less than half of the reusable prompt (the shorter of theirs and the last) from the cache."""
    misses = {}
    previous: Step | None = None
    previous_size = 0
    changes: tuple[Change, ...] = ()
    # Some adapters leave out a count of zero. It means zero only where a provider is seen to have a cache.
    with_cache: set[str | None] = set()
    for step in steps:
        changes += step.changes
        size = step.usage.prompt if step.usage else None
        if step.usage is None or not size:
            continue
        if step.usage.cache_read is not None or step.usage.cache_write is not None:
            with_cache.add(step.provider)
        cached = step.usage.cache_read or 0
        reusable = min(previous_size, size)
        if previous and 2 * cached < reusable and with_cache & {step.provider, previous.provider}:
            misses[step] = Miss(step, previous, reusable - cached, changes)
        previous = step
        previous_size = size
        changes = ()
    return misses


def header_positions(fold: SessionFold, miss: Miss) -> list[int]:
    """The request headers of the two calls, if they are not the same one."""
    before, after = (bisect_left(fold.request_headers, step.reply_pos or 0) for step in (miss.previous, miss.step))
    return [fold.request_headers[before - 1], fold.request_headers[after - 1]] if 0 < before < after else []


def causes_of(fold: SessionFold, miss: Miss, rows: Rows) -> list[Cause]:
    """The possible causes of a miss; empty if the log shows none. `rows` holds the miss's `header_positions`."""
    causes: list[Cause] = list(miss.changes)
    headers = [RequestHeader.of(rows[pos]) for pos in header_positions(fold, miss) if pos in rows]
    if len(headers) == 2:
        causes += headers[1].changes_since(headers[0])
    if (miss.step.provider, miss.step.model) != (miss.previous.provider, miss.previous.model):
        # Another model has another cache, whatever else has changed with it.
        return ["model"]
    if miss.previous.turn.inherited and not miss.step.turn.inherited:
        causes.append("fork")
    if (miss.pause or 0) >= _LONG_PAUSE_MS:
        causes.append("pause")
    return list(dict.fromkeys(causes))

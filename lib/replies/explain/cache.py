"""What the log shows to have happened before a model call that lost the provider's prompt cache."""

from bisect import bisect_left, bisect_right
from typing import Literal

from ...common.times import elapsed
from ...fold.session import SessionFold
from ...fold.turns import Change, Step
from ...log.requests import HeaderPart, RequestHeader
from ...log.rows import Rows

Cause = Change | HeaderPart | Literal["model", "fork", "pause"]

_LONG_PAUSE_MS = 5 * 60 * 1000
"""The shortest time for which the common providers keep a cache."""


class Miss:
    def __init__(self, fold: SessionFold, step: Step) -> None:
        self.step = step
        self._fold = fold
        self._previous = fold.waste.requests.before(step) or step
        self.pause = elapsed(self._previous.replied, step.started)

    def header_positions(self) -> list[int]:
        """The request headers of the two calls, if they are not the same one."""
        headers = self._fold.request_headers
        before, after = (bisect_left(headers, step.reply_pos or 0) for step in (self._previous, self.step))
        return [headers[before - 1], headers[after - 1]] if 0 < before < after else []

    def causes(self, rows: Rows) -> list[Cause]:
        """The possible causes; empty if the log shows none. `rows` holds the `header_positions`."""
        step, previous = self.step, self._previous
        if (step.provider, step.model) != (previous.provider, previous.model):
            # Another model has another cache, whatever else has changed with it.
            return ["model"]
        causes: list[Cause] = [change for each in self._steps_since_previous() for change in each.changes]
        headers = [RequestHeader.of(rows[pos]) for pos in self.header_positions() if pos in rows]
        if len(headers) == 2:
            causes += headers[1].changes_since(headers[0])
        if previous.turn.inherited and not step.turn.inherited:
            causes.append("fork")
        if (self.pause or 0) >= _LONG_PAUSE_MS:
            causes.append("pause")
        return list(dict.fromkeys(causes))

    def _steps_since_previous(self) -> list[Step]:
        steps = self._fold.tracker.steps.in_order
        start, end = (bisect_right(steps, each.pos, key=lambda step: step.pos) for each in (self._previous, self.step))
        return steps[start:end]

"""When each part of a fold last changed. A revision is the position of the last row that may have changed it."""

from bisect import bisect_right
from operator import attrgetter
from typing import NamedTuple, Protocol

from .items import CallItem


class Stretch(Protocol):
    """A question or a turn: any row up to its end may change it."""

    @property
    def end_pos(self) -> int | None: ...


class _Amendment(NamedTuple):
    revision: int
    pos: int


class Revisions:
    def __init__(self) -> None:
        self.latest = -1
        """The position of the row that was taken last."""
        self._amendments: dict[Stretch, list[_Amendment]] = {}

    def amend(self, stretch: Stretch, pos: int) -> None:
        """Note that the latest row changes what a question or turn holds at `pos`. It may have ended long ago."""
        if stretch.end_pos is not None or pos < self.latest:
            self._amendments.setdefault(stretch, []).append(_Amendment(self.latest, pos))

    def of(self, stretch: Stretch) -> int:
        if stretch.end_pos is None:
            return self.latest
        amendments = self._amendments.get(stretch)
        return max(stretch.end_pos, amendments[-1].revision) if amendments else stretch.end_pos

    def amended_positions(self, stretch: Stretch, since: int) -> list[int]:
        """Where a question or turn has been amended after this revision."""
        amendments = self._amendments.get(stretch, [])
        return [each.pos for each in amendments[bisect_right(amendments, since, key=attrgetter("revision")) :]]

    def reaches_across(self, pos: int) -> bool:
        """Whether a row after this position has changed anything before it."""
        return any(each.pos <= pos < each.revision for amendments in self._amendments.values() for each in amendments)


def revision_of_call(call: CallItem) -> int:
    """The position of the last row that changed a call or its nested calls."""
    latest = max([call.pos, *call.positions()])
    for each in call.with_nested():
        latest = max(latest, each.failed_pos or 0, each.abandoned_pos or 0, each.pruned_pos or 0)
    return latest

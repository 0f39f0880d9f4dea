"""When each part of a fold last changed. A revision is the position of the last row that may have changed it."""

from typing import Protocol

from .items import CallItem


class Stretch(Protocol):
    """A question or a turn: any row up to its end may change it."""

    @property
    def end_pos(self) -> int | None: ...


class Revisions:
    def __init__(self) -> None:
        self.latest = -1
        """The position of the row that was taken last."""
        self._amended: dict[Stretch, int] = {}

    def amend(self, stretch: Stretch) -> None:
        """Note that the latest row changes a question or turn, which may have ended long ago."""
        if stretch.end_pos is not None:
            self._amended[stretch] = self.latest

    def of(self, stretch: Stretch) -> int:
        if stretch.end_pos is None:
            return self.latest
        return self._amended.get(stretch, stretch.end_pos)


def revision_of_call(call: CallItem) -> int:
    """The position of the last row that changed a call or its nested calls."""
    latest = max([call.pos, *call.positions()])
    for each in call.with_nested():
        latest = max(latest, each.failed_pos or 0, each.abandoned_pos or 0, each.pruned_pos or 0)
    return latest

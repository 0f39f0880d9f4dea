"""Tells what a newer DSH wrote from damage. The event alone cannot tell, so the rest of its log decides."""

from typing import Any

from ..log.events import Event
from ..log.newer import event_is_newer, is_a_restart
from .findings import Report
from .rules.shapes import Shape, but_for_novelties


class Novelties:
    """What a log of the newest format has shown of who wrote it. It may show that only after an unknown event."""

    def __init__(self) -> None:
        self.is_newer = False
        self._last_restart = -1
        self._report = Report()
        self._has_blamed = False
        self.needs_second_reading = False
        """Whether something was reported as damage before the log showed that it may be none."""

    def start_reading(self, report: Report) -> None:
        self._report = report
        self._has_blamed = self.needs_second_reading = False

    def take(self, event: Event) -> None:
        if not self.is_newer and event_is_newer(event):
            self.is_newer = True
            self.needs_second_reading |= self._has_blamed
        if is_a_restart(event) and event.pos > self._last_restart:
            self._last_restart = event.pos
            self.needs_second_reading |= self._has_blamed

    def excuses_type(self, event: Event) -> bool:
        """Whether an event of an unknown type may be DSH's own."""
        is_excused = self.is_newer or event.pos < self._last_restart
        self._has_blamed |= not is_excused
        return is_excused

    def excuses_field(self, detail: str, seq: int | None) -> bool:
        """Whether an unknown field or value may be DSH's own. If so, it is noted."""
        if self.is_newer:
            self._report.note("newer_field", seq, detail)
        self._has_blamed |= not self.is_newer
        return self.is_newer

    def flaw(self, shape: Shape, value: Any, name: str, seq: int | None) -> str | None:
        """The path to a value's flaw, unless all that is odd in it is excused. `name` goes before the path."""
        flaw = shape(value)
        if flaw is None:
            return None
        real_flaw = but_for_novelties(shape, value)
        if real_flaw is None and self.excuses_field(f"{name}{flaw}".replace(": .", ": "), seq):
            return None
        return flaw if real_flaw is None else real_flaw

"""One log and its fold, kept up with the file."""

import itertools
import os
import threading
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from ..home.folders import Stamp, stamp_of
from ..log.events import Event, parse_line
from ..log.faults import Fault, LogChangedError
from ..log.lines import Lines
from ..log.reader import LogReader
from ..log.skim import skim_line
from ..views.calls import CallRef
from ..views.fold import SessionFold
from ..views.notices import Notice
from ..views.summary import Summary

T = TypeVar("T")
Parser = Callable[[bytes, int], Event | Fault | None]

_MAX_RESTARTS = 20
_BYTES_PER_MESSAGE = 700
_PROCESS = os.urandom(3).hex()
_readings = itertools.count()


class LogBusyError(Exception):
    """The log kept being replaced while it was read."""


def _with_data(item: Event | Fault) -> Event | Fault:
    """Where damage has taken a step's start, its number comes from its first chunk, which may be unparsed."""
    if isinstance(item, Event) and item.unparsed and isinstance(parsed := parse_line(item.unparsed, item.pos), Event):
        item.data = parsed.data
    return item


class LoadedLog:
    """Go through `use`, which holds the lock and brings the fold up to date."""

    def __init__(self, path: str, parser: Parser = skim_line) -> None:
        self.path = path
        self.stamp: Stamp | None = None
        self.lock = threading.RLock()
        self._parser = parser
        self._problem: str | None = None
        self._start(LogReader(path))

    def _start(self, reader: LogReader) -> None:
        self._reader, self.fold, self.stamp = reader, SessionFold(), None
        self.epoch = f"{_PROCESS}{next(_readings)}"
        """Revisions are comparable only within one epoch: one reading of one file."""
        self.memo: dict[object, tuple[object, object]] = {}
        self._summary: Summary | None = None

    @property
    def progress(self) -> float:
        return self._reader.progress

    @property
    def weight(self) -> int:
        """An estimate of the memory held, in bytes."""
        fold = self.fold
        return 20_000 + 2 * fold.conversation.characters + _BYTES_PER_MESSAGE * len(fold.surface.history)

    def use(self, work: Callable[[], T]) -> T:
        with self.lock:
            for _ in range(_MAX_RESTARTS):
                try:
                    self._catch_up()
                    return work()
                except LogChangedError:
                    self._start(self._reader.restarted())
        raise LogBusyError(self.path)

    def _catch_up(self) -> None:
        stamp = stamp_of(self.path)
        if stamp and stamp == self.stamp and not self._problem:
            return
        if self._problem:
            self._start(LogReader(self.path))
        self._problem = self._summary = None
        try:
            if stamp is None:
                raise OSError("not a readable file")
            self._read()
        except LogChangedError:
            raise
        except Exception as error:  # whatever one log does to us must stay that log's problem
            self._problem = getattr(error, "strerror", None) or f"{type(error).__name__}: {error}"
        self.stamp = stamp

    def _read(self) -> None:
        take, parse, ledger = self.fold.take, self._parser, self.fold.ledger
        for item in self._reader.read():
            if isinstance(item, Fault):
                take(item)
                continue
            for pos, line in item:
                if event := parse(line, pos):
                    take(event if ledger.step else _with_data(event))

    @property
    def readable(self) -> bool:
        return self._problem is None

    def notices(self) -> list[Notice]:
        """The fold's, and those about the file as it is now."""
        fold, tail = self.fold, self._reader.tail
        notices = fold.notices.all()
        if self._reader.header_shares_frame:
            notices.insert(0, Notice("header_frame", byte=0))
        if tail:
            notices.append(fold.notice_here(tail.kind, byte=tail.byte))
        if self._problem:
            notices.append(fold.notice_here("unreadable", self._problem))
        elif fold.revision < 0 and not notices:
            notices.append(Notice("empty_log"))
        return notices

    def summary(self) -> Summary:
        if self._summary is None:
            self._summary = Summary.of(self.fold, self.notices())
        return self._summary

    def events_at(self, positions: Iterable[int], parse: Parser = parse_line) -> Iterator[Event]:
        for pos, line in self._reader.map().lines_at(positions):
            event = parse(line, pos)
            # A part that opening skipped may be unreadable while the rest of its row is fine.
            if isinstance(event := event if isinstance(event, Event) else skim_line(line, pos), Event):
                yield event

    def rows_at(self, positions: Iterable[int], parse: Parser = parse_line) -> dict[int, Event]:
        return {event.pos: event for event in self.events_at(positions, parse)}

    def lines_from(self, pos: int) -> Iterator[Lines | Fault]:
        return self._reader.map().lines_from(pos)

    def rows_of_calls(self, groups: list[list[CallRef]]) -> Iterator[dict[int, Event]]:
        """The rows for each group of calls, in one pass, since a one-frame log can only be read from its start."""
        wanted = [{pos for call in calls for pos in call.positions()} for calls in groups]
        events = self.events_at(set[int]().union(*wanted))
        held: dict[int, Event] = {}
        reached = -1
        for positions in wanted:
            last = max(positions, default=-1)
            while reached < last and (event := next(events, None)):
                held[event.pos], reached = event, event.pos
            yield {pos: held.pop(pos) for pos in positions if pos in held}

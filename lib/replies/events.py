"""The raw log, page by page. A page starts `after` a seq or, as `@n`, after a place in a log with disordered seqs."""

from bisect import bisect_right
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ..fold.keys import Key
from ..fold.session import SessionFold
from ..log.events import Event, parse_line
from ..log.faults import Fault
from ..log.lines import Lines
from ..log.slim import SLIMMED_TYPES, slim
from ..log.values import Json, dump_json

MAX_PAGE_BYTES = 8 * 1024 * 1024
UNREADABLE = "viewer/unreadable"
"""The type of the stand-in for a row that is no event."""


@dataclass(slots=True)
class EventPage:
    events: list[Json]
    next: Key | None
    last: Key | None
    """Where to go on from when the log has grown."""
    raw_bytes: int
    """What the page's stretch of the log takes as logged."""
    saved_bytes: int
    types: dict[str, int]


@dataclass(frozen=True, slots=True)
class EventQuery:
    after: Key | None
    limit: int
    slim: bool
    type_contains: str

    def starts_before(self, event: Event) -> bool:
        if self.after is None:
            return True
        if isinstance(self.after, str):
            return event.pos > _position_in(self.after)
        return (event.seq or -1) > self.after


def _position_in(key: str) -> int:
    return int(key.removeprefix("@"))


def reading_start(fold: SessionFold, after: Key | None) -> int:
    """Where to read from for a page: the start of the step before it, since slimming needs a whole stream."""
    steps = fold.ledger.steps.in_order
    if isinstance(after, str):
        index = bisect_right(steps, _position_in(after), key=lambda step: step.pos)
    elif after is not None and fold.seqs_in_order:
        index = bisect_right(steps, after, key=lambda step: int(step.key))
    else:
        index = 0
    return steps[index - 1].pos if index else 0


def event_page(fold: SessionFold, lines: Iterable[Lines | Fault], query: EventQuery) -> EventPage:
    """`lines` begin at `reading_start`."""
    page = EventPage([], None, query.after, 0, 0, dict(fold.type_counts))
    sizes = _LineSizes()
    events = _parse(lines, sizes)
    started = False
    for event in slim(events) if query.slim else events:
        started = started or query.starts_before(event)
        own_bytes, dropped_bytes = sizes.take_up_to(event.pos)
        row = event.row
        if not started or row is None or query.type_contains not in f"{row['type']} {event.type}":
            continue
        if len(page.events) >= query.limit or page.raw_bytes - page.saved_bytes > MAX_PAGE_BYTES:
            page.next = page.last
            break
        sent_bytes = own_bytes
        if query.slim and event.type in SLIMMED_TYPES:
            sent_bytes = min(own_bytes, len(dump_json(row)) + 1)
        page.events.append(row)
        page.last = event.seq if fold.seqs_in_order and event.seq is not None else f"@{event.pos}"
        page.raw_bytes += own_bytes + dropped_bytes
        page.saved_bytes += own_bytes + dropped_bytes - sent_bytes
    return page


class _LineSizes:
    """The sizes of the lines that have been parsed, until their events are sent or dropped."""

    def __init__(self) -> None:
        self._sizes: deque[tuple[int, int]] = deque()

    def add(self, pos: int, size: int) -> None:
        self._sizes.append((pos, size))

    def take_up_to(self, wanted: int) -> tuple[int, int]:
        """The size of the line at a position, and that of the lines before it which slimming has dropped."""
        dropped = 0
        pos, size = self._sizes.popleft()
        while pos != wanted:
            dropped += size
            pos, size = self._sizes.popleft()
        return size, dropped


def _parse(items: Iterable[Lines | Fault], sizes: _LineSizes) -> Iterator[Event]:
    for item in items:
        if isinstance(item, Fault):
            sizes.add(item.pos or 0, 0)
            yield _stand_in(item)
            continue
        for pos, line in item:
            parsed = parse_line(line, pos)
            event = _stand_in(parsed) if isinstance(parsed, Fault) else parsed
            if event and event.type != "session":
                sizes.add(pos, len(line))
                yield event


def _stand_in(fault: Fault) -> Event:
    data = {"kind": fault.kind, "bytes": fault.size, "text": fault.detail}
    return Event(UNREADABLE, None, None, data, fault.pos or 0, row={"type": UNREADABLE, "data": data})

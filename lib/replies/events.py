"""The raw log, page by page. A page starts `after` a seq or, as `@n`, after a place in a log with disordered seqs."""

import sys
from bisect import bisect_right
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ..common.values import Json, dump_json
from ..fold.keys import Key
from ..fold.session import SessionFold
from ..log.events import Event, parse_line
from ..log.faults import Fault
from ..log.lines import Lines
from ..log.slim import slim

MAX_PAGE_BYTES = 8 * 1024 * 1024
UNREADABLE = "viewer/unreadable"
"""The type of the stand-in for a row that is not an event, or for a frame that could not be decoded."""


@dataclass(slots=True)
class Unsettled:
    """A page's last events, from a step that has no message yet. Once it has one, slimming may drop some of them."""

    events: int
    raw_bytes: int
    after: Key | None
    """The `after` with which to ask for these events again."""


@dataclass(slots=True)
class EventPage:
    events: list[Json]
    next: Key | None
    last: Key | None
    """The `after` with which to continue once the log has grown."""
    raw_bytes: int
    """The size, as logged, of the rows of the wanted types in the page's part of the log."""
    saved_bytes: int
    types: dict[str, int]
    unsettled: Unsettled | None = None


@dataclass(frozen=True, slots=True)
class EventQuery:
    after: Key | None
    limit: int
    slim: bool
    type_contains: str

    def starts_before(self, event: Event, seq_before: int) -> bool:
        """Whether the page starts before this event. If the event has no seq, `seq_before`, the last one, is used."""
        if self.after is None:
            return True
        if isinstance(self.after, str):
            return event.pos > _position_in(self.after)
        return seq_before >= self.after if event.seq is None else event.seq > self.after

    def wants(self, event: Event) -> bool:
        """Whether the event passes the type filter, by its logged type or by that type's newest name."""
        return event.row is not None and self.type_contains.casefold() in f"{event.row['type']} {event.type}".casefold()


def _position_in(key: str) -> int:
    return int(key.removeprefix("@"))


def reading_start(fold: SessionFold, after: Key | None) -> int:
    """Where to read from for a page: the start of the step before it, since slimming needs a whole stream."""
    steps = fold.tracker.steps.in_order
    if isinstance(after, str):
        index = bisect_right(steps, _position_in(after), key=lambda step: step.pos)
    elif after is not None and fold.seqs_in_order:
        index = bisect_right(steps, after, key=lambda step: int(step.key))
    else:
        index = 0
    return steps[index - 1].pos if index else 0


def event_page(
    fold: SessionFold, lines: Iterable[Lines | Fault], skipped: dict[int, Fault], query: EventQuery
) -> EventPage:
    """Build a page of events. `lines` begin at `reading_start`; `skipped` has undecodable parts by the row before."""
    page = EventPage([], None, query.after, 0, 0, dict(fold.type_counts))
    step = fold.tracker.step
    unsettled_from = step.pos if query.slim and step and step.reply_pos is None else sys.maxsize
    for event, logged in _from_start(_with_logged_rows(_parse(lines, skipped), query), query):
        is_listed = query.wants(event)
        if is_listed and (len(page.events) >= query.limit or page.raw_bytes - page.saved_bytes > MAX_PAGE_BYTES):
            page.next = page.last
            break
        if event.pos > unsettled_from and page.unsettled is None:
            page.unsettled = Unsettled(0, 0, page.last)
        raw_bytes = sum(row.size for row in logged if query.wants(row.event))
        page.raw_bytes += raw_bytes
        page.saved_bytes += raw_bytes - (_sent_bytes(event, logged[-1]) if is_listed else 0)
        page.last = event.seq if fold.seqs_in_order and event.seq is not None else f"@{event.pos}"
        if is_listed and event.row:
            page.events.append(event.row)
        if page.unsettled:
            page.unsettled.events += is_listed
            page.unsettled.raw_bytes += raw_bytes
    return page


class _LoggedRow(NamedTuple):
    event: Event
    size: int


_Sent = tuple[Event, list[_LoggedRow]]
"""An event as it is sent, with its logged rows: those that slimming dropped before it, then its own."""


def _sent_bytes(event: Event, logged: _LoggedRow) -> int:
    return logged.size if event is logged.event else len(dump_json(event.row)) + 1


def _from_start(events: Iterator[_Sent], query: EventQuery) -> Iterator[_Sent]:
    seq_before = -1
    for event, logged in events:
        if query.starts_before(event, seq_before):
            yield event, logged
            yield from events
        elif event.seq is not None:
            seq_before = event.seq + event.span - 1


def _with_logged_rows(rows: Iterable[_LoggedRow], query: EventQuery) -> Iterator[_Sent]:
    unsent: deque[_LoggedRow] = deque()

    def events() -> Iterator[Event]:
        for row in rows:
            unsent.append(row)
            yield row.event

    for event in slim(events()) if query.slim else events():
        logged = [unsent.popleft()]
        while logged[-1].event.pos != event.pos:
            logged.append(unsent.popleft())
        yield event, logged


def _parse(items: Iterable[Lines | Fault], skipped: dict[int, Fault]) -> Iterator[_LoggedRow]:
    """Every row but the header, and a stand-in for whatever could not be read."""
    for item in items:
        if isinstance(item, Fault):
            yield _LoggedRow(_stand_in(item, item.pos or 0), 0)
            continue
        for pos, line in item:
            parsed = parse_line(line, pos)
            event = _stand_in(parsed, pos) if isinstance(parsed, Fault) else parsed
            if event and event.type != "session":
                yield _LoggedRow(event, len(line))
            if fault := skipped.get(pos):
                yield _LoggedRow(_stand_in(fault, pos + 1), 0)  # no row begins there


def _stand_in(fault: Fault, pos: int) -> Event:
    data = {"kind": fault.kind, "bytes": fault.size, "text": fault.detail}
    return Event(UNREADABLE, None, None, data, pos, row={"type": UNREADABLE, "data": data})

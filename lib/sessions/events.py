"""The raw log, page by page."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass

from ..log.events import Event, parse_line
from ..log.faults import Fault
from ..log.slim import slim as slim_events
from ..log.values import Json, dump_json
from ..views.keys import Key
from .loaded import LoadedLog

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


def _key(event: Event, in_order: bool) -> Key:
    return event.seq if in_order and event.seq is not None else f"@{event.pos}"


def _events_from(log: LoadedLog, pos: int, sizes: dict[int, int]) -> Iterator[Event]:
    for item in log.lines_from(pos):
        lines = [(item.pos or 0, None)] if isinstance(item, Fault) else item
        for at, line in lines:
            event = item if line is None else parse_line(line, at)
            if isinstance(event, Fault):
                data = {"kind": event.kind, "bytes": event.size, "text": event.detail}
                event = Event(UNREADABLE, None, None, data, at, row={"type": UNREADABLE, "data": data})
            if isinstance(event, Event) and event.type != "session":
                sizes[at] = len(line or b"")
                yield event


def _start_of_step(log: LoadedLog, after: Key | None) -> int:
    """Slimming needs a step's stream from its start."""
    steps = log.fold.ledger.steps.items
    if isinstance(after, str):
        index = bisect_right(steps, int(after[1:]), key=lambda step: step.pos)
    elif after is not None and log.fold.seqs_in_order:
        index = bisect_right(steps, after, key=lambda step: int(step.key))
    else:
        index = 0
    return steps[index - 1].pos if index else 0


def event_page(log: LoadedLog, after: Key | None, limit: int, slim: bool, type_filter: str) -> EventPage:
    """`after` is a seq or, as `@n`, a place in a log whose seqs are out of order."""
    sizes: dict[int, int] = {}
    events = _events_from(log, _start_of_step(log, after), sizes)
    page = EventPage([], None, after, 0, 0, dict(log.fold.types))
    passed, sent = after is None, 0
    for event in slim_events(events) if slim else events:
        if not passed:
            passed = event.pos > int(after[1:]) if isinstance(after, str) else (event.seq or -1) > (after or 0)
        wanted = passed and event.row is not None and type_filter in event.row["type"] + " " + event.type
        if wanted and (len(page.events) >= limit or sent > MAX_PAGE_BYTES):
            page.next = page.last
            break
        own, dropped = sizes.pop(event.pos), 0
        while sizes and (earliest := next(iter(sizes))) < event.pos:
            dropped += sizes.pop(earliest)
        if wanted and event.row:
            shrunk = slim and event.type in ("assistant/message", "assistant/chunk")
            size = min(own, len(dump_json(event.row)) + 1) if shrunk else own
            page.events.append(event.row)
            page.last, sent = _key(event, log.fold.seqs_in_order), sent + size
            page.raw_bytes += own + dropped
            page.saved_bytes += own + dropped - size
    return page

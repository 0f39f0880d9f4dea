"""Events read again by their positions."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence

from .events import Event, parse_line
from .faults import Fault
from .logmap import LogMap
from .skim import skim_line

Parser = Callable[[bytes, int], Event | Fault | None]
Rows = dict[int, Event]
"""Events by their position."""


def events_at(log_map: LogMap, positions: Iterable[int], parse: Parser = parse_line) -> Iterator[Event]:
    """The events at these positions, in log order."""
    for pos, line in log_map.lines_at(positions):
        event = parse(line, pos)
        if not isinstance(event, Event):
            # A part that skimming leaves out may be unreadable while the rest of its row is fine.
            event = skim_line(line, pos)
        if isinstance(event, Event):
            yield event


def rows_at(log_map: LogMap, positions: Iterable[int], parse: Parser = parse_line) -> Rows:
    return {event.pos: event for event in events_at(log_map, positions, parse)}


def rows_in_groups(log_map: LogMap, groups: Sequence[Collection[int]], parse: Parser = parse_line) -> Iterator[Rows]:
    """The rows of each group of positions. It takes one pass, since a one-frame log can only be read from its start."""
    wanted = list(set[int]().union(*groups))  # the set itself would hold several times the memory all the while
    events = events_at(log_map, wanted, parse)
    read_ahead: Rows = {}
    reached = -1
    for positions in groups:
        last = max(positions, default=-1)
        while reached < last and (event := next(events, None)):
            read_ahead[event.pos] = event
            reached = event.pos
        yield {pos: read_ahead.pop(pos) for pos in positions if pos in read_ahead}

"""Parses one line of a log into an event."""

import re
from dataclasses import dataclass

from ..common.values import SAFE_INTEGER, Json, TooDeepError, TooLargeError, as_dict, as_int, as_list, parse_json
from .faults import Fault, FaultKind
from .vocabulary import CHUNK, KNOWN_TYPES, PACKED_ROWS, RENAMED_TYPES

_EXCERPT_BYTES = 300
_IN_CURLY_QUOTES = re.compile('[{,] ?(?:“|”)[a-zA-Z]+(?:“|”) ?:|[{,] ?"[a-zA-Z]+": ?“'.encode())
IN_SECONDS = range(10**9, 10**11)
"""The times that can only be seconds: as milliseconds they would lie in the early 1970s."""
_USUAL_TYPES = KNOWN_TYPES - PACKED_ROWS.keys() - RENAMED_TYPES.keys()


@dataclass(slots=True)
class Event:
    type: str
    """The event's type, under its newest name. Every row of a v0 or v1 stream is an `assistant/chunk`."""
    seq: int | None
    time: int | None
    data: Json
    pos: int
    """Where its line begins in the log's decoded text."""
    span: int = 1
    """How many seqs the row stands for."""
    row: Json | None = None
    """The row as logged, less what skimming left out."""
    unparsed: bytes | None = None
    """The line of a skimmed stream row, which is parsed only if no message follows it."""

    @property
    def replaces(self) -> tuple[int | None, int | None] | None:
        """The seqs of the first and last node that this event replaces on the surface."""
        op = self.row.get("surfaceOp") if self.row else None
        if type(op) is not dict or op.get("op") != "replace":
            return None
        first = op.get("startSeq", op.get("start"))
        last = op.get("endSeq", op.get("end"))
        return as_int(first), as_int(last)

    @property
    def source_seq(self) -> int | None:
        """The first event that this one cites."""
        sources = as_list(self.row.get("sourceEventSeqs")) if self.row else []
        if not sources:
            return None
        first = sources[0]
        is_range = type(first) is list and len(first) > 0
        return as_int(first[0] if is_range else first)

    @property
    def ignorable(self) -> bool:
        """Whether a DSH that does not know its type skips it."""
        return self.row is not None and self.row.get("ignorable") is True

    def parsed(self) -> "Event":
        """This event with its data, which is parsed now if skimming left it unparsed."""
        if self.unparsed is None:
            return self
        event = parse_line(self.unparsed, self.pos)
        return event if isinstance(event, Event) else self


def milliseconds(logged: int | None) -> int | None:
    return logged * 1000 if logged is not None and logged in IN_SECONDS else logged


def event_of(row: Json, pos: int) -> Event:
    kind: str = row["type"]
    seq = row.get("seq")
    time = row.get("time")
    data = row.get("data")
    # Nearly every row is of a usual type and has a sound envelope, and needs none of the conversions below.
    if (
        kind in _USUAL_TYPES
        and type(data) is dict
        and type(seq) is int
        and type(time) is int
        and 0 <= seq < SAFE_INTEGER
        and IN_SECONDS.stop <= time < SAFE_INTEGER
    ):
        return Event(kind, seq, time, data, pos, 1, row)
    data = as_dict(data)
    if kind in PACKED_ROWS:
        chunks = len(as_list(data.get("dt"))) + 1
        return Event(CHUNK, as_int(row.get("seq0")), milliseconds(as_int(row.get("time0"))), data, pos, chunks, row)
    return Event(RENAMED_TYPES.get(kind, kind), as_int(seq), milliseconds(as_int(time)), data, pos, 1, row)


def parse_line(line: bytes, pos: int) -> Event | Fault | None:
    """The event in a line, or why there is none. None for a blank line."""
    kind: FaultKind = "bad_row"
    try:
        row = parse_json(line)
        if type(row) is dict and type(row.get("type")) is str:
            return event_of(row, pos)
    except UnicodeDecodeError:
        kind = "not_utf8"
    except TooDeepError:
        kind = "too_deep"
    except TooLargeError:
        kind = "row_too_large"
    except ValueError:
        if not line.strip(b"\xef\xbb\xbf \t\r\n"):
            return None
        if _IN_CURLY_QUOTES.search(line):
            kind = "curly_quotes"
    excerpt = line[:_EXCERPT_BYTES].decode("utf-8", "replace").strip()
    return Fault(kind, size=len(line), pos=pos, detail=excerpt)

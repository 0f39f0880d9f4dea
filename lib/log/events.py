"""A line as an event, by a full parse or by a shortcut past the bytes that opening a session does not need."""

import re
from dataclasses import dataclass
from typing import Any

from .faults import Fault
from .values import Json, TooDeepError, TooLargeError, as_dict, as_int, as_list, parse_json
from .vocabulary import CHUNK, KNOWN_TYPES, PACKED_ROWS, RENAMED_TYPES

_EXCERPT_BYTES = 300
_USUAL_TYPES = KNOWN_TYPES - PACKED_ROWS.keys() - RENAMED_TYPES.keys()


@dataclass(slots=True)
class Event:
    type: str
    """Under its newest name. Every row of a v0 or v1 stream is an `assistant/chunk`."""
    seq: int | None
    time: int | None
    data: Json
    pos: int
    span: int = 1
    """How many seqs the row stands for."""
    row: Json | None = None
    """The row as logged, less what a shortcut left out."""
    unparsed: bytes | None = None
    """The line of a stream row, which is parsed only if no message follows it."""

    @property
    def replaces(self) -> tuple[int | None, int | None] | None:
        """The seqs of the first and last node that this event replaces on the surface."""
        op = self.row.get("surfaceOp") if self.row else None
        if type(op) is not dict or op.get("op") != "replace":
            return None
        return as_int(op.get("startSeq", op.get("start"))), as_int(op.get("endSeq", op.get("end")))

    @property
    def source_seq(self) -> int | None:
        sources = as_list(self.row.get("sourceEventSeqs")) if self.row else []
        first: Any = sources[0] if sources else None
        return as_int(first[0] if type(first) is list and first else first)


def event_of(row: Json, pos: int) -> Event:
    kind: str = row["type"]
    seq, time, data = row.get("seq"), row.get("time"), row.get("data")
    if (
        type(seq) is int
        and type(time) is int
        and type(data) is dict
        and kind in _USUAL_TYPES
        and 0 <= seq | time < 2**53
    ):
        return Event(kind, seq, time, data, pos, 1, row)
    data = as_dict(data)
    if kind in PACKED_ROWS:
        span = len(as_list(data.get("dt"))) + 1
        return Event(CHUNK, as_int(row.get("seq0")), as_int(row.get("time0")), data, pos, span, row)
    return Event(RENAMED_TYPES.get(kind, kind), as_int(seq), as_int(time), data, pos, 1, row)


def parse_line(line: bytes, pos: int) -> Event | Fault | None:
    """None for a blank line."""
    kind = "bad_row"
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
    return Fault(kind, size=len(line), pos=pos, detail=line[:_EXCERPT_BYTES].decode("utf-8", "replace").strip())


_NUMBER = rb"(0|[1-9]\d{0,14})"
_shortcut = re.compile(
    rb'\{"type":"(?:(assistant/message)"|(tool/result)"'
    rb'|assistant/chunk","seq":%b,"time":%b,"data":\{'
    rb'|(?:text|reasoning|tool-call)-chunks","seq0":%b,"time0":%b,"data":\{[^\[{]*"dt":\[([-\d,]*)\])'
    % ((_NUMBER,) * 4)
).match
_APPENDED = b'},"surfaceOp":"append"}\n'
_SOURCES = b'},"sourceEventSeqs":['


def skim_line(line: bytes, pos: int) -> Event | Fault | None:
    """As `parse_line`, less a reply's stream and sources and a result's `meta`, and with stream rows left unparsed.

    Quotes inside JSON strings are escaped, so the markers that are cut at can only be structure. A cut at the wrong
    depth leaves brackets unbalanced, and the row is then parsed whole, as is any row that DSH did not spell itself.
    """
    match = _shortcut(line)
    if match is None:
        return parse_line(line, pos)
    reply, result, seq, time, seq0, time0, gaps = match.groups()
    if reply or result:
        shortened = _without_stream(line) if reply else _without_meta(line)
        event = parse_line(shortened, pos) if shortened else None
        if isinstance(event, Event) and event.data.keys() >= (_REPLY_KEYS if reply else _RESULT_KEYS):
            return event
    elif line.endswith(b"}}\n"):
        if seq0:
            return Event(CHUNK, int(seq0), int(time0), {}, pos, gaps.count(b",") + 2 if gaps else 1, None, line)
        if b'"error"' not in line:  # a failed attempt's end is needed at once
            return Event(CHUNK, int(seq), int(time), {}, pos, 1, None, line)
    return parse_line(line, pos)


_RESULT_KEYS = {"turn", "step", "message"}
_REPLY_KEYS = {*_RESULT_KEYS, "usage"}


def _without_stream(line: bytes) -> bytes | None:
    if line.endswith(b"]" + _APPENDED):
        cut = line.find(b',"stream":[')
        return line[:cut] + _APPENDED if cut > 0 and line.find(b'"interrupted"', cut) < 0 else None
    if line.endswith(b"]" + _APPENDED[1:]) and (cut := line.rfind(_SOURCES)) > 0:
        return line[:cut] + _APPENDED
    return None


def _without_meta(line: bytes) -> bytes | None:
    end = line.rfind(_SOURCES)
    cut = line.find(b',"meta":{', 0, max(end, 0))
    return line[:cut] + line[end:] if cut > 0 else None

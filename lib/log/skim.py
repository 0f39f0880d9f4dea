"""A shortcut past the bytes that folding does not need: streams, a reply's sources and a result's `meta`.

Quotes inside JSON strings are escaped, so the markers that rows are cut at can only be structure. A cut at the wrong
depth leaves brackets unbalanced, and the row is then parsed whole, as is any row that DSH did not spell itself.
"""

import re

from .events import Event, parse_line
from .faults import Fault
from .vocabulary import CHUNK

_REPLY_START = b'{"type":"assistant/message"'
_RESULT_START = b'{"type":"tool/result"'
_RESULT_KEYS = {"turn", "step", "message"}
_REPLY_KEYS = {*_RESULT_KEYS, "usage"}

_STREAM = b',"stream":['
_CHUNK_RECORD = b'{"type":"chunk"'
_META = b',"meta":{'
_SOURCES = b'},"sourceEventSeqs":['
_APPENDED = b'},"surfaceOp":"append"}\n'
_APPENDED_AFTER_STREAM = b']},"surfaceOp":"append"}\n'
_APPENDED_AFTER_SOURCES = b'],"surfaceOp":"append"}\n'

_NUMBER = rb"(0|[1-9]\d{0,14})"
_match_chunk_row = re.compile(rb'\{"type":"assistant/chunk","seq":%b,"time":%b,"data":\{' % (_NUMBER, _NUMBER)).match
_match_packed_row = re.compile(
    rb'\{"type":"(?:text|reasoning|tool-call)-chunks","seq0":%b,"time0":%b,"data":\{[^\[{]*"dt":\[([-\d,]*)\]'
    % (_NUMBER, _NUMBER)
).match


def skim_line(line: bytes, pos: int) -> Event | Fault | None:
    """As `parse_line`, less those parts, and with the rows of a v0 or v1 stream left unparsed."""
    event = None
    if line.endswith(b"}}\n"):
        event = _stream_row(line, pos)
    elif line.startswith(_REPLY_START):
        event = _parse_shortened(_without_stream(line), pos, _REPLY_KEYS)
    elif line.startswith(_RESULT_START):
        event = _parse_shortened(_without_meta(line), pos, _RESULT_KEYS)
    return event or parse_line(line, pos)


def _stream_row(line: bytes, pos: int) -> Event | None:
    if packed := _match_packed_row(line):
        seq, time, gaps = packed.groups()
        chunks = gaps.count(b",") + 2 if gaps else 1
        return Event(CHUNK, int(seq), int(time), {}, pos, chunks, None, line)
    single = _match_chunk_row(line)
    if single and b'"error"' not in line:  # a failed attempt's end is needed at once
        seq, time = single.groups()
        return Event(CHUNK, int(seq), int(time), {}, pos, 1, None, line)
    return None


def _parse_shortened(line: bytes | None, pos: int, needed_keys: set[str]) -> Event | None:
    """None if the cut has taken more than it should, as it does where the keys are in another order."""
    event = parse_line(line, pos) if line else None
    if isinstance(event, Event) and event.data.keys() >= needed_keys:
        return event
    return None


def _without_stream(line: bytes) -> bytes | None:
    if line.endswith(_APPENDED_AFTER_STREAM):
        cut = line.find(_STREAM)
        within_stream = max(cut, line.rfind(_CHUNK_RECORD))
        if line.find(b'"interrupted"', within_stream) >= 0:  # the stream is not the last key after all
            return None
    elif line.endswith(_APPENDED_AFTER_SOURCES):
        cut = line.rfind(_SOURCES)
    else:
        return None
    return line[:cut] + _APPENDED if cut > 0 else None


def _without_meta(line: bytes) -> bytes | None:
    end = line.rfind(_SOURCES)
    cut = line.find(_META, 0, max(end, 0))
    return line[:cut] + line[end:] if cut > 0 else None

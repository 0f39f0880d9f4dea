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

_STREAM_ROW_END = b"}}\n"
_STREAM = b',"stream":['
_CHUNK_RECORD = b'{"type":"chunk"'
_META = b',"meta":{'
_NO_HUNKS = b'"diffs":[]'
"""Marks a `meta` that is kept, since it tells that a `write` changed nothing. It holds little else but a path."""
_SMALL_META_BYTES = 5000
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
_match_step_row = re.compile(
    rb'\{"type":"step/(start|end)","seq":%b,"time":%b,"data":\{"turn":%b,"step":%b\}\}\n' % ((_NUMBER,) * 4)
).fullmatch
_STEP_TYPES = {b"start": "step/start", b"end": "step/end"}


def skim_line(line: bytes, pos: int) -> Event | Fault | None:
    """Like `parse_line`, but skips what folding does not need, and leaves the rows of a v0 or v1 stream unparsed."""
    shortcut = _SHORTCUTS.get(line[:_START_BYTES])
    if shortcut and (event := shortcut(line, pos)):
        return event
    return parse_line(line, pos)


def _packed_row(line: bytes, pos: int) -> Event | None:
    packed = _match_packed_row(line)
    if packed is None or not line.endswith(_STREAM_ROW_END):
        return None
    seq, time, gaps = packed.groups()
    chunks = gaps.count(b",") + 2 if gaps else 1
    return Event(CHUNK, int(seq), int(time), {}, pos, chunks, None, line)


def _chunk_row(line: bytes, pos: int) -> Event | None:
    single = _match_chunk_row(line)
    if single is None or not line.endswith(_STREAM_ROW_END):
        return None
    if b'"error"' in line:  # a failed attempt's end is needed at once
        return None
    seq, time = single.groups()
    return Event(CHUNK, int(seq), int(time), {}, pos, 1, None, line)


def _step_row(line: bytes, pos: int) -> Event | None:
    """Read a `step/start` or `step/end` row by pattern. They are a third of all rows, and this beats parsing them."""
    matched = _match_step_row(line)
    if matched is None:
        return None
    kind, seq, time, turn, step = matched.groups()
    return Event(_STEP_TYPES[kind], int(seq), int(time), {"turn": int(turn), "step": int(step)}, pos)


def _reply_row(line: bytes, pos: int) -> Event | None:
    return _parse_shortened(_without_stream(line), pos, _REPLY_KEYS) if line.startswith(_REPLY_START) else None


def _result_row(line: bytes, pos: int) -> Event | None:
    if not line.startswith(_RESULT_START):
        return None
    return _parse_shortened(_without_meta(line), pos, _RESULT_KEYS)


_START_BYTES = 20
_SHORTCUTS = {
    b'{"type":"assistant/m': _reply_row,
    b'{"type":"tool/result': _result_row,
    b'{"type":"step/start"': _step_row,
    b'{"type":"step/end","': _step_row,
    b'{"type":"assistant/c': _chunk_row,
    b'{"type":"text-chunks': _packed_row,
    b'{"type":"reasoning-c': _packed_row,
    b'{"type":"tool-call-c': _packed_row,
}
"""The shortcut for each kind of row, keyed by the row's first `_START_BYTES` bytes."""


def _parse_shortened(line: bytes | None, pos: int, needed_keys: set[str]) -> Event | None:
    """Parse a row from which a part was cut. None if a needed key went too, as when the keys are in another order."""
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
    if cut <= 0 or line.find(_NO_HUNKS, cut, cut + _SMALL_META_BYTES) >= 0:
        return None
    return line[:cut] + line[end:]

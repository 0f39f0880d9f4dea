"""Writes the repaired form of a log. Frames that need no change are copied byte for byte."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain
from typing import BinaryIO

from ..log import frames
from ..log.codec import compress_frame, frame_options, zstd
from ..log.events import Event, parse_line
from ..log.lines import Lines, LineSplitter
from ..log.reader import Extent
from ..log.values import dump_json
from .diagnosis import Diagnosis, header_stands_alone
from .findings import Edit


def repaired_bytes(source: BinaryIO, diagnosis: Diagnosis) -> Iterator[bytes]:
    reader, edits = diagnosis.reader, diagnosis.report.edits
    if not reader.compressed:
        yield from _rows(frames.file_pieces(source, 0, reader.extents[-1].end), 0, edits)
        return
    edited = sorted(edits)
    for frame in _whole_lines(reader.extents):
        header_must_move = frame.start == 0 and not header_stands_alone(reader)
        touched = bisect_left(edited, frame.pos) < bisect_left(edited, frame.pos + frame.size)
        if not (touched or frame.torn or header_must_move):
            yield from frames.file_pieces(source, frame.start, frame.end)
            continue
        pieces = (frames.inflate_torn if frame.torn else frames.inflate)(source, frame.start, frame.end)
        rows = _rows(pieces, frame.pos, edits)
        if header_must_move:
            yield compress_frame(next(rows))
        yield from _one_frame(rows)


def _whole_lines(frames: list[Extent]) -> Iterator[Extent]:
    """The frames, with those that share a row joined."""
    joined: Extent | None = None
    for frame in frames:
        joined = replace(frame, start=joined.start, pos=joined.pos, size=joined.size + frame.size) if joined else frame
        if (frame.ends_line and frame.size) or frame is frames[-1]:
            yield joined
            joined = None


def _one_frame(rows: Iterator[bytes]) -> Iterator[bytes]:
    if first := next(rows, None):
        compressor = zstd.ZstdCompressor(options=frame_options())
        yield from map(compressor.compress, chain([first], rows))
        yield compressor.flush()


def _rows(pieces: Iterable[bytes], pos: int, edits: dict[int, list[Edit]]) -> Iterator[bytes]:
    """The whole lines, edited. A last line without its end is kept only if the diagnosis found it whole."""
    splitter = LineSplitter(pos)
    for item in chain.from_iterable(map(splitter.feed, pieces)):
        if isinstance(item, Lines):
            yield from filter(None, (_edited(line, edits[at]) if at in edits else line for at, line in item))
    if isinstance(last := splitter.unended(), Lines) and last.pos in edits:
        yield _edited(last.lines[0], edits[last.pos])


def _edited(line: bytes, edits: list[Edit]) -> bytes:
    event = parse_line(line, 0)
    if not isinstance(event, Event):
        return b""
    for edit in edits:
        edit(event)
    return dump_json(event.row) + b"\n"

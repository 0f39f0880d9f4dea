"""Makes the bytes of a repaired log. Frames that need no change are copied byte for byte."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import BinaryIO

from ..common.values import dump_json
from ..log import frames
from ..log.codec import compress_frame, frame_options, zstd
from ..log.events import Event, parse_line
from ..log.lines import Lines, LineSplitter, whole_lines
from ..log.logmap import Extent
from .diagnosis import Diagnosis, header_stands_alone
from .findings import Edit


def repaired_bytes(source: BinaryIO, diagnosis: Diagnosis) -> Iterator[bytes]:
    """The repaired log in pieces, from the file that was diagnosed."""
    reader, edits = diagnosis.reader, diagnosis.report.edits
    if not reader.compressed:
        text = frames.file_pieces(source, 0, reader.extents[-1].end)
        yield from _edited_rows(text, 0, edits)
        return

    edited_positions = sorted(edits)
    for frame in _joined_at_split_rows(reader.extents):
        header_must_move = frame.start == 0 and not header_stands_alone(reader)
        must_change = header_must_move or frame.torn or _holds_any(frame, edited_positions)
        if not must_change:
            yield from frames.file_pieces(source, frame.start, frame.end)
            continue

        inflate = frames.inflate_torn if frame.torn else frames.inflate
        rows = _edited_rows(inflate(source, frame.start, frame.end), frame.pos, edits)
        if header_must_move:
            header = next(rows)
            yield compress_frame(header)
        yield from _as_one_frame(rows)


def _holds_any(frame: Extent, sorted_positions: list[int]) -> bool:
    """Whether one of these positions in the decoded text lies in the frame."""
    before_its_start = bisect_left(sorted_positions, frame.pos)
    before_its_end = bisect_left(sorted_positions, frame.pos + frame.size)
    return before_its_end > before_its_start


def _joined_at_split_rows(extents: list[Extent]) -> Iterator[Extent]:
    """The frames, with those that share a row joined, since a row can only be edited whole."""
    joined: Extent | None = None
    for extent in extents:
        if joined is None:
            joined = extent
        else:
            joined = replace(extent, start=joined.start, pos=joined.pos, size=joined.size + extent.size)
        # An empty frame may lie in the middle of a row.
        ends_a_row = extent.ends_line and extent.size > 0
        if ends_a_row:
            yield joined
            joined = None
    if joined is not None:
        yield joined


def _as_one_frame(rows: Iterator[bytes]) -> Iterator[bytes]:
    """The rows compressed as one frame, or nothing at all if there are none."""
    first = next(rows, None)
    if not first:
        return
    compressor = zstd.ZstdCompressor(options=frame_options())
    yield compressor.compress(first)
    for row in rows:
        yield compressor.compress(row)
    yield compressor.flush()


def _edited_rows(text: Iterable[bytes], start: int, edits: dict[int, list[Edit]]) -> Iterator[bytes]:
    """The whole lines of a stretch of decoded text that begins at `start`, with their edits made."""
    splitter = LineSplitter(start)
    for pos, line in whole_lines(item for piece in text for item in splitter.feed(piece)):
        if pos not in edits:
            yield line
        elif edited := _edited(line, edits[pos]):
            yield edited

    # A last line without its end is kept only if the diagnosis found a whole row there, and so planned to write it.
    last = splitter.unended()
    if isinstance(last, Lines) and last.pos in edits:
        yield _edited(last.lines[0], edits[last.pos])


def _edited(line: bytes, edits: list[Edit]) -> bytes:
    """The row with its edits made, written as DSH would. Empty for a blank line."""
    event = parse_line(line, 0)
    if not isinstance(event, Event):
        return b""
    for edit in edits:
        edit(event)
    return dump_json(event.row) + b"\n"

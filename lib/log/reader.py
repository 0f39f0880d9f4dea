"""One log file, read as it grows, and read again at any place. No handle is kept between calls."""

import os
import zlib
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from typing import BinaryIO

from . import frames
from .codec import zstd
from .faults import Fault, LogChangedError
from .frames import Run
from .lines import Lines, LineSplitter
from .values import parse_json

MAX_EXPANSION = 200
FREE_EXPANSION_BYTES = 256 * 1024 * 1024
FREE_EXPANSION_ROWS = 100_000
_FINGERPRINT_BYTES = 32 * 1024


def is_compressed(file: BinaryIO, path: str) -> bool:
    """The content decides, since a log that was passed on may have any name. The name decides for a damaged start."""
    head = frames.read_at(file, 0, 64)
    if frames.starts_a_frame(head) or frames.MAGIC.startswith(head):
        return True
    return path.endswith((".zstd", ".zst")) and not head.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{")


def expands_too_far(run: Run, decoded_bytes: int, rows: int) -> bool:
    """Real rows differ in seq and time, so each costs more than a byte, however well the text compresses."""
    stored = run.end - run.start
    return rows > FREE_EXPANSION_ROWS + stored or decoded_bytes > FREE_EXPANSION_BYTES + MAX_EXPANSION * stored


def plain_runs(file: BinaryIO, offset: int, size: int) -> Iterator[Run]:
    for piece in frames.file_pieces(file, offset, size, frames.PIECE_BYTES):
        yield Run(offset, offset + len(piece), [piece])
        offset += len(piece)


def is_whole_row(line: bytes) -> bool:
    try:
        return isinstance(parse_json(line), dict)
    except ValueError:
        return False


def _fingerprint(file: BinaryIO, end: int) -> int:
    """A checksum of the first and the last bytes before `end`, as they are on disk now."""
    file.seek(0, os.SEEK_END)  # empties the read buffer
    size = min(end, _FINGERPRINT_BYTES)
    return zlib.crc32(frames.read_at(file, 0, size) + frames.read_at(file, end - size, size))


@dataclass(slots=True)
class Extent:
    """The file's bytes `start:end` decode to `size` bytes at `pos`. An empty one stands for a line end after damage."""

    start: int
    end: int
    pos: int
    size: int = 0
    torn: bool = False
    ends_line: bool = True
    skippable: bool = False


@dataclass(slots=True)
class _Provisional:
    """Lines that were handed out before they were final: up to the one at `last`, with this checksum."""

    last: int = -1
    checksum: int = 0

    def add(self, pos: int, line: bytes) -> None:
        self.last, self.checksum = pos, zlib.crc32(line.rstrip(), self.checksum)


class LogReader:
    """Each `read` yields what the file has gained. After LogChangedError, go on with `restarted()`.

    Read `singly`, every frame is an extent of its own.
    """

    def __init__(self, path: str, bad_frames: Iterable[int] = (), *, singly: bool = False) -> None:
        self.path = path
        self.tail: Fault | None = None
        """What is wrong with the file's end at present."""
        self.header_shares_frame = False
        self.progress = 0.0
        self._bad_frames = set(bad_frames)
        self._singly = singly
        self._failed_late = False
        self.compressed = True
        self._stat: os.stat_result | None = None
        self._offset = 0
        self._fingerprint = 0
        self._splitter = LineSplitter()
        self.extents: list[Extent] = []
        self._provisional = _Provisional()

    def restarted(self) -> "LogReader":
        return LogReader(self.path, self._bad_frames if self._failed_late else (), singly=self._singly)

    def read(self) -> Iterator[Lines | Fault]:
        with open(self.path, "rb") as file:
            stat = os.fstat(file.fileno())
            before = _fingerprint(file, stat.st_size)
            self._check_unchanged(file, stat)
            if self._stat and stat.st_size == self._stat.st_size and stat.st_mtime_ns != self._stat.st_mtime_ns:
                raise LogChangedError
            self._stat = stat
            if self._offset == 0:
                self.compressed = is_compressed(file, self.path)
            yield from self._without_repeats(self._read_on(file, stat.st_size))
            self._fingerprint = _fingerprint(file, self._offset)
            if _fingerprint(file, stat.st_size) != before:  # rewritten under our hands
                raise LogChangedError

    def _check_unchanged(self, file: BinaryIO, stat: os.stat_result) -> None:
        # The fingerprint catches a log that was cut back and has grown past its old size since.
        if self._stat and not (
            os.path.samestat(stat, self._stat) and _fingerprint(file, self._offset) == self._fingerprint
        ):
            raise LogChangedError

    def _without_repeats(self, items: Iterator[tuple[Lines | Fault, bool]]) -> Iterator[Lines | Fault]:
        """Provisional lines come again once final. They are dropped then, provided that they are still the same."""
        expected, seen, self._provisional = self._provisional, _Provisional(), _Provisional()
        for item, final in items:
            if isinstance(item, Fault):
                if final:
                    yield item
            elif final and seen == expected:
                yield item
            else:
                for pos, line in item:
                    if not final:
                        self._provisional.add(pos, line)
                    if seen == expected:
                        yield Lines(pos, [line])
                    elif pos > expected.last:
                        raise LogChangedError
                    else:
                        seen.add(pos, line)
        if seen != expected:
            raise LogChangedError

    def _read_on(self, file: BinaryIO, size: int) -> Iterator[tuple[Lines | Fault, bool]]:
        """Lines and faults, each with whether it is final."""
        self.tail = None
        if self.extents and self.extents[-1].torn:
            self.extents.pop()
        runs = (
            frames.read_runs(file, self._offset, size, self._bad_frames, singly=self._singly)
            if self.compressed
            else plain_runs(file, self._offset, size)
        )
        for run in runs:
            if isinstance(run, Run):
                splitter = self._splitter.copy() if run.torn else self._splitter
                for item in self._split(file, run, splitter, size):
                    yield item, not run.torn
                self._offset = run.start if run.torn else run.end
            elif (run.byte or 0) + (run.size or 0) == size:
                self.tail = run
            else:
                for item in self._break_line():
                    yield item, True
                yield run, True
                self._offset += run.size or 0
        if not self.tail and (last := self._splitter.unended()):
            if isinstance(last, Fault):
                self.tail = last
            elif is_whole_row(last.lines[0]):  # an editor may drop the last line end
                yield last, False
            elif last.lines[0].strip():
                self.tail = Fault("torn_tail", None if self.compressed else last.pos, len(last.lines[0]))

    def _split(self, file: BinaryIO, run: Run, splitter: LineSplitter, size: int) -> Iterator[Lines | Fault]:
        extent = Extent(run.start, run.end, splitter.pos, torn=run.torn)
        self.extents.append(extent)
        rows = 0
        try:
            for piece in _sliced(run.pieces):
                extent.size, extent.ends_line = extent.size + len(piece), piece.endswith(b"\n")
                self.progress = min(1.0, file.tell() / size)
                for item in splitter.feed(piece):
                    rows += len(item.lines) if isinstance(item, Lines) else 1
                    yield item
                if expands_too_far(run, extent.size, rows):
                    if not run.torn:
                        yield from self._break_line()
                    yield Fault("frame_too_large", run.start, run.end - run.start)
                    break
        except zstd.ZstdError:
            self._bad_frames.add(run.start)
            self._failed_late = True
            raise LogChangedError from None
        if self.compressed and extent.size == 0:
            extent.skippable = frames.read_at(file, run.start, len(frames.MAGIC)) != frames.MAGIC
        if run.start == 0 and self.compressed and rows > 1:
            self.header_shares_frame = True

    def _break_line(self) -> Iterator[Lines | Fault]:
        """End a line that damage has cut, so that it does not swallow the next good one."""
        if self._splitter.unended():
            self.extents.append(Extent(0, 0, self._splitter.pos, 1))
            yield from self._splitter.feed(b"\n")

    def lines_at(self, positions: Iterable[int]) -> Iterator[tuple[int, bytes]]:
        """The lines that begin at these positions, in log order."""
        with self._reopened() as file:
            pieces: Iterator[bytes] = iter(())
            buffer, at = b"", -1
            for pos in sorted(positions):
                index = self._extent_at(pos)
                if self.extents[index].pos > at + len(buffer):
                    pieces, buffer, at = self._pieces_from(file, index), b"", self.extents[index].pos
                while at + len(buffer) <= pos:
                    at += len(buffer)
                    if not (buffer := next(pieces, b"")):
                        raise LogChangedError
                parts, start = [], pos - at
                while buffer and (end := buffer.find(b"\n", start)) < 0:
                    parts.append(buffer[start:])
                    at, start = at + len(buffer), 0
                    buffer = next(pieces, b"")
                yield pos, b"".join([*parts, buffer[start : end + 1]])

    def lines_from(self, pos: int) -> Iterator[Lines | Fault]:
        """The line that begins at `pos`, and all that has been read after it."""
        if not self.extents:
            return
        with self._reopened() as file:
            index, splitter = self._extent_at(pos), LineSplitter(pos)
            skip = pos - self.extents[index].pos
            for piece in self._pieces_from(file, index):
                if skip < len(piece):
                    yield from splitter.feed(piece[skip:])
                skip = max(0, skip - len(piece))
            if isinstance(last := splitter.unended(), Lines) and last.pos <= self._provisional.last:
                yield last

    @contextmanager
    def _reopened(self) -> Iterator[BinaryIO]:
        try:
            with open(self.path, "rb") as file:
                yield file
        except (OSError, zstd.ZstdError) as error:
            raise LogChangedError from error

    def _extent_at(self, pos: int) -> int:
        return bisect_right(self.extents, pos, key=lambda extent: extent.pos) - 1

    def _pieces_from(self, file: BinaryIO, first: int) -> Iterator[bytes]:
        """Each is handed out only once the file is known not to have been rewritten while it was read."""
        checked = None
        for piece in chain([b""], self._unchecked_pieces_from(file, first), [b""]):
            stat = os.fstat(file.fileno())
            if checked != (state := (stat.st_size, stat.st_mtime_ns)):
                self._check_unchanged(file, stat)
                checked = state
            if piece:
                yield piece

    def _unchecked_pieces_from(self, file: BinaryIO, first: int) -> Iterator[bytes]:
        for index in range(first, len(self.extents)):
            extent = self.extents[index]
            pieces: Iterable[bytes]
            if extent.start == extent.end:
                pieces = [b"\n"]
            elif not self.compressed:
                pieces = [frames.read_at(file, extent.start, extent.size)]
            else:
                pieces = (frames.inflate_torn if extent.torn else frames.inflate)(file, extent.start, extent.end)
            left = extent.size
            for piece in pieces:
                if left > 0:
                    yield piece[:left]
                left -= len(piece)
                if left <= 0:
                    break


def _sliced(pieces: Iterable[bytes]) -> Iterator[bytes]:
    """Bounds the number of lines that are split at once."""
    for piece in pieces:
        for at in range(0, len(piece), frames.PIECE_BYTES):
            yield piece[at : at + frames.PIECE_BYTES]

"""Where a log's decoded text lies in its file, so that any row can be read again without reading the rest."""

import os
import zlib
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import BinaryIO

from . import frames
from .codec import zstd
from .faults import Fault, LogChangedError
from .lines import Lines, LineSplitter

_FINGERPRINT_BYTES = 32 * 1024


def ends_of(file: BinaryIO, end: int) -> bytes:
    """The first and the last bytes before `end`, as they are on disk now."""
    file.seek(0, os.SEEK_END)  # empties the read buffer
    head_end = min(end, _FINGERPRINT_BYTES)
    tail_start = max(head_end, end - _FINGERPRINT_BYTES)
    return frames.read_at(file, 0, head_end) + frames.read_at(file, tail_start, end - tail_start)


def checksum_of(file: BinaryIO, start: int, end: int, checksum: int = 0) -> int:
    """The checksum of a file up to `end`, given that of the bytes before `start`."""
    for piece in frames.file_pieces(file, start, end):
        checksum = zlib.crc32(piece, checksum)
    return checksum


@dataclass(slots=True)
class Prefix:
    """The start of a file that has been read and will not be read again."""

    inode: int
    end: int
    fingerprint: int
    """A checksum of the prefix's first and last bytes."""
    checksum: int
    """A checksum of all its bytes, for whoever has not watched the file since."""

    def check(self, file: BinaryIO, stat: os.stat_result) -> None:
        """Raises LogChangedError unless the file still begins with this part."""
        # The fingerprint catches a log that was cut back and has grown past its old size since.
        if stat.st_ino != self.inode or zlib.crc32(ends_of(file, self.end)) != self.fingerprint:
            raise LogChangedError


@dataclass(slots=True)
class Extent:
    """A stretch of the file: its bytes `start:end` decode to `size` bytes at `pos`.

    An extent with no bytes in the file stands for the line end that the reader adds after damage.
    """

    start: int
    end: int
    pos: int
    size: int = 0
    torn: bool = False
    ends_line: bool = True
    skippable: bool = False
    damaged: bool = False

    def joined(self, after: "Extent") -> "Extent | None":
        """One extent for this and the next, if both are small and sound. A watched log gains one with each write."""
        is_odd = any(each.torn or each.skippable or each.damaged or each.start == 0 for each in (self, after))
        if is_odd or self.end != after.start or self.size + after.size > frames.RUN_BYTES:
            return None
        return Extent(self.start, after.end, self.pos, self.size + after.size, ends_line=after.ends_line)


@dataclass(slots=True)
class LogMap:
    """A log as far as it has been read. Its methods raise LogChangedError if the file no longer holds that."""

    path: str
    compressed: bool
    prefix: Prefix | None
    extents: list[Extent]
    unended_line: int | None
    """The position of a last line that is a whole row although it has no line end."""

    def lines_at(self, positions: Iterable[int]) -> Iterator[tuple[int, bytes]]:
        """The lines that begin at these positions, in log order."""
        wanted = sorted(positions)
        if not wanted:
            return
        with self._open() as file:
            cursor = None
            for pos in wanted:
                index = self.extent_at(pos)
                extent = self.extents[index]
                if cursor is None or extent.pos > cursor.end:
                    cursor = _Cursor(self._pieces_from(file, index), extent.pos)
                yield pos, cursor.line_at(pos)

    def lines_from(self, pos: int) -> Iterator[Lines | Fault]:
        """The line that begins at `pos`, and all lines after it."""
        if not self.extents:
            return
        with self._open() as file:
            index = self.extent_at(pos)
            to_skip = pos - self.extents[index].pos
            splitter = LineSplitter(pos)
            for piece in self._pieces_from(file, index):
                if to_skip < len(piece):
                    yield from splitter.feed(piece[to_skip:])
                to_skip = max(0, to_skip - len(piece))
            last = splitter.unended()
            if isinstance(last, Lines) and last.pos == self.unended_line:
                yield last

    @contextmanager
    def _open(self) -> Iterator[BinaryIO]:
        try:
            with open(self.path, "rb") as file:
                yield file
        except (OSError, zstd.ZstdError) as error:
            raise LogChangedError from error

    def extent_at(self, pos: int) -> int:
        """The index of the extent in which a position lies."""
        return bisect_right(self.extents, pos, key=lambda extent: extent.pos) - 1

    def _pieces_from(self, file: BinaryIO, first: int) -> Iterator[bytes]:
        """The decoded text from an extent on. The file is checked after each piece is read, before it is used."""
        guard = _RewriteGuard(file, self.prefix)
        guard.check()
        for index in range(first, len(self.extents)):
            for piece in self._decode(file, self.extents[index]):
                guard.check()
                yield piece
        guard.check()

    def _decode(self, file: BinaryIO, extent: Extent) -> Iterator[bytes]:
        """An extent's text, and no more: the reader may have given up part of its frame."""
        pieces: Iterable[bytes]
        if extent.start == extent.end:
            pieces = [b"\n"]
        elif not self.compressed:
            pieces = [frames.read_at(file, extent.start, extent.size)]
        elif extent.damaged:
            pieces = frames.inflate_damaged(file, extent.start, extent.end)
        elif extent.torn:
            pieces = frames.inflate_torn(file, extent.start, extent.end)
        else:
            pieces = frames.inflate(file, extent.start, extent.end)
        remaining = extent.size
        for piece in pieces:
            if piece and remaining:
                yield piece[:remaining]
            remaining -= len(piece)
            if remaining <= 0:
                return


class _RewriteGuard:
    """Checks a file's prefix again whenever the file has been written to."""

    def __init__(self, file: BinaryIO, prefix: Prefix | None) -> None:
        self._file = file
        self._prefix = prefix
        self._checked: tuple[int, int] | None = None

    def check(self) -> None:
        stat = os.fstat(self._file.fileno())
        size_and_time = stat.st_size, stat.st_mtime_ns
        if self._prefix and size_and_time != self._checked:
            self._prefix.check(self._file, stat)
            self._checked = size_and_time


class _Cursor:
    """Moves forward through decoded text, holding one piece at a time."""

    def __init__(self, pieces: Iterator[bytes], start: int) -> None:
        self._pieces = pieces
        self._piece = b""
        self._start = start

    @property
    def end(self) -> int:
        """The position just after the piece that is held."""
        return self._start + len(self._piece)

    def _advance(self) -> bool:
        """Move to the next piece, and say whether there is one."""
        self._start = self.end
        self._piece = next(self._pieces, b"")
        return bool(self._piece)

    def line_at(self, pos: int) -> bytes:
        while self.end <= pos:
            if not self._advance():
                raise LogChangedError
        parts = []
        offset = pos - self._start
        while (line_end := self._piece.find(b"\n", offset)) < 0:
            parts.append(self._piece[offset:])
            offset = 0
            if not self._advance():
                return b"".join(parts)
        parts.append(self._piece[offset : line_end + 1])
        return b"".join(parts)

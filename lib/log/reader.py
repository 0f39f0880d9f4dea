"""Reads one log file as it grows. No handle is kept between calls, since DSH truncates and replaces logs."""

import os
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import BinaryIO

from ..common.values import parse_json
from . import frames
from .codec import zstd
from .faults import Fault, LogChangedError
from .frames import Run
from .lines import Lines, LineSplitter
from .logmap import Extent, LogMap, Prefix, checksum_of, ends_of
from .read_ahead import read_runs_ahead

MAX_EXPANSION = 200
FREE_EXPANSION_BYTES = 256 * 1024 * 1024
FREE_EXPANSION_ROWS = 100_000
MAX_RESTARTS = 20
"""How often a log that keeps being replaced is read again before that is given up."""


def is_compressed(file: BinaryIO, path: str) -> bool:
    """Whether a log is compressed. Its content decides, since a log that was passed on may have any name."""
    head = frames.read_at(file, 0, 64)
    if frames.starts_a_frame(head) or frames.MAGIC.startswith(head):
        return True
    if head.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{"):
        return False
    return path.endswith((".zstd", ".zst"))  # the log's start is damaged, so its name decides


class _ProvisionalLines:
    """Tracks provisional lines: those of a torn frame, or a last line without its end.

    They are shown at once, but DSH may take them back. Each reading meets them again; they are not handed out twice,
    and must still be the same.
    """

    def __init__(self) -> None:
        self._handed_out = _LineChecksum()
        self._expected = _LineChecksum()
        self._met_again = _LineChecksum()

    def start_reading(self) -> None:
        self._expected = self._handed_out
        self._handed_out = _LineChecksum()
        self._met_again = _LineChecksum()

    def finish_reading(self) -> None:
        if self._met_again != self._expected:
            raise LogChangedError

    def new_lines(self, lines: Lines, *, provisional: bool) -> Iterator[Lines]:
        """Those of the lines that no earlier reading has handed out."""
        if not provisional and self._met_again == self._expected:
            yield lines
            return
        for pos, line in lines:
            if provisional:
                self._handed_out.add(pos, line)
            if self._met_again == self._expected:
                yield Lines(pos, [line])
            elif pos > self._expected.last_pos:
                raise LogChangedError
            else:
                self._met_again.add(pos, line)


@dataclass(slots=True)
class _LineChecksum:
    """A checksum of some lines, with the position of the last one."""

    last_pos: int = -1
    value: int = 0

    def add(self, pos: int, line: bytes) -> None:
        self.last_pos = pos
        self.value = zlib.crc32(line.rstrip(), self.value)


class LogReader:
    """Reads a growing log. Each `read` yields what the file has gained. After LogChangedError, use `restarted()`.

    With `singly`, every frame is an extent of its own, and nothing is taken from a bad one.
    """

    def __init__(self, path: str, bad_frames: Iterable[int] = (), *, singly: bool = False) -> None:
        self.path = path
        self.compressed = True
        self.extents: list[Extent] = []
        self.tail: Fault | None = None
        """What is wrong with the file's end at present."""
        self.header_shares_frame = False
        self.in_bad_frame = False
        """Whether the lines that are being handed out are from a bad frame, and so may have been altered."""
        self.progress = 0.0
        self._singly = singly
        self._bad_frames = set(bad_frames)
        """Where the frames start that proved bad only after some of their lines had been handed out."""
        self._found_bad_frame = False
        self._stat: os.stat_result | None = None
        self._prefix: Prefix | None = None
        self._offset = 0
        self._splitter = LineSplitter()
        self._provisional = _ProvisionalLines()
        self._unended_line: int | None = None

    @staticmethod
    def resumed(log_map: LogMap, pos: int) -> "LogReader":
        """A reader for a file that an earlier run has mapped. It starts with the extent in which `pos` lies."""
        reader, index = LogReader(log_map.path), log_map.extent_at(pos)
        reader.compressed = log_map.compressed
        reader.extents = log_map.extents[:index]
        reader._prefix = log_map.prefix
        reader._offset = log_map.extents[index].start
        reader._splitter = LineSplitter(log_map.extents[index].pos)
        return reader

    @property
    def is_settled(self) -> bool:
        """Whether all that it has handed out is final, and `resumed` would read the same."""
        return not (self.tail or self._bad_frames or self.header_shares_frame or self._unended_line is not None)

    def restarted(self) -> "LogReader":
        """A reader that starts over, and skips a frame that this one found bad too late."""
        bad_frames = self._bad_frames if self._found_bad_frame else ()
        return LogReader(self.path, bad_frames, singly=self._singly)

    def map(self) -> LogMap:
        """A map of what has been read. Later readings do not change it."""
        return LogMap(self.path, self.compressed, self._prefix, list(self.extents), self._unended_line)

    def read(self, *, parallel: bool = False) -> Iterator[Lines | Fault]:
        """Yield the lines and faults that are new since the last call. `parallel` lets another process decompress."""
        with open(self.path, "rb") as file:
            stat = os.fstat(file.fileno())
            ends_before = ends_of(file, stat.st_size)
            self._check_only_appended(file, stat)
            self._stat = stat
            if self._offset == 0:
                self.compressed = is_compressed(file, self.path)
            self._provisional.start_reading()
            yield from self._read_runs(file, stat.st_size, parallel)
            yield from self._read_unended_line()
            self._provisional.finish_reading()
            is_whole = self._offset == stat.st_size
            ends_of_prefix = ends_before if is_whole else ends_of(file, self._offset)
            known_end, known = (self._prefix.end, self._prefix.checksum) if self._prefix else (0, 0)
            checksum = checksum_of(file, known_end, self._offset, known)
            self._prefix = Prefix(stat.st_ino, self._offset, zlib.crc32(ends_of_prefix), checksum)
            if ends_of(file, stat.st_size) != ends_before:  # it was rewritten while we read
                raise LogChangedError

    def _check_only_appended(self, file: BinaryIO, stat: os.stat_result) -> None:
        if self._prefix:
            self._prefix.check(file, stat)
        before = self._stat
        if self._prefix and not before and checksum_of(file, 0, self._prefix.end) != self._prefix.checksum:
            raise LogChangedError
        if before and stat.st_size == before.st_size:
            # The change time tells of a rewrite after which the modification time was set back.
            same_times = stat.st_mtime_ns == before.st_mtime_ns and stat.st_ctime_ns == before.st_ctime_ns
            if not same_times:
                raise LogChangedError

    def _read_runs(self, file: BinaryIO, size: int, parallel: bool) -> Iterator[Lines | Fault]:
        self.tail = None
        if self.extents and self.extents[-1].torn:
            self.extents.pop()
        for run in self._runs(file, size, parallel):
            if isinstance(run, Fault):
                yield from self._skip_damage(file, run, size)
            elif run.torn:
                # The next reading starts at this frame again, so the splitter must stay where it is.
                yield from self._provisionally(self._split(file, run, self._splitter.copy(), size))
            else:
                yield from self._for_good(self._split(file, run, self._splitter, size))
                self._offset = run.end
                if not self._singly and len(self.extents) > 1 and (joined := self.extents[-2].joined(self.extents[-1])):
                    self.extents[-2:] = [joined]

    def _runs(self, file: BinaryIO, size: int, parallel: bool) -> Iterator[Run | Fault]:
        if not self.compressed:
            return _plain_runs(file, self._offset, size)
        if parallel and not self._singly:
            return read_runs_ahead(file, self._offset, size, self._bad_frames)
        return frames.read_runs(file, self._offset, size, self._bad_frames, singly=self._singly)

    def _skip_damage(self, file: BinaryIO, fault: Fault, file_size: int) -> Iterator[Lines | Fault]:
        start = fault.byte or 0
        end = start + (fault.size or 0)
        is_tail = end == file_size  # the next write may mend it
        if fault.kind == "bad_frame" and not self._singly:
            yield from self._rescue(file, start, end, file_size)
        if is_tail:
            self.tail = fault
            return
        yield from self._for_good(self._end_cut_line())
        yield fault
        self._offset = end

    def _rescue(self, file: BinaryIO, start: int, end: int, file_size: int) -> Iterator[Lines | Fault]:
        """The lines that can still be decoded from a bad frame."""
        pieces = frames.inflate_damaged(file, start, end)
        first = next(pieces, None)
        if first is None:
            return
        run = Run(start, end, chain([first], pieces), torn=end == file_size, damaged=True)
        self.in_bad_frame = True
        if run.torn:
            yield from self._provisionally(self._split(file, run, self._splitter.copy(), file_size))
        else:
            yield from self._for_good(self._split(file, run, self._splitter, file_size))
            yield from self._for_good(self._end_cut_line())
        self.in_bad_frame = False

    def _read_unended_line(self) -> Iterator[Lines | Fault]:
        self._unended_line = None
        last = None if self.tail else self._splitter.unended()
        if last is None:
            return
        if isinstance(last, Fault):
            self.tail = last
            return
        (line,) = last.lines
        if _is_whole_row(line):  # an editor may drop the last line end
            self._unended_line = last.pos
            yield from self._provisionally([last])
        elif line.strip():
            self.tail = Fault("torn_tail", None if self.compressed else last.pos, len(line))

    def _for_good(self, items: Iterable[Lines | Fault]) -> Iterator[Lines | Fault]:
        for item in items:
            if isinstance(item, Fault):
                yield item
            else:
                yield from self._provisional.new_lines(item, provisional=False)

    def _provisionally(self, items: Iterable[Lines | Fault]) -> Iterator[Lines]:
        """Hand out lines as provisional. Faults are left out, since the next write may mend them."""
        for item in items:
            if isinstance(item, Lines):
                yield from self._provisional.new_lines(item, provisional=True)

    def _split(self, file: BinaryIO, run: Run, splitter: LineSplitter, file_size: int) -> Iterator[Lines | Fault]:
        """A run's lines. The run is recorded as an extent."""
        extent = Extent(run.start, run.end, splitter.pos, torn=run.torn, damaged=run.damaged)
        self.extents.append(extent)
        rows = 0
        for piece in self._pieces_of(run):
            extent.size += len(piece)
            extent.ends_line = piece.endswith(b"\n")
            self.progress = min(1.0, file.tell() / file_size)
            for item in splitter.feed(piece):
                rows += len(item.lines) if isinstance(item, Lines) else 1
                yield item
            if _expands_too_far(run, extent.size, rows):
                if not run.torn:
                    yield from self._end_cut_line()
                yield Fault("frame_too_large", run.start, run.end - run.start)
                break
        if self.compressed and extent.size == 0:
            extent.skippable = frames.read_at(file, run.start, len(frames.MAGIC)) != frames.MAGIC
        if self.compressed and run.start == 0 and rows > 1:
            self.header_shares_frame = True

    def _pieces_of(self, run: Run) -> Iterator[bytes]:
        """A run's text, in pieces small enough to bound the number of lines that are split at once."""
        try:
            for piece in run.pieces:
                for offset in range(0, len(piece), frames.PIECE_BYTES):
                    yield piece[offset : offset + frames.PIECE_BYTES]
        except zstd.ZstdError:
            self._bad_frames.add(run.start)
            self._found_bad_frame = True
            raise LogChangedError from None

    def _end_cut_line(self) -> Iterator[Lines | Fault]:
        """End a line that damage has cut, so that it does not swallow the next good one."""
        if self._splitter.unended():
            self.extents.append(Extent(0, 0, self._splitter.pos, 1))
            yield from self._splitter.feed(b"\n")


def _plain_runs(file: BinaryIO, offset: int, size: int) -> Iterator[Run]:
    for piece in frames.file_pieces(file, offset, size, frames.PIECE_BYTES):
        yield Run(offset, offset + len(piece), [piece])
        offset += len(piece)


def _expands_too_far(run: Run, decoded_bytes: int, rows: int) -> bool:
    stored_bytes = run.end - run.start
    # Real rows differ in seq and time, so each costs more than a byte, however well the text compresses.
    too_many_rows = rows > FREE_EXPANSION_ROWS + stored_bytes
    too_much_text = decoded_bytes > FREE_EXPANSION_BYTES + MAX_EXPANSION * stored_bytes
    return too_many_rows or too_much_text


def _is_whole_row(line: bytes) -> bool:
    try:
        return isinstance(parse_json(line), dict)
    except ValueError:
        return False

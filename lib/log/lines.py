"""Splits decoded bytes, which arrive in pieces of any size, into whole lines with their positions."""

import io
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import accumulate

from .faults import Fault

MAX_ROW_BYTES = 32 * 1024 * 1024


@dataclass(slots=True)
class Lines:
    """Consecutive lines, with their line ends. `pos` is the first one's offset in the log's decoded text."""

    pos: int
    lines: list[bytes]

    def __iter__(self) -> Iterator[tuple[int, bytes]]:
        positions = accumulate(map(len, self.lines), initial=self.pos)
        return zip(positions, self.lines, strict=False)

    def after(self, pos: int) -> "Lines":
        """The lines that begin after this position."""
        if self.pos > pos:
            return self
        later = [(start, line) for start, line in self if start > pos]
        return Lines(later[0][0] if later else pos, [line for _, line in later])


def whole_lines(items: Iterable[Lines | Fault]) -> Iterator[tuple[int, bytes]]:
    """Each line with its position, leaving out what could not be read."""
    for item in items:
        if isinstance(item, Lines):
            yield from item


@dataclass(slots=True)
class LineSplitter:
    """Splits text that arrives in pieces, and holds a line that is not ended yet."""

    pos: int = 0
    """The position in the decoded text up to which pieces have been fed."""
    _open_size: int = 0
    _open_parts: list[bytes] = field(default_factory=list)

    def copy(self) -> "LineSplitter":
        return replace(self, _open_parts=list(self._open_parts))

    def feed(self, piece: bytes) -> Iterator[Lines | Fault]:
        # BytesIO splits on \n alone, as the format demands, and faster than bytes.split.
        lines = io.BytesIO(piece).readlines()
        rest = lines.pop() if lines and not piece.endswith(b"\n") else b""
        start = self.pos
        self.pos += len(piece)
        if lines and self._open_size:
            start += len(lines[0])
            self._extend(lines.pop(0))
            yield self._close(start)
        if lines:
            yield Lines(start, lines)
        if rest:
            self._extend(rest)

    def unended(self) -> Lines | Fault | None:
        """The last line, if no line end has followed it."""
        return self.copy()._close(self.pos) if self._open_size else None

    def _extend(self, part: bytes) -> None:
        self._open_size += len(part)
        if self._open_size > MAX_ROW_BYTES:
            self._open_parts.clear()
        else:
            self._open_parts.append(part)

    def _close(self, end: int) -> Lines | Fault:
        size, line = self._open_size, b"".join(self._open_parts)
        self._open_size, self._open_parts = 0, []
        if size > MAX_ROW_BYTES:
            return Fault("row_too_large", size=size, pos=end - size)
        return Lines(end - size, [line])

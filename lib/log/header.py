"""A log's first line."""

import os
from dataclasses import dataclass
from itertools import islice

from . import frames
from .events import Event, parse_line
from .lines import Lines, LineSplitter
from .reader import is_compressed
from .values import Json, as_int, as_str

_HEAD_BYTES = 256 * 1024
"""Enough for a frame's first block, which is all that the header line of a one-frame log needs."""
_SMALL_READ = 2048


@dataclass(frozen=True, slots=True)
class Header:
    id: str | None = None
    version: int | None = None
    created: int | None = None
    cwd: str | None = None
    parent: str | None = None
    subagent: bool = False
    seed_length: int | None = None
    seeded: bool = False

    @staticmethod
    def of(row: Json) -> "Header":
        seed_length = as_int(row.get("seedLength"))
        return Header(
            id=as_str(row.get("id")),
            version=as_int(row.get("version")),
            created=as_int(row.get("createdAt")),
            cwd=as_str(row.get("cwd")),
            parent=as_str(row.get("parentSession")),
            subagent=row.get("origin") == "subagent",
            seed_length=seed_length,
            seeded=bool(seed_length) or row.get("isSeeded") is True,
        )


def read_header(path: str) -> Header | None:
    """Reads no more than the header needs. None if the file does not begin with one."""
    try:
        with open(path, "rb", buffering=_SMALL_READ) as file:
            # As DSH writes it, the header is a small frame of its own: half the cost of the general way below.
            line, line_end, _ = (frames.first_frame(file.read(_SMALL_READ)) or b"").partition(b"\n")
            if line_end and line.strip():
                return _header_in(line)
            size = min(os.fstat(file.fileno()).st_size, _HEAD_BYTES)
            pieces = frames.file_pieces(file, 0, size, _SMALL_READ)
            if is_compressed(file, path):
                pieces = frames.inflate_torn(file, 0, size, _SMALL_READ)
            splitter = LineSplitter()
            for piece in islice(pieces, _HEAD_BYTES // _SMALL_READ):
                for lines in splitter.feed(piece):
                    if isinstance(lines, Lines) and (first := next(filter(bytes.strip, lines.lines), None)):
                        return _header_in(first)
            last = splitter.unended()
            return _header_in(last.lines[0]) if isinstance(last, Lines) else None
    except OSError:
        return None


def _header_in(line: bytes) -> Header | None:
    event = parse_line(line, 0)
    return Header.of(event.row) if isinstance(event, Event) and event.row and event.type == "session" else None

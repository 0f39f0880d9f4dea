"""A log's first line."""

import os
from dataclasses import dataclass
from itertools import islice
from typing import BinaryIO

from ..common.values import Json, as_int, as_str
from . import frames
from .events import Event, milliseconds, parse_line
from .lines import Lines, LineSplitter, whole_lines
from .reader import is_compressed
from .vocabulary import NEWEST_VERSION

HEAD_BYTES = 256 * 1024
"""The most bytes read to find a header. It covers a frame's first block, which is all that a one-frame log needs."""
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
    preset: str | None = None
    side: bool = False
    """Whether the session is a side conversation: a fork that DSH leaves out of its list."""

    @staticmethod
    def of(row: Json) -> "Header":
        return Header(
            id=as_str(row.get("id")),
            version=as_int(row.get("version")),
            created=milliseconds(as_int(row.get("createdAt"))),
            cwd=as_str(row.get("cwd")),
            parent=as_str(row.get("parentSession")),
            subagent=row.get("origin") == "subagent",
            seed_length=as_int(row.get("seedLength")),
            preset=as_str(row.get("agentPreset")),
            side=row.get("origin") == "side",
        )

    def is_inherited(self, seq: int | None) -> bool:
        """Whether the header counts this event among those copied from a fork's parent, as it does up to v1."""
        return (seq or 0) < (self.seed_length or 0)

    @property
    def minds_unknown_events(self) -> bool:
        """Whether an event of unknown type counts as damage in this log.

        Before v3 it stops only a newer DSH, and a format newer than the viewer knows may have any type.
        """
        return self.version is None or 3 <= self.version <= NEWEST_VERSION

    @property
    def may_be_of_a_later_release(self) -> bool:
        """Whether it is of the format that DSH still writes, and adds to from release to release."""
        return self.version == NEWEST_VERSION

    @property
    def is_of_newer_version(self) -> bool:
        return (self.version or 0) > NEWEST_VERSION


def ends_inherited_events(event: Event) -> bool:
    """Whether this marker says that all before it was copied from a fork's parent, as it does from v2 on."""
    return event.type == "session/end-seed" and event.data.get("inherited") is True


def read_header(path: str) -> Header | None:
    """A log's header, or None if the file does not begin with one. No more is read than it needs."""
    try:
        with open(path, "rb", buffering=_SMALL_READ) as file:
            line = _line_in_own_frame(file) or _first_line(file, path)
    except OSError:
        return None
    event = parse_line(line, 0) if line else None
    if isinstance(event, Event) and event.row and event.type == "session":
        return Header.of(event.row)
    return None


def _line_in_own_frame(file: BinaryIO) -> bytes | None:
    """The header line, if it has a small frame of its own, as DSH writes it. Twice as fast as `_first_line`."""
    text = frames.first_frame(file.read(_SMALL_READ)) or b""
    line, line_end, _ = text.partition(b"\n")
    return line if line_end and line.strip() else None


def _first_line(file: BinaryIO, path: str) -> bytes | None:
    """The first line that is not blank."""
    size = min(os.fstat(file.fileno()).st_size, HEAD_BYTES)
    if is_compressed(file, path):
        pieces = frames.inflate_torn(file, 0, size, _SMALL_READ)
    else:
        pieces = frames.file_pieces(file, 0, size, _SMALL_READ)
    splitter = LineSplitter()
    for piece in islice(pieces, HEAD_BYTES // _SMALL_READ):
        for _, line in whole_lines(splitter.feed(piece)):
            if line.strip():
                return line
    last = splitter.unended()
    return last.lines[0] if isinstance(last, Lines) else None

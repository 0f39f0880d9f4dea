"""The damage and the changes that a reader can meet in a log."""

from dataclasses import dataclass
from typing import Literal

FaultKind = Literal[
    "torn_tail",
    "zero_tail",
    "bad_frame",
    "frame_too_large",
    "bad_row",
    "curly_quotes",
    "not_utf8",
    "too_deep",
    "row_too_large",
]


@dataclass(slots=True)
class Fault:
    """A stretch of a log that could not be read."""

    kind: FaultKind
    byte: int | None = None
    """Where it begins in the file, for damage below the level of rows."""
    size: int | None = None
    pos: int | None = None
    """Where it begins in the decoded text, for a row."""
    detail: str | None = None


class LogChangedError(Exception):
    """What was read earlier no longer holds: the log must be read again from its start."""

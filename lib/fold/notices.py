"""Notices of damage or unknown content in a log, each with the place where it applies."""

from dataclasses import dataclass, replace
from typing import Literal

from ..log.faults import FaultKind
from ..log.reformatting import Reformatting
from .keys import Key

NoticeKind = (
    FaultKind
    | Reformatting
    | Literal[
        "empty_log",
        "unreadable",
        "no_header",
        "header_frame",
        "newer_version",
        "seq_gap",
        "seq_duplicate",
        "malformed_event",
        "unknown_event",
        "plugin_event",
        "newer_event",
        "times_in_seconds",
        "superseded",
        "unknown_block",
        "unknown_source",
        "empty_call_id",
        "id_mismatch",
        "orphan_result",
        "unbalanced_calls",
    ]
)

MAX_NOTICES = 500
_HARMLESS = frozenset(
    "torn_tail newer_version newer_event plugin_event unknown_block unknown_source times_in_seconds superseded".split()
)
_NAMED = frozenset(
    {"unknown_event", "newer_event", "plugin_event", "unknown_block", "unknown_source", "malformed_event"}
)
"""The kinds whose detail is a name. Each name gets a notice of its own."""


@dataclass(slots=True)
class Notice:
    kind: NoticeKind
    question: Key | None = None
    """The question in which it lies; None before the first."""
    seq: int | None = None
    """The event that it concerns, or the last one before it."""
    byte: int | None = None
    detail: str | None = None
    count: int = 1
    damage: bool = True
    """False for what the DSH that wrote the log loads without complaint."""

    def __post_init__(self) -> None:
        self.damage = self.damage and self.kind not in _HARMLESS


class Notices:
    """A log's notices, merged to one per kind and question, so that a thousand bad rows are one line."""

    def __init__(self) -> None:
        self._merged: dict[tuple[str, Key | None, str | None], Notice] = {}

    def add(self, notice: Notice) -> None:
        name = notice.detail if notice.kind in _NAMED else None
        key = notice.kind, notice.question, name
        if key not in self._merged and len(self._merged) >= MAX_NOTICES:
            key = notice.kind, None, None
        if key in self._merged:
            self._merged[key] = replace(self._merged[key], count=self._merged[key].count + notice.count)
        else:
            self._merged[key] = notice

    def excuse_unknown_events(self) -> None:
        """Take the unknown events so far for those of a newer DSH."""
        notices, self._merged = self.all(), {}
        for notice in notices:
            self.add(replace(notice, kind="newer_event") if notice.kind == "unknown_event" else notice)

    def all(self) -> list[Notice]:
        """The notices so far. One that has been handed out never changes."""
        return list(self._merged.values())

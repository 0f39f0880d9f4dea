"""What a reader must be told about a log, at the spot where it applies."""

from dataclasses import dataclass

from .keys import Key

MAX_NOTICES = 500
_HARMLESS = frozenset({"torn_tail", "plugin_event", "unknown_block", "unknown_source"})
_NAMED = frozenset({"unknown_event", "plugin_event", "unknown_block", "unknown_source", "malformed_event"})


@dataclass(slots=True)
class Notice:
    kind: str
    question: Key | None = None
    """The question in which it lies; None before the first."""
    seq: int | None = None
    """The event that it concerns, or the last one before it."""
    byte: int | None = None
    detail: str | None = None
    count: int = 1
    damage: bool = True
    """False for what DSH loads without complaint."""

    def __post_init__(self) -> None:
        self.damage = self.kind not in _HARMLESS


class Notices:
    """One notice per kind and question, so that a thousand bad rows are one line."""

    def __init__(self) -> None:
        self._merged: dict[tuple[str, Key | None, str | None], Notice] = {}

    def add(self, notice: Notice) -> None:
        key = notice.kind, notice.question, notice.detail if notice.kind in _NAMED else None
        if key not in self._merged and len(self._merged) >= MAX_NOTICES:
            key = notice.kind, None, None
        known = self._merged.setdefault(key, notice)
        if known is not notice:
            known.count += 1

    def all(self) -> list[Notice]:
        return list(self._merged.values())

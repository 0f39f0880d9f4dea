"""The sessions in DSH's opt-in SQLite store. The viewer names them, and never opens the database."""

import os
from pathlib import Path

from ..common.values import as_str
from .folders import folder_stamp
from .layout import Layout
from .storages import read_store

_MAX_MARKER_BYTES = 64 * 1024


class Store:
    """A home's store, known by the small file that DSH keeps beside the database for each session."""

    def __init__(self, layout: Layout) -> None:
        self._folder = layout.root / "sessions" / ".segments"
        self._stamp: int | None = None
        self._ids: dict[str, str | None] = {}
        """The id in each of those files, by the file's name."""
        self.ids: frozenset[str] = frozenset()

    def refresh(self) -> bool:
        """Look for sessions that have come or gone, and say whether any has."""
        stamp = folder_stamp(str(self._folder))
        if stamp is not None and stamp == self._stamp:
            return False
        self._stamp = stamp
        self._ids = {name: self._ids.get(name) or _id_in(self._folder / name) for name in self._names()}
        before, self.ids = self.ids, frozenset(filter(None, self._ids.values()))
        return self.ids != before

    def _names(self) -> list[str]:
        try:
            return [name for name in os.listdir(self._folder) if name.endswith(".json")]
        except OSError:
            return []


def _id_in(marker: Path) -> str | None:
    return as_str(read_store(marker, _MAX_MARKER_BYTES).get("id"))

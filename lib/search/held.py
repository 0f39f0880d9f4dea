"""Case-folded text that is kept between searches, since unpacking it takes longer than searching it."""

import threading
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from ..index.schema import TextField
from ..index.stored_log import StoredLog
from ..index.updates import IndexEntry

BUDGETS = {TextField.TALK: 48 * 1024 * 1024, TextField.REASONING: 64 * 1024 * 1024, TextField.TOOLS: 0}


class _Held(NamedTuple):
    entry: IndexEntry
    texts: list[bytes]
    size: int


class HeldTexts:
    """One field's text of as many logs as its budget has room for."""

    def __init__(self, field: TextField) -> None:
        self._field = field
        self._lock = threading.Lock()
        self._held: dict[str, _Held] = {}
        self._room = BUDGETS[field]

    def keep_only(self, entries: Mapping[str, IndexEntry]) -> None:
        """Let go of the text of logs that have changed or gone."""
        with self._lock:
            outdated = [path for path, held in self._held.items() if entries.get(path) is not held.entry]
            for path in outdated:
                self._room += self._held.pop(path).size

    def texts_of(self, log: StoredLog, *, may_hold: bool) -> Iterable[bytes]:
        held = self._held.get(log.entry.path)
        if held and held.entry is log.entry:
            return held.texts
        if may_hold and self._room > 0:
            return self._read_and_hold(log)
        return log.folded_texts(self._field)

    def _read_and_hold(self, log: StoredLog) -> Iterator[bytes]:
        texts = []
        size = 0
        for text in log.folded_texts(self._field):
            size += len(text)
            if size <= self._room:
                texts.append(text)
            yield text
        with self._lock:
            is_whole = len(texts) == log.entry.record.question_total
            if is_whole and size <= self._room and log.entry.path not in self._held:
                self._held[log.entry.path] = _Held(log.entry, texts, size)
                self._room -= size

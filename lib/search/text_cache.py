"""Case-folded text that is kept between searches, since unpacking it takes longer than searching it."""

import threading
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from ..index.schema import TextField
from ..index.stored_log import StoredLog
from ..index.text_rows import FoldedText
from ..index.updates import IndexEntry

_MEGABYTE = 1024 * 1024
BUDGETS = {
    TextField.TALK: 48 * _MEGABYTE,
    TextField.REASONING: 40 * _MEGABYTE,
    TextField.TOOLS: 0,
    TextField.COMMANDS: 16 * _MEGABYTE,
    TextField.REST: 8 * _MEGABYTE,
}
LARGEST_LOG_BYTES = 64 * _MEGABYTE
"""The decoded size above which a log's text is not cached, since its fold may need the memory."""


class _Cached(NamedTuple):
    entry: IndexEntry
    texts: list[list[FoldedText]]
    size: int


class TextCache:
    """Each field's text of as many logs as its budget has room for."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._cached: dict[TextField, dict[str, _Cached]] = {field: {} for field in TextField}
        self._room = dict(BUDGETS)
        self._takes_more = False

    def keep_only(self, entries: Mapping[str, IndexEntry], *, take_more: bool) -> None:
        """Drop the text of logs that have changed or gone. `take_more` sets whether further text may be cached."""
        with self._lock:
            self._takes_more = take_more
            for field, by_path in self._cached.items():
                outdated = [path for path, cached in by_path.items() if entries.get(path) is not cached.entry]
                for path in outdated:
                    self._room[field] += by_path.pop(path).size

    def texts_of(self, log: StoredLog, field: TextField) -> Iterable[list[FoldedText]]:
        cached = self._cached[field].get(log.entry.path)
        if cached and cached.entry is log.entry:
            return cached.texts
        if self._takes_more and self._room[field] > 0 and log.revision <= LARGEST_LOG_BYTES:
            return self._read_and_cache(log, field)
        return log.folded_texts(field)

    def text_of(self, log: StoredLog, field: TextField, number: int, section: int) -> FoldedText:
        cached = self._cached[field].get(log.entry.path)
        is_cached = cached is not None and cached.entry is log.entry
        return cached.texts[number - 1][section] if cached and is_cached else log.folded(field, number, section)

    def _read_and_cache(self, log: StoredLog, field: TextField) -> Iterator[list[FoldedText]]:
        texts = []
        size = 0
        room = self._room[field]
        for sections in log.folded_texts(field):
            size += sum(len(folded.text) + len(folded.labels) for folded in sections)
            if size <= room:
                texts.append(sections)
            yield sections
        with self._lock:
            is_whole = len(texts) == len(log.all_numbers)
            if is_whole and size <= self._room[field] and log.entry.path not in self._cached[field]:
                self._cached[field][log.entry.path] = _Cached(log.entry, texts, size)
                self._room[field] -= size

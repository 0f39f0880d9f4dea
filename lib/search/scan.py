"""Searches the logs for one query. It remembers what it has found, so asking again reads only what is new."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from ..index.blobs import UnusableEntryError
from ..index.schema import TextField
from ..index.stored_log import StoredLog
from ..index.updates import IndexEntry
from .matching import Matcher, Matching, Wanted
from .text_cache import TextCache

FIRST_REPLY_BYTES = 16 * 1024 * 1024
"""The log size on disk that a first reply covers, newest logs first. All tool text is too much to search at once."""
_BATCH_BYTES = 4 * 1024 * 1024
"""The log size on disk in one batch. After each, a search of tool text checks whether anyone still waits for it."""


class _Found(NamedTuple):
    entry: IndexEntry
    matching: Matching


class Scan:
    def __init__(self, wanted: Wanted, text_cache: TextCache) -> None:
        self.matcher = Matcher(wanted)
        self.is_unfinished = False
        """Whether its last results were incomplete."""
        self.waits_for_index = False
        """Whether its last results were incomplete because some logs were not indexed."""
        self._text_cache = text_cache
        self._found: dict[str, _Found] = {}
        self._has_run = False

    def matching_in(self, entry: IndexEntry) -> Matching | None:
        """The matching questions of a log; None if it has not been searched in this state."""
        found = self._found.get(entry.path)
        return found.matching if found and found.entry is entry else None

    def has_little_to_do(self, logs: Iterable[StoredLog]) -> bool:
        new = (log for log in logs if self.matching_in(log.entry) is None)
        return sum(log.stamp.size for log in new if log.stamp) <= _BATCH_BYTES

    def run(self, logs: list[StoredLog], is_abandoned: Callable[[], bool]) -> list[StoredLog]:
        """Search those of the logs that are new to it, in order, and return any whose entry has proved unusable."""
        new = [log for log in logs if self.matching_in(log.entry) is None]
        is_first_run, self._has_run = not self._has_run, True
        reads_tool_text = self.matcher.terms and TextField.TOOLS in self.matcher.fields
        if not reads_tool_text:
            return self._search(new)
        batches = list(_batches(new))
        if is_first_run:
            del batches[FIRST_REPLY_BYTES // _BATCH_BYTES :]
        unusable = []
        for batch in batches:
            unusable += self._search(batch)
            if is_abandoned():
                break
        return unusable

    def _search(self, logs: list[StoredLog]) -> list[StoredLog]:
        unusable = []
        for log in logs:
            try:
                self._found[log.entry.path] = _Found(log.entry, self.matcher.matching(log, self._text_cache))
            except UnusableEntryError:
                unusable.append(log)
        return unusable


def _batches(logs: list[StoredLog]) -> Iterator[list[StoredLog]]:
    batch = []
    size = 0
    for log in logs:
        batch.append(log)
        size += log.stamp.size if log.stamp else 0
        if size >= _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch

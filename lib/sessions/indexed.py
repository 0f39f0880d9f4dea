"""Queries on the index's plain rows, across the logs that it holds at one moment."""

from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from typing import Any, TypeVar

from ..common.values import dump_json
from ..index.blobs import UnusableEntryError
from ..index.stored_log import StoredLog
from ..log.faults import LogChangedError
from .copies import Holder
from .entry import Entry
from .library import Library

T = TypeVar("T")


class StaleIndexError(Exception):
    """A log is no longer what the index holds of it. It has been queued to be read again."""


class IndexedLogs:
    """The logs that the index holds now, by their ids there."""

    def __init__(self, library: Library, needed: Iterable[Entry] = ()) -> None:
        """The `needed` logs are indexed now, and keep their own events. Others may be missing unless `complete`."""
        needed = list(needed)
        self.library = library
        sessions = library.catalog.entries()
        entries = library.indexer.entries_for_query([session.file for session in sessions])
        for session in needed:
            if session.file.path not in entries:
                entry = library.indexer.index_now(session.file)
                if entry is None:
                    raise StaleIndexError
                entries[session.file.path] = entry
        sessions = library.catalog.entries()  # fetched again, since indexing may have corrected some
        indexed = [(session, entries[session.file.path]) for session in sessions if session.file.path in entries]
        self.sessions = {entry.id: session for session, entry in indexed}
        self.complete = len(indexed) == len(sessions)
        self._entries = {entry.id: entry for _, entry in indexed}
        self._needed = {session.sid for session in needed}
        self._holders: dict[tuple[int, bool], Holder] = {}

    def stored(self, log: int) -> StoredLog:
        return StoredLog(self.library.index, self._entries[log])

    def stale(self, log: int) -> StaleIndexError:
        """Have a log read again, and give the error to raise."""
        self.library.indexer.rebuild(self.sessions[log].file, self._entries[log])
        return StaleIndexError()

    def read(self, log: int, work: Callable[[StoredLog], T]) -> T:
        try:
            return work(self.stored(log))
        except (UnusableEntryError, LogChangedError) as error:
            raise self.stale(log) from error

    def rows(self, sql: str, *parameters: object, make: Callable[[Any], object] = tuple) -> list[Any]:
        try:
            rows = self.library.index.select(sql, parameters, make)
        except UnusableEntryError as error:
            raise StaleIndexError from error
        if self.library.index.lost_among(self._entries.values()):
            raise StaleIndexError
        return rows

    def holder(self, log: int, inherited: object) -> Holder:
        key = log, bool(inherited)
        if key not in self._holders:
            session = self.sessions[log]
            self._holders[key] = Holder.of(session, inherited=key[1], is_asked_about=session.sid in self._needed)
        return self._holders[key]


def json_list(values: Iterable[object]) -> str:
    """A parameter for `IN (SELECT value FROM json_each(?))`."""
    return dump_json(list(values)).decode()


def with_indexed_logs(
    library: Library, work: Callable[[IndexedLogs], T], wait: bool, needed_ids: Collection[str] = ()
) -> T:
    """Run `work` on the indexed logs, which with `wait` are all, and again if one is replaced. Raises LogBusyError."""

    def ask() -> T | None:
        with suppress(StaleIndexError):
            logs = IndexedLogs(library, filter(None, map(library.catalog.peek, needed_ids)))
            if logs.complete or not wait:
                return work(logs)
        return None

    return library.keep_asking(ask, wait=wait)

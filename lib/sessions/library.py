"""A home's catalog, open logs and index, put together."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from ..fold.summary import Summary
from ..home.folders import Stamp
from ..home.scanner import SessionFile
from ..home.sources import Source
from ..index.blobs import UnusableEntryError
from ..index.index import Index
from ..index.indexer import Indexer
from ..index.leftovers import remove_deleted_logs
from ..index.log_view import LogView
from ..index.open_log import LogBusyError, OpenLog
from ..index.pool import LogPool
from ..index.reading import OnProgress
from ..index.stored_log import StoredLog
from ..log.faults import LogChangedError
from ..log.reader import MAX_RESTARTS
from ..replies.chats import Changes, Chat, Listing
from ..replies.money import CostOf, set_cost
from .catalog import Catalog
from .entry import Entry

T = TypeVar("T")

_TRIES_WHILE_SHARING = 3
_QUICK_BYTES = 1024 * 1024
_PATIENCE_SECONDS = 0.25


class Library:
    """Owns the catalog, the pool of open logs, the index and the indexer, and reads logs through them."""

    def __init__(
        self,
        sources: list[Source],
        cache_folder: Path | None,
        cache_file: Path | None,
        parallel: bool,
        on_progress: OnProgress,
    ) -> None:
        def clean_other_caches() -> None:
            if cache_folder:
                remove_deleted_logs(cache_folder, cache_file, [source.path for source in sources])

        clean_other_caches()
        self._on_progress = on_progress
        self.pool = LogPool(parallel=parallel)
        self.index = Index(cache_file, on_removal=clean_other_caches)
        self.indexer = Indexer(self.index, self.pool, self._record_summary, parallel)
        self.catalog = Catalog(sources, self.indexer)

    def close(self) -> None:
        self.indexer.stop()
        self.index.close()

    def _record_summary(self, file: SessionFile, stamp: Stamp | None, summary: Summary) -> None:
        self.catalog.record_summary(file, stamp, summary)

    # One session

    def chat(self, entry: Entry, cost_of: CostOf) -> Chat:
        chat = self.catalog.chat(entry)
        _price(chat, entry, cost_of)
        return chat

    def read_whole(self, entry: Entry, work: Callable[[OpenLog], T]) -> T:
        """Call `work` on the log's whole fold, opening the log if need be."""

        def with_summary(log: OpenLog) -> tuple[T, Stamp | None, Summary]:
            return work(log), log.stamp, log.summary()

        result, stamp, summary = self.pool.use(entry.file.path, with_summary)
        self.catalog.record_summary(entry.file, stamp, summary)
        self.indexer.prefer(entry.file)
        return result

    def read_questions(self, entry: Entry, work: Callable[[LogView], T]) -> T:
        """Call `work` on the log's questions: from its whole fold if that is open, else from the index if it can."""
        open_log = self.pool.peek(entry.file.path)
        if open_log is None or not open_log.is_whole:
            stored = self.indexer.entry_if_quick(entry.file)
        else:
            stored = None if open_log.stamp else self.index.current_entry(entry.file)
        if stored and stored.record.complete:
            with suppress(UnusableEntryError, LogChangedError):
                result = work(StoredLog(self.index, stored))
                self.catalog.record_summary(entry.file, stored.record.stamp, stored.record.summary)
                return result
            self.indexer.rebuild(entry.file, stored)
        return self.read_whole(entry, work)

    def summary_of(self, entry: Entry) -> Summary | None:
        """A log's summary, read now if need be. If the log keeps being replaced, the last known summary or None."""
        if entry.loaded:
            return entry.summary
        with suppress(LogBusyError):
            return self.read_questions(entry, lambda log: log.summary())
        return entry.summary

    # The list

    def listing(self, since: str | None, cost_of: CostOf) -> Listing:
        if since is None:
            self.catalog.scan()
        else:
            self.catalog.poll()
        for entry in self.catalog.entries():
            if not entry.loaded:
                self._refresh_if_quick(entry)
        listing = self.catalog.listing(since)
        for chat in listing.chats:
            _price(chat, self.catalog.peek(chat.id), cost_of)
        return listing

    def summarised_entries(self) -> tuple[list[Entry], bool]:
        """Every session's entry, and whether each has a summary as new as the last scan. Quick logs are read for it."""
        entries = self.catalog.entries()
        if all(entry.loaded for entry in entries):
            return entries, True
        indexed = self.indexer.entries_for_query([entry.file for entry in entries])
        entries = self.catalog.entries()
        return entries, all(entry.loaded or (entry.summary and entry.file.path in indexed) for entry in entries)

    def _refresh_if_quick(self, entry: Entry) -> None:
        """Bring an open log's row up to date, unless the list would have to wait for that."""
        log = self.pool.peek(entry.file.path)
        read = log.stamp if log else None
        if log is None or read is None:
            return
        gained = entry.file.size - read.size
        if entry.file.size < _QUICK_BYTES or 0 < gained < _QUICK_BYTES:
            with log.if_free(_PATIENCE_SECONDS) as free:
                if not free:
                    return
            with suppress(LogBusyError):
                stamp, summary = log.use(lambda log: (log.stamp, log.summary()), whole=False)
                self.catalog.record_summary(entry.file, stamp, summary)

    def changes(self, sid: str | None) -> Changes:
        self.catalog.poll()
        entry = self.catalog.find(sid) if sid else None
        if entry is None:
            return Changes(self.catalog.revision, None, None)
        file = entry.file
        log = self.pool.peek(file.path)
        progress = log.progress if log and log.stamp is None else None
        session_revision = f"{Path(file.path).name}:{file.stamp}:{entry.state}"
        return Changes(self.catalog.revision, session_revision, progress)

    # The index

    def read_all(self, on_progress: OnProgress | None = None) -> None:
        self.catalog.scan()
        self.indexer.index_all(on_progress or self._on_progress)

    def keep_asking(self, ask: Callable[[], T | None], *, wait: bool) -> T:
        """Ask a question across sessions until it has a reply. Before each try the disk is scanned.

        With `wait`, every log is read too. Raises LogBusyError if there never is a reply.
        """
        for number in range(MAX_RESTARTS):
            if wait:
                if number >= _TRIES_WHILE_SHARING:
                    self.index.stop_sharing()
                self.read_all()
            else:
                self.catalog.scan()
            if (reply := ask()) is not None:
                return reply
        raise LogBusyError("A log")

    def read_in_background(self) -> None:
        self.indexer.start(first=self.catalog.poll)


def _price(chat: Chat, entry: Entry | None, cost_of: CostOf) -> None:
    if entry and entry.summary:
        set_cost(chat, cost_of(entry.summary.model_calls))

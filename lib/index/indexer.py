"""Keeps the index current: decides which logs need reading, and when someone must wait for that."""

import threading
import traceback
from collections.abc import Callable, Iterable

from ..common.workers import BYTES_PER_FILE
from ..fold.summary import Summary
from ..home.folders import Stamp
from ..home.scanner import SessionFile
from ..log.header import Header, read_header
from .index import Index
from .pool import LogPool
from .queue import Priority, ReadingQueue
from .reading import SMALL_LOG_BYTES, OnProgress, OnSummary, Reading
from .rounds import SharedRounds
from .updates import IndexEntry, can_extend

_STOP_SECONDS = 0.5
_EXTENDING_SECONDS = 0.5
"""Long enough to add a few questions to an entry. A query does not wait for a whole large log."""


class Indexer:
    """Logs are read by the background thread once it is started, and by any caller who cannot do without them."""

    def __init__(self, index: Index, pool: LogPool, on_summary: OnSummary, parallel: bool) -> None:
        self._index = index
        self._pool = pool
        self._on_summary = on_summary
        self._files: dict[str, SessionFile] = {}
        """The logs of the home, by path. Only the catalog's scan changes it."""
        self._queue = ReadingQueue()
        self._reading = Reading(index, self._queue, pool, self._on_read, parallel)
        self._query_rounds = SharedRounds()
        self._query_entries: dict[str, IndexEntry] = {}
        """What the last of those rounds found."""
        self._starting = threading.Lock()
        self._thread: threading.Thread | None = None

    # What the catalog's scan reports

    def load(self) -> None:
        """Called before the first scan, which then need not read the headers that the index has."""
        self._index.load()

    def header_of(self, path: str, stamp: Stamp) -> Header | None:
        entry = self._index.entry(path)
        if entry and entry.record.stamp == stamp and entry.record.header:
            return entry.record.header
        return read_header(path)

    def stored_summaries(self, files: list[SessionFile]) -> dict[str, Summary]:
        """By path, for the logs that the first scan has found. What is stored of any other log is deleted."""
        entries = (self._index.current_entry(file) for file in files)
        summaries = {entry.path: entry.record.summary for entry in entries if entry}
        self._index.remove([path for path in self._index.paths() if path not in summaries])
        return summaries

    def notice(self, files: Iterable[SessionFile]) -> None:
        """These logs have come or changed."""
        for file in files:
            before = self._files.get(file.path)
            self._files[file.path] = file
            if before and file.size > before.size:
                self._queue.add(file, Priority.GROWING)
            else:
                self._request(file)

    def forget(self, paths: list[str]) -> None:
        """These logs are gone."""
        for path in paths:
            self._files.pop(path, None)
            self._queue.drop(path)
            self._pool.close(path)
        self._index.remove(paths)

    def _on_read(self, file: SessionFile, stamp: Stamp | None, summary: Summary) -> None:
        if file.path in self._files:
            self._on_summary(file, stamp, summary)
        else:  # it went while it was read
            self.forget([file.path])

    # What sessions and searches ask for

    def _request(self, file: SessionFile) -> None:
        if not self._index.current_entry(file):
            is_open = self._pool.peek(file.path) is not None
            self._queue.add(file, Priority.OPEN if is_open else Priority.BACKLOG)

    def prefer(self, file: SessionFile) -> None:
        """Someone has opened this log, so its fold is at hand and it is worth indexing first."""
        if self._queue.priority_of(file.path) is Priority.BACKLOG:
            self._queue.add(file, Priority.OPEN)

    def rebuild(self, file: SessionFile, unusable: IndexEntry) -> None:
        self._index.discard(unusable)
        self._request(file)

    def index_now(self, file: SessionFile) -> IndexEntry | None:
        """A log's entry, for which it is read on this thread if need be. None if that did not work out."""
        if entry := self._index.current_entry(file):
            return entry
        with self._queue.out_of_turn(file.path):
            self._reading.read_here(file, keep_open=file.size > SMALL_LOG_BYTES)
        # The log may have grown again already, but this entry is newer than the request for it.
        return self._index.entry(file.path)

    def entries_for_query(self, files: list[SessionFile]) -> dict[str, IndexEntry]:
        """By path, the entries of as many logs as can be had at once. The others are queued."""
        # Queries that arrive together share a round, or each would read every changing log again.
        self._query_rounds.run(self._collect_query_entries)
        entries = self._query_entries
        return {file.path: entries[file.path] for file in files if file.path in entries}

    def _collect_query_entries(self) -> None:
        entries = {}
        quick = []
        others = []
        for file in list(self._files.values()):
            # One look decides, since the background thread may replace the entry at any moment.
            entry = self._settled_entry(file.path)
            if entry and entry.record.stamp == file.stamp:
                entries[file.path] = entry
            elif self._has_gained_little(file, entry):
                quick.append(file)
            else:
                others.append(file)
        if sum(file.size + BYTES_PER_FILE for file in others) <= SMALL_LOG_BYTES:
            quick += others
        else:
            for file in others:
                self._request(file)
        for file in quick:
            if entry := self.index_now(file):
                entries[file.path] = entry
        self._query_entries = entries

    def _settled_entry(self, path: str) -> IndexEntry | None:
        """A log's entry, current or not. An open log has none while its entry is being extended."""
        entry = self._index.entry(path)
        if entry is None and self._pool.peek(path):
            self._queue.wait_for_release(path, _EXTENDING_SECONDS)
            entry = self._index.entry(path)
        return entry

    def _has_gained_little(self, file: SessionFile, entry: IndexEntry | None) -> bool:
        log = self._pool.peek(file.path)
        if log is None or entry is None or entry.record.stamp is None or not can_extend(log, entry):
            return False
        return 0 < file.size - entry.record.stamp.size <= SMALL_LOG_BYTES

    def index_all(self, on_progress: OnProgress) -> None:
        """Read every log that is not current, and return when that is done."""
        files = list(self._files.values())
        for file in files:
            self._request(file)
        self._reading.work_off_queue(on_progress)
        for file in files:  # another thread may still have one
            if self._queue.is_taken(file.path):
                self.index_now(file)

    # The background thread

    def start(self, first: Callable[[], None]) -> None:
        """Start the thread unless it is running. It calls `first`, then reads whatever is queued."""
        with self._starting:
            if self._thread is None:
                thread = threading.Thread(target=self._run, args=(first,), name="indexer", daemon=True)
                thread.start()
                self._thread = thread

    def _run(self, first: Callable[[], None]) -> None:
        first()
        while self._queue.wait_for_job():
            try:
                self._reading.work_off_queue(lambda done, total: None)
            except Exception:  # the other logs must still be read
                traceback.print_exc()

    def wait(self, seconds: float) -> None:
        """Wait until the background thread has caught up, but no longer than this."""
        if self._thread:
            self._queue.wait_until_empty(seconds)

    def stop(self) -> None:
        self._queue.close()
        if self._thread:
            self._thread.join(_STOP_SECONDS)

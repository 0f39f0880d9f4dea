"""Keeps the index current: decides which logs need reading, and when someone must wait for that."""

import threading
import time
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
_ROUND_SECONDS = 0.3
"""How long a query goes on indexing changed logs itself. It leaves the rest to the background."""
_EXTENDING_SECONDS = 0.5
"""How long a query waits for an entry being extended: enough for a few questions, not for a whole large log."""


class Indexer:
    """Has logs read into the index: by the background thread once started, and by any caller that needs them now."""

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
        """The entries that the last of `_query_rounds` collected, by path."""
        self._starting = threading.Lock()
        self._thread: threading.Thread | None = None

    # What the catalog's scan reports

    def load(self) -> None:
        """Load the stored entries. Call it before the first scan, which then need not read their logs' headers."""
        self._index.load()

    def header_of(self, path: str, stamp: Stamp) -> Header | None:
        entry = self._index.entry(path)
        if entry and entry.record.stamp == stamp and entry.record.header:
            return entry.record.header
        return read_header(path)

    def stored_summaries(self, files: list[SessionFile]) -> dict[str, Summary]:
        """The stored summaries, by path, of the first scan's logs. What is stored of any other log is deleted."""
        entries = (self._index.current_entry(file) for file in files)
        summaries = {entry.path: entry.record.summary for entry in entries if entry}
        self._index.remove(list(set(self._index.paths()) - {file.path for file in files}))
        return summaries

    def notice(self, files: Iterable[SessionFile]) -> None:
        """Queue logs that are new or have changed."""
        for file in files:
            before = self._files.get(file.path)
            self._files[file.path] = file
            if before and file.size > before.size:
                self._queue.add(file, Priority.GROWING)
            else:
                self._request(file)

    def forget(self, paths: list[str]) -> None:
        """Remove logs that are gone from the queue and the pool."""
        for path in paths:
            self._files.pop(path, None)
            self._queue.drop(path)
            self._pool.close(path)

    def remove_entries(self, paths: list[str]) -> None:
        self._index.remove(paths)

    def _on_read(self, file: SessionFile, stamp: Stamp | None, summary: Summary) -> None:
        if file.path in self._files:
            self._on_summary(file, stamp, summary)
        else:  # the log was removed while it was read
            self.forget([file.path])
            self.remove_entries([file.path])

    # What sessions and searches ask for

    def _request(self, file: SessionFile) -> None:
        if not self._index.current_entry(file):
            is_begun = self._pool.peek(file.path) is not None or self._reading.can_resume(file)
            self._queue.add(file, Priority.OPEN if is_begun else Priority.BACKLOG)

    def prefer(self, file: SessionFile) -> None:
        """Move a log that someone has opened ahead of the backlog, since its fold is in memory already."""
        if self._queue.priority_of(file.path) is Priority.BACKLOG:
            self._queue.add(file, Priority.OPEN)

    def rebuild(self, file: SessionFile, unusable: IndexEntry) -> None:
        self._index.discard(unusable)
        self._request(file)

    def index_now(self, file: SessionFile) -> IndexEntry | None:
        """A log's entry. If that is not current, the log is read on this thread first. None if it still has none."""
        if entry := self._index.current_entry(file):
            return entry
        with self._queue.out_of_turn(file.path):
            self._reading.read_here(file, keep_open=file.size > SMALL_LOG_BYTES)
        # The log may have grown again already, but this entry is newer than the request for it.
        return self._index.entry(file.path)

    def entry_if_quick(self, file: SessionFile) -> IndexEntry | None:
        """A log's entry, if it is current or takes little to extend."""
        entry = self._wait_for_entry(file.path)
        return self.index_now(file) if self._has_gained_little(file, entry) else self._index.current_entry(file)

    def entries_for_query(self, files: list[SessionFile]) -> dict[str, IndexEntry]:
        """The entries, by path, of the logs that are current or quick to index. The other logs are queued."""
        # Queries that arrive together share a round, or each would read every changing log again.
        if not self._query_rounds.run(self._collect_query_entries, 2 * _ROUND_SECONDS):
            return {file.path: entry for file in files if (entry := self._index.current_entry(file))}
        entries = self._query_entries
        return {file.path: entries[file.path] for file in files if file.path in entries}

    def _collect_query_entries(self) -> None:
        entries = {}
        quick = []
        others = []
        for file in list(self._files.values()):
            # The entry is fetched only once, since the background thread may replace it at any moment.
            entry = self._wait_for_entry(file.path)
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
        deadline = time.monotonic() + _ROUND_SECONDS
        for file in quick:
            if time.monotonic() > deadline:
                self._request(file)
            elif entry := self.index_now(file):
                entries[file.path] = entry
        self._query_entries = entries

    def _wait_for_entry(self, path: str) -> IndexEntry | None:
        """A log's entry, current or not. An open log has none while it is being extended, so this waits briefly."""
        entry = self._index.entry(path)
        if entry is None and self._pool.peek(path):
            self._queue.wait_for_release(path, _EXTENDING_SECONDS)
            entry = self._index.entry(path)
        return entry

    def _has_gained_little(self, file: SessionFile, entry: IndexEntry | None) -> bool:
        if entry is None or entry.record.stamp is None:
            return False
        log = self._pool.peek(file.path)
        can_go_on = entry.record.can_resume_to(file.stamp) or (log is not None and can_extend(log, entry))
        return can_go_on and 0 < file.size - entry.record.stamp.size <= SMALL_LOG_BYTES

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
        _report_errors(first)
        while self._queue.wait_for_job():
            _report_errors(lambda: self._reading.work_off_queue(lambda done, total: None))

    def wait(self, seconds: float) -> None:
        """Wait until the background thread has caught up, but no longer than this."""
        if self._thread:
            self._queue.wait_until_empty(seconds)

    def stop(self) -> None:
        self._queue.close()
        if self._thread:
            self._thread.join(_STOP_SECONDS)


def _report_errors(work: Callable[[], None]) -> None:
    try:
        work()
    except Exception:  # the other logs must still be read
        traceback.print_exc()

"""Reads the queued logs into the index: open and growing ones in this process, a large backlog in workers."""

import threading
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from ..common.workers import Finished, Lost, Result, Workers, are_worth_processes
from ..fold.summary import Summary
from ..home.folders import Stamp
from ..home.scanner import SessionFile
from .blobs import UnusableEntryError
from .index import Index
from .open_log import LogBusyError, OpenLog, Stored
from .pool import LogPool
from .queue import Job, Priority, ReadingQueue
from .stored_log import StoredLog
from .updates import Update, can_extend, read_for_index, updates_of

T = TypeVar("T")
OnSummary = Callable[[SessionFile, Stamp | None, Summary], None]
OnProgress = Callable[[int, int], None]

SMALL_LOG_BYTES = 1024 * 1024
"""A log of up to this size on disk is read in about a tenth of a second."""
_BATCH_LOGS = 32
_BATCH_BYTES = 2 * 1024 * 1024
_GIVE_WAY_SECONDS = 1.0
"""The longest that indexing waits for a log's other users, since a log in constant use must be indexed too."""
_LOOK_AT_QUEUE_SECONDS = 0.1
"""While the workers have nothing to report, the queue is looked at this often for more urgent logs."""


class Reading:
    def __init__(self, index: Index, queue: ReadingQueue, pool: LogPool, on_summary: OnSummary, parallel: bool) -> None:
        self._index = index
        self._queue = queue
        self._pool = pool
        self._on_summary = on_summary
        self._parallel = parallel
        self._working_off = threading.Lock()

    def work_off_queue(self, on_progress: OnProgress) -> None:
        """Read logs until none is waiting. Only one thread at a time runs this, since it may start workers."""
        with self._working_off, Workers(read_for_index) as workers:
            total = len(self._queue)
            sent = _SentJobs(self._index, self._queue, self._on_summary)
            try:
                while not self._queue.closed and self._advance(workers, sent):
                    on_progress(max(0, total - len(self._queue)), total)
                sent.write_batch()
            finally:
                sent.release_all()
            if total:
                on_progress(total, total)

    def _advance(self, workers: Workers[Update], sent: "_SentJobs") -> bool:
        """Start the next job, or else take what the workers have sent. False if there is nothing left to do."""
        can_take_backlog = workers.have_room or not workers.alive
        job = self._queue.take(Priority.BACKLOG if can_take_backlog else Priority.GROWING)
        if job and job.priority is Priority.BACKLOG:
            self._start(job, workers, sent)
        elif job:
            self._run_here(job)
            # Urgent logs may keep coming, and someone may be waiting for one that the workers have finished.
            self._receive(workers, sent, seconds=0)
        elif workers.busy:
            self._receive(workers, sent, _LOOK_AT_QUEUE_SECONDS)
        else:
            # Writing may show that a log has changed again.
            return sent.write_batch()
        return True

    def _receive(self, workers: Workers[Update], sent: "_SentJobs", seconds: float) -> None:
        messages = workers.receive(seconds) if workers.busy else []
        for message in messages:
            if isinstance(message, Lost):
                sent.write_batch()
                self._run_here(sent.take_back(message.path))
            else:
                sent.take(message)
        if not messages or sent.batch_is_full:
            sent.write_batch()

    def _start(self, job: Job, workers: Workers[Update], sent: "_SentJobs") -> None:
        file = job.file
        is_open = self._pool.peek(file.path) is not None
        suits_a_worker = self._parallel and not is_open and not (self._index.reload(file) or self.can_resume(file))
        if suits_a_worker and not workers.started:
            sizes = [file.size, *self._queue.waiting_sizes()]
            if are_worth_processes(sizes):
                workers.start(len(sizes))
        if suits_a_worker and workers.alive:
            sent.add(job)
            workers.send(file.path, file.size)
        else:
            self._run_here(job)

    def _run_here(self, job: Job) -> None:
        file = job.file
        try:
            if job.priority is not Priority.GROWING:
                # Someone may be about to open a large log, and it is to be parsed once.
                self.read_here(file, keep_open=file.size > SMALL_LOG_BYTES)
            elif not self._follow(file):
                self.read_here(file, keep_open=True)
        finally:
            self._queue.release(file.path)

    def _follow(self, file: SessionFile) -> bool:
        """Fold what a growing log has gained, and say whether writing its entry can be put off.

        It can while a turn runs, which spares the disk a write at each step. A query has it written at once.
        """
        with suppress(LogBusyError):
            log = self._open(file)
            entry = self._index.entry(file.path)
            return log.use(lambda log: log.summary().turn_open and can_extend(log, entry), whole=False)
        return True

    def _open(self, file: SessionFile) -> OpenLog:
        """Fold a log in the pool, and report its summary, so that the list has it before the entry is written."""
        stored = None if self._pool.peek(file.path) else self._stored(file)
        log, stamp, summary = self._pool.use(
            file.path, lambda log: (log, log.stamp, log.summary()), whole=False, stored=stored
        )
        self._on_summary(file, stamp, summary)
        return log

    def can_resume(self, file: SessionFile) -> bool:
        entry = self._index.entry(file.path)
        return entry is not None and entry.record.can_resume_to(file.stamp)

    def _stored(self, file: SessionFile) -> Stored | None:
        """What the index holds of a log that has grown since, if its reading can be resumed from that."""
        entry = self._index.entry(file.path)
        if entry and entry.record.can_resume_to(file.stamp):
            with suppress(UnusableEntryError):
                details = StoredLog(self._index, entry).details
                # Another process may have extended the entry just now.
                if details.map.prefix and entry.record.stamp and details.map.prefix.end == entry.record.stamp.size:
                    return entry.record, details
        return None

    def read_here(self, file: SessionFile, *, keep_open: bool) -> None:
        """Bring a log's entry up to date on this thread. The caller has taken the log from the queue."""
        if entry := self._index.reload(file):
            self._on_summary(file, entry.record.stamp, entry.record.summary)
            return
        log = self._pool.peek(file.path)
        if log and not can_extend(log, self._index.entry(file.path)) and (stored := self._stored(file)):
            log = OpenLog(file.path, stored=stored)  # the entry is another process's
        elif keep_open or self.can_resume(file):
            is_first_reading = self._index.entry(file.path) is None
            try:
                log = self._open(file)
            except LogBusyError:
                return
            # Whoever has been waiting for this log gets it before its rows are made.
            if is_first_reading:
                self._pool.wait_until_unused(file.path, _GIVE_WAY_SECONDS)
        updates = updates_of(log, self._index.entry(file.path)) if log else read_for_index(file.path)
        for update in updates:
            if self._queue.closed:
                return
            self._index.write([update])
            _report(update, file, self._on_summary)


def _report(update: Update, file: SessionFile, on_summary: OnSummary) -> None:
    if update.log_row:
        on_summary(file, update.log_row.record.stamp, update.log_row.record.summary)


class _SentJobs:
    """The jobs that workers have. Their updates are written in batches, since a transaction costs more than a log."""

    def __init__(self, index: Index, queue: ReadingQueue, on_summary: OnSummary) -> None:
        self._index = index
        self._queue = queue
        self._on_summary = on_summary
        self._jobs: dict[str, Job] = {}
        self._updates: list[Update] = []
        self._finished: list[str] = []

    def add(self, job: Job) -> None:
        self._jobs[job.file.path] = job

    def take(self, message: Result[Update] | Finished) -> None:
        if isinstance(message, Finished):
            self._finished.append(message.path)
        else:
            self._updates.append(message.value)

    def take_back(self, path: str) -> Job:
        return self._jobs.pop(path)

    @property
    def batch_is_full(self) -> bool:
        return len(self._finished) >= _BATCH_LOGS or sum(update.size for update in self._updates) >= _BATCH_BYTES

    def write_batch(self) -> bool:
        """Write what has arrived, and say whether anything had."""
        updates, finished = self._updates, self._finished
        self._updates, self._finished = [], []
        self._index.write(updates)
        for update in updates:
            _report(update, self._jobs[update.path].file, self._on_summary)
        for path in finished:
            del self._jobs[path]
            self._queue.release(path)
        return bool(updates or finished)

    def release_all(self) -> None:
        for path in self._jobs:
            self._queue.release(path)

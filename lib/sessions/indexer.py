"""Reads the logs that nobody has opened, so that the list knows them and search covers them."""

import threading
import time
import traceback
from collections.abc import Callable
from contextlib import closing, suppress

from ..cache.store import Store
from ..log.values import dump_json
from .catalog import Catalog
from .digest import Digest, digest, digest_file
from .entry import Entry, is_recent
from .loaded import LoadedLog, LogBusyError
from .pool import LogPool
from .rounds import SharedRounds
from .workers import map_logs

_RESTORE_SECONDS = 10.0
"""A log that keeps growing has its text stored no more often than this; search reads it from memory meanwhile."""
_AT_ONCE_BYTES = 1024 * 1024
_BATCH_LOGS, _BATCH_BYTES = 32, 4 * 1024 * 1024
"""A transaction costs more than storing a usual log does."""
_MAX_FOLLOWED = 16
_PATIENCE_SECONDS = 0.25


class Indexer:
    def __init__(self, catalog: Catalog, pool: LogPool, store: Store, parallel: bool) -> None:
        self._catalog, self._pool, self._store = catalog, pool, store
        self._thread: threading.Thread | None = None
        self._starting = threading.Lock()
        self._summarising = SharedRounds()
        self._stopping = False
        self._resting = threading.Event()
        self._resting.set()
        self._parallel = parallel

    def start(self) -> None:
        with self._starting:
            if self._thread is None:
                self._thread = threading.Thread(target=self._run, name="indexer", daemon=True)
                self._thread.start()

    def stop(self) -> None:
        self._stopping = True
        self._catalog.changed.set()

    def _run(self) -> None:
        self._catalog.glance()
        while not self._stopping:
            self._resting.clear()
            try:
                self.catch_up()
            except Exception:  # the next change tries again
                traceback.print_exc()
            self._resting.set()
            postponed = any(entry.stored_stamp != entry.stamp for entry in self._catalog.entries())
            self._catalog.changed.wait(_RESTORE_SECONDS if postponed else None)

    def catch_up(self, on_progress: Callable[[int, int], None] = lambda done, total: None) -> None:
        """Read every log that has changed, newest first."""
        self._follow()
        backlog = {e.path: e for e in sorted(self._catalog.entries(), key=lambda e: -e.modified_ns) if self._is_due(e)}
        unopened = {path: entry.size for path, entry in backlog.items() if not self._pool.peek(path)}
        total, followed = len(backlog), time.monotonic()
        batch: list[tuple[Entry, str, Digest]] = []
        with closing(map_logs(digest_file, unopened, self._parallel)) as results:
            for path, result in results:
                if self._stopping:
                    return
                if result:
                    batch.append((backlog.pop(path), path, result))
                    on_progress(total - len(backlog), total)
                if len(batch) >= _BATCH_LOGS or sum(entry.size for entry, _, _ in batch) > _BATCH_BYTES:
                    self._keep(batch)
                    batch = []
                if self._catalog.changed.is_set() and time.monotonic() - followed > 0.2:
                    self._follow()
                    self._catalog.changed.set()
                    followed = time.monotonic()
        self._keep(batch)
        for done, entry in enumerate(backlog.values(), total - len(backlog) + 1):
            if not self._stopping:
                self._read_here(entry)
                on_progress(done, total)

    def _is_due(self, entry: Entry) -> bool:
        if not entry.loaded:
            return True
        rested = entry.stored_at is None or time.monotonic() - entry.stored_at >= _RESTORE_SECONDS
        return entry.stored_stamp != entry.stamp and (rested or not self._pool.peek(entry.path))

    def _follow(self) -> None:
        """Logs that are being written stay open here, so that each change costs only its own bytes."""
        self._catalog.changed.clear()
        self.forget_dropped()
        live = [
            entry for entry in self._catalog.entries() if entry.live and not entry.loaded and is_recent(entry.stamp)
        ]
        for entry in sorted(live, key=lambda entry: -entry.modified_ns)[:_MAX_FOLLOWED]:
            self.summarise(entry)

    def forget_dropped(self) -> None:
        dropped = self._catalog.take_dropped_logs()
        for path in dropped:
            self._pool.drop(path)
        self._store.remove(dropped)

    def summarise_open(self) -> None:
        """Bring the rows of open logs up to date, where that takes no time to speak of."""
        self._summarising.run(self._summarise_open)

    def _summarise_open(self) -> None:
        for entry in self._catalog.entries():
            log = None if entry.loaded else self._pool.peek(entry.path)
            if log and log.stamp and (entry.size < _AT_ONCE_BYTES or 0 < entry.size - log.stamp.size < _AT_ONCE_BYTES):
                self._summarise_unless_busy(entry, log)

    def _summarise_unless_busy(self, entry: Entry, log: LoadedLog) -> None:
        """The list must not wait for a slow request on one of its logs."""
        if log.lock.acquire(timeout=_PATIENCE_SECONDS):
            log.lock.release()
            if not entry.loaded:
                self.summarise(entry)

    def summarise(self, entry: Entry) -> None:
        log = self._pool.get(entry.path)
        with suppress(LogBusyError):
            self._catalog.learn(entry, log.path, *log.use(lambda: (log.stamp, log.summary())))
        self._pool.trim()

    def _read_here(self, entry: Entry) -> None:
        # A large log goes through the pool: someone may be about to open it, and it is to be parsed once.
        path = entry.path
        log = self._pool.get(path) if entry.size > _AT_ONCE_BYTES else self._pool.peek(path) or LoadedLog(path)
        with suppress(LogBusyError):
            self._catalog.learn(entry, path, *log.use(lambda: (log.stamp, log.summary())))
            if entry.size > _AT_ONCE_BYTES:
                time.sleep(0.2)  # whoever waits for this log gets it before its text is packed
            self._keep([(entry, path, digest(log))])
        self._pool.trim()

    def _keep(self, batch: list[tuple[Entry, str, Digest]]) -> None:
        batch = [(entry, path, result) for entry, path, result in batch if entry.path == path]
        if sound := [
            (path, str(r.stamp), dump_json(r.summary), r.pages) for _, path, r in batch if r.stamp and r.readable
        ]:
            self._store.put(sound)
        for entry, path, result in batch:
            entry.stored_stamp, entry.stored_at, entry.unreadable = result.stamp, time.monotonic(), not result.readable
            self._catalog.learn(entry, path, result.stamp, result.summary)
        self._store.remove(path for entry, path, _ in batch if entry.path != path)

    def read_if_few(self, entries: list[Entry]) -> None:
        """Read at once the logs among these that have changed, if that is quicker than being asked again."""
        self.forget_dropped()
        stale = [e for e in entries if (e.stored_stamp != e.stamp or e.stamp is None) and not self._pool.peek(e.path)]
        if sum(entry.size + 4096 for entry in stale) <= _AT_ONCE_BYTES:
            for entry in stale:
                self._read_here(entry)

    def wait(self, seconds: float) -> None:
        """Until the background reading has caught up, but no longer than this."""
        self._resting.wait(seconds)

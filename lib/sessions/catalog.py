"""Which sessions a home has, kept current by looking at the disk only when someone asks."""

import heapq
import json
import os
import threading
import time
import zlib
from collections.abc import Iterable
from dataclasses import dataclass

from ..cache.store import Store
from ..home.folders import Stamp, decode_id, folder_stamp, stamp_of, winning_log
from ..home.layout import Layout
from ..home.storages import Hints, Workspaces
from ..home.watcher import FolderWatcher
from ..log.header import read_header
from ..log.paths import path_identity
from ..views.summary import Summary
from .entry import Chat, Entry, is_recent
from .rounds import SharedRounds

_HOT_LOGS = 40
"""A glance looks at this many of the newest logs, and at `_COLD_SLICE` of the others in turn."""
_COLD_SLICE = 100
_GLANCE_SECONDS = 0.15
_SLOW_SWEEP_SECONDS = 0.2


@dataclass(slots=True)
class Workspace:
    id: str
    path: str
    title: str | None


@dataclass(slots=True)
class Listing:
    chats: list[Chat]
    removed: list[str]
    partial: bool
    """Only what has changed since the revision that was asked about."""
    workspaces: list[Workspace]
    revision: str


def _has_gone_quiet(entry: Entry) -> bool:
    row = entry.row
    return row is not None and row.running and not is_recent(entry.stamp)


class Catalog:
    """Its lock is held while the disk is looked at, so whatever changes nothing does without it."""

    def __init__(self, layout: Layout, store: Store) -> None:
        self.changed = threading.Event()
        """Set when a log may need reading."""
        self._layout, self._store = layout, store
        self._lock = threading.RLock()
        self._watcher = FolderWatcher(layout)
        self._hints = Hints(layout.root)
        self._workspaces = Workspaces()
        self._folders: dict[str, Entry] = {}
        self._by_sid: dict[str, Entry] = {}
        self._removed: dict[str, int] = {}
        self._dropped_logs: list[str] = []
        self._instance, self._revision = os.urandom(3).hex(), 0
        self._started = self._renamed = False
        self._hot: list[Entry] = []
        self._cold: list[Entry] = []
        self._glanced = self._no_sweep_until = 0.0
        self._sweeps = SharedRounds()

    @property
    def revision(self) -> str:
        return f"{self._instance}.{self._revision}"

    def sweep(self) -> None:
        """Look at every log. Where the disk is slow, not more than a quarter of the time is spent on that."""
        self._sweeps.run(self._sweep)

    def _sweep(self) -> None:
        with self._lock:
            start, first = time.monotonic(), not self._started
            if start < self._no_sweep_until:
                self.glance()
                return
            self._look(self._folders.values())
            took = time.monotonic() - start
            if took > _SLOW_SWEEP_SECONDS and not first:
                self._no_sweep_until = time.monotonic() + 3 * took

    def glance(self) -> None:
        """Look for new sessions, at the logs most likely to change, and at a few others."""
        with self._lock:
            if self._started and time.monotonic() - self._glanced < _GLANCE_SECONDS:
                return
            if not self._cold:
                self._cold = list(self._folders.values())
                self._hot = heapq.nlargest(_HOT_LOGS, self._cold, key=lambda e: e.modified_ns if e.path else 2**63)
            turn = self._cold[-_COLD_SLICE:]
            del self._cold[-_COLD_SLICE:]
            self._look({*self._hot, *turn})
            self._glanced = time.monotonic()

    def find(self, sid: str, thorough: bool = True) -> Entry | None:
        """The session as it is on disk now."""
        if (entry := self._by_sid.get(sid)) and not self._is_unchanged(entry):
            with self._lock:
                if self._folders.get(entry.folder) is entry:
                    self._check(entry)
                    self._settle()
        if thorough and sid not in self._by_sid:
            self.sweep()
        return self._by_sid.get(sid)

    def _is_unchanged(self, entry: Entry) -> bool:
        listed = folder_stamp(entry.folder)
        same_log = (listed is not None and listed == entry.folder_stamp) or winning_log(entry.folder) == entry.path
        return same_log and stamp_of(entry.path) == entry.stamp and not (self._renamed or _has_gone_quiet(entry))

    def entries(self) -> list[Entry]:
        return list(self._by_sid.values())

    def peek(self, sid: str) -> Entry | None:
        return self._by_sid.get(sid)

    def children(self, entry: Entry) -> list[Entry]:
        """Its subagents, not its forks."""
        parent = entry.header.id if entry.header else None
        return [e for e in self.entries() if e.header and e.header.subagent and parent and e.header.parent == parent]

    def chat(self, entry: Entry) -> Chat:
        if row := entry.row:
            return row
        with self._lock:
            if entry.row is None:
                if entry.summary is None and entry.hint is None:
                    entry.hint = self._hints.of(entry.header)
                entry.row = entry.chat(self._workspaces)
            return entry.row

    def listing(self, since: str | None = None) -> Listing:
        with self._lock:
            instance, _, number = (since or "").partition(".")
            partial = instance == self._instance and number.isdecimal() and len(number) < 18
            after = int(number) if partial else -1
            chats = [self.chat(entry) for entry in self._by_sid.values() if entry.revision > after]
            chats.sort(key=lambda chat: (-(chat.updated or 0), chat.id))
            removed = [sid for sid, revision in self._removed.items() if partial and revision > after]
            return Listing(chats, removed, partial, self.workspaces(), self.revision)

    def workspaces(self) -> list[Workspace]:
        """Those that have sessions: first in DSH's order, then the other working folders."""
        with self._lock:
            paths = {path for entry in self._by_sid.values() if (path := entry.workspace_path(self._workspaces))}
            used, found = set(map(path_identity, paths)), dict[str, Workspace]()
            for path in [*self._workspaces.titles, *sorted(paths)]:
                if (key := path_identity(path)) in used:
                    found.setdefault(key, Workspace(key, path, self._workspaces.titles.get(path)))
            return list(found.values())

    def learn(self, entry: Entry, path: str, stamp: Stamp | None, summary: Summary) -> None:
        """Correct a row by what reading its log has shown."""
        if (entry.summary, entry.summary_stamp) == (summary, stamp):
            return
        with self._lock:
            if path != entry.path:
                return
            if stamp != entry.stamp:
                self._check(entry)
                self._settle()
            if stamp == entry.stamp or not entry.loaded:
                entry.summary, entry.summary_stamp, entry.hint = summary, stamp, None
                self._touch(entry)

    def take_dropped_logs(self) -> list[str]:
        """The paths that have stopped being a session's log."""
        with self._lock:
            dropped, self._dropped_logs = self._dropped_logs, []
            return dropped

    def _look(self, entries: Iterable[Entry]) -> None:
        entries = list(entries)
        came, gone = self._watcher.changes()
        for folder in gone:
            self._set_log(self._folders.pop(folder), "")
        for folder in came:
            entries.append(self._folders.setdefault(folder, Entry(folder)))
            if self._started:
                self._hot.append(entries[-1])
        for entry in entries:
            if self._folders.get(entry.folder) is entry:
                self._check(entry)
        if (workspaces := self._workspaces.refreshed(self._layout.root)) is not self._workspaces:
            self._workspaces = workspaces
            for entry in self._by_sid.values():
                self._touch(entry)
        if not self._started:
            self._recall()
            self._started = True
        self._settle()

    def _check(self, entry: Entry) -> None:
        if self._layout.depth is None:
            self._set_log(entry, entry.folder if os.path.lexists(entry.folder) else "")
        elif (listed := folder_stamp(entry.folder)) is None or listed != entry.folder_stamp:
            self._set_log(entry, winning_log(entry.folder) or "")
            entry.folder_stamp = listed
        stamp = stamp_of(entry.path) if entry.path else None
        if entry.path and stamp is None and entry.stamp:  # deleted within one tick of the folder's clock
            self._set_log(entry, winning_log(entry.folder) or "")
        if stamp != entry.stamp:
            header = read_header(entry.path) if stamp else None
            if header != entry.header:
                entry.header, entry.summary, entry.hint, self._renamed = header, None, None, True
            entry.stamp, entry.live = stamp, self._started
            if entry.live and entry not in self._hot:
                self._hot.append(entry)
            self._touch(entry)
            self.changed.set()
        elif _has_gone_quiet(entry):
            self._touch(entry)

    def _set_log(self, entry: Entry, path: str) -> None:
        if path != entry.path:
            self._dropped_logs += [entry.path] if entry.path else []
            entry.path, entry.stamp, entry.summary_stamp, entry.stored_stamp = path, None, None, None
            self._renamed = True
            self.changed.set()

    def _touch(self, entry: Entry) -> None:
        self._revision += 1
        entry.revision, entry.row = self._revision, None

    def _recall(self) -> None:
        """Take over what an earlier run stored of the logs that have not changed since."""
        stored = self._store.summaries()
        for entry in self._folders.values():
            stamp, summary = stored.pop(entry.path, ("", b""))
            if entry.stamp and stamp == str(entry.stamp):
                entry.summary = Summary.from_json(json.loads(summary))
                entry.summary_stamp = entry.stored_stamp = entry.stamp
        self._store.remove(stored)

    def _settle(self) -> None:
        """Give every log an id. Of several that claim one, it goes to the folder that bears it."""
        if not self._renamed:
            return
        claims: dict[str, list[Entry]] = {}
        for entry in self._folders.values():
            if entry.path:
                claims.setdefault(entry.natural_id, []).append(entry)
        before, by_sid = dict(self._by_sid), {}
        for natural, rivals in claims.items():
            if len(rivals) > 1:
                rivals.sort(key=lambda e: (decode_id(os.path.basename(e.folder)) != e.natural_id, e.folder))
            for rank, entry in enumerate(rivals):
                sid = natural
                if rank:
                    sid += f"~{zlib.crc32(os.fsencode(os.path.relpath(entry.folder, self._layout.top))):08x}"
                by_sid[sid] = entry
                if before.pop(sid, None) is not entry:
                    entry.sid = sid
                    self._removed.pop(sid, None)
                    self._touch(entry)
        self._by_sid, self._renamed = by_sid, False  # replaced whole, for those who read it without the lock
        self._revision += bool(before)
        self._removed |= dict.fromkeys(before, self._revision)

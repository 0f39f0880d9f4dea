"""The sessions of a home: their ids and their rows in the list."""

import os
import threading
import time
import zlib
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from ..common.paths import path_identity
from ..common.times import now
from ..fold.summary import Summary
from ..home.folders import Stamp, decode_id
from ..home.scanner import FileChanges, Scanner, SessionFile
from ..home.sources import Source
from ..home.storages import Hints, Workspaces
from ..home.store import Store
from ..index.indexer import Indexer
from ..index.rounds import SharedRounds
from ..replies.chats import Chat, Listing, Workspace
from .entry import Entry, chat_from_hint, chat_from_summary
from .revision import known_revision, revision_text

T = TypeVar("T")

_POLL_SECONDS = 0.15
_SLOW_SCAN_SECONDS = 0.2
_REST_AFTER_SLOW_SCAN = 3
"""The pause after a slow scan, as a multiple of its duration, so that scans take at most a quarter of the time."""


class NotFoundError(LookupError):
    """No session, question, turn or step has this key."""


def found(thing: T | None, name: str) -> T:
    """Return the result of a lookup in a session, or raise NotFoundError if it is None."""
    if thing is None:
        raise NotFoundError(f"This session has no {name}.")
    return thing


class Catalog:
    """The only writer of entries. It tells the indexer of every log that comes, changes or goes.

    `_scan_lock` is held while the disk is scanned, and `_lock` only for the moment in which entries are replaced.
    Reading one entry needs neither.
    """

    def __init__(self, sources: list[Source], indexer: Indexer) -> None:
        self._sources = sources
        self._indexer = indexer
        self._hints = {source.path: Hints(source.layout.root) for source in sources}

        self._scan_lock = threading.Lock()
        self._scanner = Scanner(sources, indexer.header_of)
        self._stores = [Workspaces() for _ in sources]
        self._sqlite_stores = {source.path: Store(source.layout) for source in sources}
        self._full_scans = SharedRounds()
        self._has_scanned = False
        self._next_poll = 0.0
        self._next_full_scan = 0.0

        self._lock = threading.Lock()
        self._workspaces = Workspaces()
        self._by_folder: dict[str, Entry] = {}
        self._by_sid: dict[str, Entry] = {}
        self._removed: dict[str, int] = {}
        """The revision at which each session was removed."""
        self._shown_running: set[str] = set()
        self._epoch = os.urandom(3).hex()
        self._revision = 0

    # Reading

    @property
    def revision(self) -> str:
        return revision_text(self._epoch, self._revision)

    @property
    def workspaces(self) -> Workspaces:
        return self._workspaces

    def entries(self) -> list[Entry]:
        return list(self._by_sid.values())

    def peek(self, sid: str) -> Entry | None:
        """A session as it was last seen."""
        return self._by_sid.get(sid)

    def entry_of(self, file: SessionFile) -> Entry | None:
        return self._by_folder.get(file.folder)

    def chat(self, entry: Entry) -> Chat:
        chat = self._chat(entry)
        if chat.running:
            with self._lock:
                self._shown_running.add(entry.sid)
        return chat

    def _chat(self, entry: Entry) -> Chat:
        if entry.summary:
            chat = chat_from_summary(entry, entry.summary, self._workspaces)
        else:
            hint = self._hints[entry.file.source.path].of(entry.file.header)
            chat = chat_from_hint(entry, hint, self._workspaces)
        chat.superseded = self.is_superseded(entry.file)
        return chat

    def is_superseded(self, file: SessionFile) -> bool:
        return file.claimed_id in self._sqlite_stores[file.source.path].ids

    def in_sqlite(self) -> set[str]:
        """The ids of the sessions in the SQLite stores of whole homes."""
        homes = [source for source in self._sources if source.layout.depth == 2]
        return {sid for source in homes for sid in self._sqlite_stores[source.path].ids}

    def listing(self, since: str | None = None) -> Listing:
        known = known_revision(since, self._epoch)
        partial = known >= 0
        with self._lock:
            entries = self.entries()
            removed = [sid for sid, revision in self._removed.items() if partial and revision > known]
            revision = self.revision
        chats = [self.chat(entry) for entry in entries if entry.revision > known]
        chats.sort(key=lambda chat: (-(chat.updated or 0), chat.id))
        workspaces = _workspaces_in_use(entries, self._workspaces)
        return Listing(chats, removed, partial, workspaces, revision, sorted(self.in_sqlite() - self._by_sid.keys()))

    # Scanning

    def scan(self) -> None:
        """Check every log for changes. Soon after a slow scan, this only polls."""
        self._full_scans.run(self._scan_unless_resting)

    def _scan_unless_resting(self) -> None:
        if time.monotonic() < self._next_full_scan:
            self.poll_now()
        else:
            self._scan_with(self._timed_full_scan)

    def _timed_full_scan(self) -> FileChanges:
        started = time.monotonic()
        changes = self._scanner.scan_all()
        took = time.monotonic() - started
        if took > _SLOW_SCAN_SECONDS and self._has_scanned:
            self._next_full_scan = time.monotonic() + _REST_AFTER_SLOW_SCAN * took
        return changes

    def poll(self) -> None:
        """Look for new sessions and at the logs most likely to change, unless that was done a moment ago."""
        if time.monotonic() >= self._next_poll:
            self.poll_now()

    def poll_now(self) -> None:
        self._scan_with(self._scanner.poll)
        self._next_poll = time.monotonic() + _POLL_SECONDS

    def find(self, sid: str) -> Entry | None:
        """A known session as it is on disk now."""
        if entry := self._by_sid.get(sid):
            self._check(entry.file)
        return self._by_sid.get(sid)

    def get(self, sid: str) -> Entry:
        """A session as it is on disk now, which is looked for if it is unknown. Raises NotFoundError."""
        entry = self.find(sid)
        if entry is None:
            self.scan()
            entry = self.peek(sid)
        if entry is None:
            raise NotFoundError(f"There is no session {sid}.")
        return entry

    def _check(self, file: SessionFile) -> None:
        if self._scanner.has_changed(file):
            self._scan_with(lambda: self._scanner.check([file.folder]))

    def _scan_with(self, find_changes: Callable[[], FileChanges]) -> None:
        with self._scan_lock:
            if not self._has_scanned:
                self._indexer.load()
            changes = find_changes()
            workspaces = self._current_workspaces()
            changed_stores = [store for store in self._sqlite_stores.values() if store.refresh()]
            files = [file for file in changes.values() if file]
            stored = {} if self._has_scanned else self._indexer.stored_summaries(files)
            gone = self._paths_gone(changes)
            with self._lock:
                self._take_changes(changes, stored)
                if changed_stores or workspaces is not self._workspaces:
                    self._workspaces = workspaces
                    self._touch_all()
                self._touch_gone_quiet()
            self._has_scanned = True
            self._indexer.forget(gone)
            self._indexer.notice(files)
        self._indexer.remove_entries(gone)  # it may have to wait for the index, and other scans need not

    def _current_workspaces(self) -> Workspaces:
        """The workspaces of all homes. It is the same object as before if no home's store has changed."""
        before = self._stores
        self._stores = [
            store.refreshed(source.layout.root) for store, source in zip(before, self._sources, strict=True)
        ]
        has_changed = any(new is not old for new, old in zip(self._stores, before, strict=True))
        return Workspaces.merged(self._stores) if has_changed else self._workspaces

    def _paths_gone(self, changes: FileChanges) -> list[str]:
        """The logs that were deleted, or superseded by a later generation."""
        gone = []
        for folder, file in changes.items():
            before = self._by_folder.get(folder)
            if before and (file is None or file.path != before.file.path):
                gone.append(before.file.path)
        return gone

    # Writing

    def record_summary(self, file: SessionFile, stamp: Stamp | None, summary: Summary) -> None:
        """Store a log's summary in its entry. `stamp` is the state of the file that was read."""
        entry = self.entry_of(file)
        if entry is None or (entry.summary_stamp == stamp and entry.summary == summary):
            return
        if stamp != entry.file.stamp:
            self._check(entry.file)
        with self._lock:
            entry = self.entry_of(file)
            if entry is None or entry.file.path != file.path:
                return
            is_outdated = entry.loaded and stamp != entry.file.stamp  # a later reading got here first
            if not is_outdated:
                self._put(replace(entry, summary=summary, summary_stamp=stamp, revision=self._next_revision()))
                self._tell_ancestors(self._by_sid[entry.sid])

    # The rest is called with `_lock` held.

    def _next_revision(self) -> int:
        self._revision += 1
        return self._revision

    def _put(self, entry: Entry) -> None:
        self._by_folder[entry.file.folder] = entry
        self._by_sid[entry.sid] = entry

    def _touch(self, entry: Entry) -> None:
        """Give an entry a new revision, so that its row is sent again."""
        self._put(replace(entry, revision=self._next_revision()))

    def _take_changes(self, changes: FileChanges, stored: dict[str, Summary]) -> None:
        """Apply a scan's changes to the entries. `stored` has the index's current summaries, by path."""
        ids_may_change = False
        for folder, file in changes.items():
            before = self._by_folder.get(folder)
            if file is None:
                self._by_folder.pop(folder, None)
                ids_may_change = True
            elif before and before.file.header == file.header:
                grew_at = now() if file.size > before.file.size else before.grew_at
                self._put(replace(before, file=file, grew_at=grew_at, revision=self._next_revision()))
            else:
                summary = stored.get(file.path)
                summary_stamp = file.stamp if summary else None
                self._by_folder[folder] = Entry(file.claimed_id, file, summary, summary_stamp, self._next_revision())
                ids_may_change = True
        if ids_may_change:
            self._assign_ids()
        for entry in filter(None, map(self._by_folder.get, changes)):
            self._tell_ancestors(entry)

    def _tell_ancestors(self, entry: Entry) -> None:
        """Pass on whether a subagent is alive, since a session that waits for it writes nothing meanwhile."""
        sid, summary = entry.sid, entry.summary
        if summary is None:
            return
        worked_at = max(summary.last_time or 0, entry.grew_at or 0) if summary.turn_open else None
        while entry.header.subagent and (parent := self._by_sid.get(entry.header.parent or "")):
            signs = parent.subagents.after(sid, worked_at, waits=summary.wait is not None)
            if signs == parent.subagents:
                return
            entry = replace(parent, subagents=signs, revision=self._next_revision())
            self._put(entry)

    def _assign_ids(self) -> None:
        """Give every log an id. Of several that claim one, the first home's folder of that name gets it."""
        claims: dict[str, list[Entry]] = {}
        for entry in self._by_folder.values():
            claims.setdefault(entry.file.claimed_id, []).append(entry)
        by_sid = {}
        for claimed_id, rivals in claims.items():
            if len(rivals) > 1:
                rivals.sort(key=self._strength_of_claim)
            for entry in rivals:
                sid = claimed_id if entry is rivals[0] else self._id_of_copy(entry.file)
                if sid != entry.sid:
                    entry = replace(entry, sid=sid, revision=self._next_revision())
                    self._by_folder[entry.file.folder] = entry
                by_sid[sid] = entry
                self._removed.pop(sid, None)
        for sid in self._by_sid.keys() - by_sid.keys():
            self._removed[sid] = self._next_revision()
        self._by_sid = by_sid  # replaced whole, for those who read it without the lock

    def _strength_of_claim(self, entry: Entry) -> tuple[int, bool, str]:
        """The sort key for logs that claim the same id. The first in order gets the id."""
        file = entry.file
        is_named_otherwise = decode_id(os.path.basename(file.folder)) != file.claimed_id
        return self._sources.index(file.source), is_named_otherwise, file.folder

    def _id_of_copy(self, file: SessionFile) -> str:
        place = os.path.relpath(file.folder, file.source.layout.top)
        if file.source is not self._sources[0]:
            place = os.path.join(file.source.path, place)
        return f"{file.claimed_id}~{zlib.crc32(os.fsencode(place)):08x}"

    def _touch_all(self) -> None:
        self._next_revision()
        if self._has_scanned:
            for entry in self.entries():
                self._touch(entry)

    def _touch_gone_quiet(self) -> None:
        """Give a new revision to the rows that have stopped being `running`, which time alone can cause."""
        for sid in list(self._shown_running):
            entry = self._by_sid.get(sid)
            if entry is None or not self._chat(entry).running:
                self._shown_running.remove(sid)
                if entry:
                    self._touch(entry)


def _workspaces_in_use(entries: list[Entry], workspaces: Workspaces) -> list[Workspace]:
    """The workspaces that have sessions: first DSH's, in its order, then the other working folders."""
    paths = {path for entry in entries if (path := entry.workspace_path(workspaces))}
    in_use = {path_identity(path) for path in paths}
    found: dict[str, Workspace] = {}
    for path in [*workspaces.titles, *sorted(paths)]:
        identity = path_identity(path)
        if identity in in_use and identity not in found:
            found[identity] = Workspace(identity, path, workspaces.titles.get(path))
    return list(found.values())

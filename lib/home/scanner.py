"""Finds each session folder's log, and notices when it changes. It looks at the disk only when asked."""

import heapq
import os
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from ..log.header import Header
from .folders import Stamp, decode_id, folder_stamp, stamp_of, winning_log
from .sources import Source
from .watcher import FolderWatcher

_NEWEST_PER_POLL = 40
_OTHERS_PER_POLL = 100
_UNADDRESSABLE = re.compile(r"\.{0,2}|.*[\ud800-\udfff].*|.{1000,}", re.DOTALL)
"""Matches the ids that no URL can carry."""


@dataclass(frozen=True, slots=True)
class SessionFile:
    """A session's log as it was last seen."""

    folder: str
    path: str
    stamp: Stamp | None
    """The log's stamp, or None if the path is no regular file."""
    header: Header | None
    claimed_id: str
    """The session's id from its header, or else its folder's name. Copies of a session claim the same id."""
    source: Source

    @property
    def size(self) -> int:
        return self.stamp.size if self.stamp else 0

    @property
    def modified_ns(self) -> int:
        return self.stamp.modified_ns if self.stamp else 0


FileChanges = dict[str, SessionFile | None]
"""For each folder that has changed: its log as it is now, or None if it has none any more."""


@dataclass(frozen=True, slots=True)
class _Folder:
    stamp: int | None
    """The folder's stamp. While it stays the same, the folder need not be listed again."""
    file: SessionFile | None


_UNSEEN = _Folder(None, None)


class Scanner:
    """Tracks the logs of some sources. One thread at a time may scan; `has_changed` may be called from any."""

    def __init__(self, sources: list[Source], header_of: Callable[[str, Stamp], Header | None]) -> None:
        self._header_of = header_of
        self._watchers = {source: FolderWatcher(source.layout) for source in sources}
        self._source_of: dict[str, Source] = {}
        self._folders: dict[str, _Folder] = {}
        self._active: set[str] = set()
        """The folders that every poll looks at."""
        self._unpolled: list[str] = []
        """The folders that have not been polled yet in this round. Each poll takes a few of them."""

    def scan_all(self) -> FileChanges:
        return self._scan(list(self._folders))

    def poll(self) -> FileChanges:
        """Look for new folders, at the logs most likely to change, and at a few of the others."""
        if not self._unpolled:
            self._unpolled = list(self._folders)
            self._active = set(heapq.nlargest(_NEWEST_PER_POLL, self._folders, key=self._activity))
        in_turn = self._unpolled[-_OTHERS_PER_POLL:]
        del self._unpolled[-_OTHERS_PER_POLL:]
        return self._scan(self._active.union(in_turn))

    def _activity(self, folder: str) -> float:
        """When the folder's log last changed. A folder with no log counts as newest: it is about to get one."""
        file = self._folders[folder].file
        return file.modified_ns if file else float("inf")

    def _scan(self, folders: Iterable[str]) -> FileChanges:
        came, gone = self._come_and_gone()
        changes: FileChanges = {}
        for folder in gone:
            if self._folders.pop(folder).file:
                changes[folder] = None
        if self._folders:
            self._active |= came
        self._folders.update(dict.fromkeys(came, _UNSEEN))
        return changes | self.check([*folders, *came])

    def _come_and_gone(self) -> tuple[set[str], set[str]]:
        all_came: set[str] = set()
        all_gone: set[str] = set()
        for source, watcher in self._watchers.items():
            came, gone = watcher.changes()
            for folder in gone:
                if self._source_of.get(folder) is source:
                    del self._source_of[folder]
                    all_gone.add(folder)
            for folder in came - self._source_of.keys():
                self._source_of[folder] = source
                all_came.add(folder)
        return all_came, all_gone

    def check(self, folders: Iterable[str]) -> FileChanges:
        """Look for changes in these folders only."""
        changes: FileChanges = {}
        for folder in folders:
            before = self._folders.get(folder)
            if before is None:
                continue
            now = self._read_folder(folder, self._source_of[folder], before)
            self._folders[folder] = now
            if now.file is not before.file:
                changes[folder] = now.file
                if before is not _UNSEEN:
                    self._active.add(folder)
        return changes

    def has_changed(self, file: SessionFile) -> bool:
        """Whether a folder's log is no longer this one. Nothing is recorded."""
        listed = self._folders.get(file.folder, _UNSEEN).stamp
        return self._read_folder(file.folder, file.source, _Folder(listed, file)).file is not file

    def _read_folder(self, folder: str, source: Source, before: _Folder) -> _Folder:
        """Read a folder's current state. Its `file` is the same object as before if the log has not changed."""
        known = before.file
        listed = None if source.layout.depth is None else folder_stamp(folder)
        has_same_listing = listed is not None and listed == before.stamp
        if has_same_listing and (known is None or stamp_of(known.path) == known.stamp):
            return before
        path = _log_in(folder, source)
        if path is None:
            return _Folder(listed, None)
        stamp = stamp_of(path)
        if known and (known.path, known.stamp) == (path, stamp):
            return _Folder(listed, known)
        header = self._header_of(path, stamp) if stamp else None
        return _Folder(listed, SessionFile(folder, path, stamp, header, _claimed_id(folder, header), source))


def _log_in(folder: str, source: Source) -> str | None:
    if source.layout.depth is None:  # a single log stands in for its own folder
        return folder if os.path.lexists(folder) else None
    return winning_log(folder)


def _claimed_id(folder: str, header: Header | None) -> str:
    """The header's id, or else the folder's name."""
    if header and header.id is not None and not _UNADDRESSABLE.fullmatch(header.id):
        return header.id
    name = os.path.basename(folder)
    for candidate in decode_id(name), name:
        if not _UNADDRESSABLE.fullmatch(candidate):
            return candidate
    return ascii(name)

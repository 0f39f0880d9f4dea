"""The index: the one object that knows which logs it holds, and whether an entry is current."""

import os
import sqlite3
from collections.abc import Callable, Collection, Sequence
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import Any

from ..home.folders import fingerprint_of, stamp_of
from ..home.scanner import SessionFile
from .blobs import UnusableEntryError, checked
from .database import Database, DatabaseLostError
from .records import CODEC, LogRecord
from .schema import delete_logs, delete_sections, insert_rows
from .updates import IndexEntry, Update


class Index:
    """The index, for use by any thread. Its entries change only under the database's lock, and are read without it."""

    def __init__(self, file: Path | None, on_removal: Callable[[], None] = lambda: None) -> None:
        self._on_removal = on_removal
        self._entries: dict[str, IndexEntry] = {}
        self._unfinished: dict[str, int] = {}
        """The ids of the entries that are being written, by path."""
        self._database_number = 0
        self._is_contested = False
        """Whether another process has deleted an entry that this one was using or writing."""
        self._database = Database(file, on_lost=self._forget_everything)

    def close(self) -> None:
        self._database.close()

    def _forget_everything(self) -> None:
        self._database_number += 1
        self._entries.clear()
        self._unfinished.clear()

    # Which entries are current

    def entry(self, path: str) -> IndexEntry | None:
        """A log's entry, although it may be of an earlier state of the file."""
        return self._entries.get(path)

    def current_entry(self, file: SessionFile) -> IndexEntry | None:
        entry = self._entries.get(file.path)
        return entry if entry and entry.record.stamp == file.stamp else None

    def paths(self) -> list[str]:
        """The paths of the logs that have an entry."""
        return list(self._entries)

    def load(self) -> None:
        """Load the entries that earlier runs stored for logs that have at most grown since, and delete all others."""
        with suppress(DatabaseLostError):
            with self._database.reading() as db:
                rows = db.execute("SELECT id, path, entry FROM logs").fetchall()
                outdated = []
                for log_id, stored_path, blob in rows:
                    path = os.fsdecode(stored_path) if type(stored_path) is bytes else ""
                    if not self._adopt(path, log_id, blob):
                        outdated.append(log_id)
            if outdated:
                with self._database.writing() as db:
                    delete_logs(db, outdated)

    def reload(self, file: SessionFile) -> IndexEntry | None:
        """A log's current entry, if it has one. Another process may have written or extended its entry meanwhile."""
        with suppress(DatabaseLostError), self._database.reading() as db:
            if not self.current_entry(file):
                self._adopt_stored(db, file.path)
        return self.current_entry(file)

    def _adopt_stored(self, db: sqlite3.Connection, path: str) -> bool:
        """Load a log's stored entry, unless that is the one that is loaded, and say whether it was."""
        known = self._entries.get(path)
        state = (known.id, known.record.revision) if known else (-1, -1)
        sql = "SELECT id, entry FROM logs WHERE path = ? AND (id, revision) != (?, ?)"
        row = db.execute(sql, (os.fsencode(path), *state)).fetchone()
        return row is not None and self._adopt(path, *row)

    def _adopt(self, path: str, log_id: int, blob: object) -> bool:
        """Load a stored entry if it is intact, and of the file as it is or before it grew. Say whether it was."""
        try:
            record = CODEC.decode(checked(blob), LogRecord)
        except UnusableEntryError:
            return False
        stamp = stamp_of(path)
        is_current = record.complete and record.stamp == stamp and record.fingerprint == fingerprint_of(path)
        if not (is_current or record.can_resume_to(stamp)):
            return False
        self._entries[path] = IndexEntry(log_id, path, record, self._database_number)
        return True

    # Reading

    def standing_still(self) -> AbstractContextManager[object]:
        """Keeps this process's other threads from the index, so that several queries see one state of it."""
        return self._database.turn()

    def select(self, sql: str, parameters: Sequence[object] = (), make: Callable[[Any], object] = tuple) -> list[Any]:
        """What `make` makes of each row of a query. Raises UnusableEntryError if the database has failed."""
        try:
            with self._database.reading() as db:
                return list(map(make, db.execute(sql, parameters)))
        except DatabaseLostError as error:
            raise UnusableEntryError from error

    def lost_among(self, entries: Collection[IndexEntry]) -> list[IndexEntry]:
        """The entries whose rows are gone, which are then no longer current. Ask after a query, before believing it.

        An id is deleted together with its rows and is never used again, so while it is there, all its rows have been.
        """
        with suppress(DatabaseLostError), self._database.reading() as db:
            ids = {log_id for (log_id,) in db.execute("SELECT id FROM logs")}
            lost = [entry for entry in entries if entry.id not in ids or entry.database != self._database_number]
            for entry in lost:
                if self._entries.get(entry.path) is entry:
                    del self._entries[entry.path]
                    self._is_contested = True
            return lost
        return list(entries)

    def stop_sharing(self) -> None:
        """Go on in memory, if other processes have been getting in the way."""
        if self._is_contested:
            self._is_contested = False
            self._database.leave_file()

    # Writing

    def write(self, updates: list[Update]) -> None:
        """Store updates in one transaction. If the database fails, their logs are simply not current afterwards."""
        if not updates:
            return
        with suppress(DatabaseLostError), self._database.writing() as db:
            for update in updates:
                self._write(db, update)

    def _write(self, db: sqlite3.Connection, update: Update) -> None:
        if update.is_first:
            self._start_entry(db, update)
        log_id = self._unfinished.get(update.path)
        if log_id is None:  # the log has been deleted, or another process has written its entry
            return
        if not db.execute("SELECT 1 FROM logs WHERE id = ?", (log_id,)).fetchone():
            self._is_contested = True
            return
        if update.extends:
            delete_sections(db, log_id, update.sections)
        for table, rows in update.rows.items():
            insert_rows(db, table, log_id, rows)
        if row := update.log_row:
            values = row.record.revision, row.entry, row.details, log_id
            db.execute("UPDATE logs SET revision = ?, entry = ?, details = ? WHERE id = ?", values)
            del self._unfinished[update.path]
            self._entries[update.path] = IndexEntry(log_id, update.path, row.record, self._database_number)

    def _start_entry(self, db: sqlite3.Connection, update: Update) -> None:
        self._unfinished.pop(update.path, None)
        before = self._entries.pop(update.path, None)
        if update.extends is None:
            # Another process may have written this very entry meanwhile, and be reading it.
            if before is None and self._adopt_stored(db, update.path):
                if self._entries[update.path].record.stamp == stamp_of(update.path):
                    return
                del self._entries[update.path]
            _delete_path(db, update.path)
            inserted = db.execute("INSERT INTO logs (path) VALUES (?)", (os.fsencode(update.path),))
            self._unfinished[update.path] = inserted.lastrowid or 0
        elif before is update.extends:
            # Rows must never go back to an earlier state, since another process may have extended them and be reading.
            sql = "UPDATE logs SET entry = NULL WHERE id = ? AND revision = ? AND entry NOTNULL"
            if db.execute(sql, (before.id, before.record.revision)).rowcount:
                self._unfinished[update.path] = before.id

    def remove(self, paths: list[str]) -> None:
        """Delete all that is stored of these logs."""
        if not paths:
            return
        with suppress(DatabaseLostError), self._database.writing() as db:
            for path in paths:
                self._entries.pop(path, None)
                self._unfinished.pop(path, None)
                _delete_path(db, path)
        self._on_removal()

    def discard(self, entry: IndexEntry) -> None:
        """Delete an entry that has proved unusable, unless a later one has taken its place."""
        if self._entries.get(entry.path) is not entry:  # spares the wait for a turn
            return
        with suppress(DatabaseLostError), self._database.writing() as db:
            if self._entries.get(entry.path) is entry:
                del self._entries[entry.path]
                sql = "SELECT id FROM logs WHERE id = ? AND revision = ?"  # another process may have extended it
                delete_logs(db, [log_id for (log_id,) in db.execute(sql, (entry.id, entry.record.revision))])


def _delete_path(db: sqlite3.Connection, path: str) -> None:
    rows = db.execute("SELECT id FROM logs WHERE path = ?", (os.fsencode(path),)).fetchall()
    if rows:
        delete_logs(db, [log_id for (log_id,) in rows])

"""The index's SQLite file. Whatever goes wrong with it, the index goes on, and reads again the logs that it lacks."""

import os
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path

from .schema import TABLES, VERSION

_BUSY_SECONDS = 2.0
_SETTINGS = (
    "page_size = 8192",
    # A kill cannot harm a journalled file even without syncing, and checksums cover a power cut.
    "journal_mode = TRUNCATE",
    "synchronous = OFF",
    # Logs hold secrets, so what is deleted is overwritten, and nothing spills into temporary files.
    "secure_delete = ON",
    "temp_store = MEMORY",
)
_UNWRITABLE = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN)
_FAILURES = (sqlite3.Error, OSError, UnicodeDecodeError)


class DatabaseLostError(Exception):
    """The database failed, and another has taken its place."""


class Database:
    """One connection that threads take turns at. With no `file`, or none that works, it lives in memory.

    `on_lost` is called, with the turn still held, whenever the contents have been given up.
    """

    def __init__(self, file: Path | None, on_lost: Callable[[], None]) -> None:
        self._file = file
        self._on_lost = on_lost
        self._lock = threading.RLock()
        self._has_rebuilt = False
        try:
            self._connection = _connect(file)
        except _FAILURES as error:
            self._connection = self._replacement(error)

    def turn(self) -> AbstractContextManager[object]:
        """One turn at the connection for several uses of it."""
        return self._lock

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """A turn at the connection. Raises DatabaseLostError."""
        with self._lock:
            try:
                yield self._connection
            except _FAILURES as error:
                self._connection.close()
                self._connection = self._replacement(error)
                self._on_lost()
                raise DatabaseLostError from error

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """A turn at the connection, as one transaction. Raises DatabaseLostError."""
        with self.reading() as connection, connection:
            connection.execute("BEGIN IMMEDIATE")
            yield connection

    def close(self) -> None:
        """Close the file. A thread that is still at work finds an empty database."""
        with self._lock:
            self._connection.close()
            self._file = None
            self._connection = _connect(None)
            self._on_lost()

    def leave_file(self) -> None:
        """Go on with a copy in memory, which no other process can change."""
        with self._lock:
            self._connection.close()
            self._connection = self._copy_in_memory()
            self._on_lost()

    def _replacement(self, error: Exception) -> sqlite3.Connection:
        """The database to go on with after this error. A spoilt file is made anew once; any other is left alone."""
        if _is_unwritable(error):
            return self._copy_in_memory()
        if self._file and not self._has_rebuilt and not is_busy(error):
            self._has_rebuilt = True
            with suppress(*_FAILURES):
                delete_database(self._file)
                return _connect(self._file)
        self._file = None
        return _connect(None)

    def _copy_in_memory(self) -> sqlite3.Connection:
        """A database in memory with what can be read of the file, which is not used again."""
        file, self._file = self._file, None
        if file and os.path.isfile(file):  # connecting would make one
            with suppress(*_FAILURES), closing(sqlite3.connect(file, timeout=_BUSY_SECONDS)) as source:
                # Reading takes the lock, which `backup` would wait for without end.
                source.execute("BEGIN")
                if source.execute("PRAGMA user_version").fetchone() == (VERSION,):
                    copy = _connect(None)
                    source.backup(copy)
                    return copy
        return _connect(None)


def delete_database(file: Path) -> None:
    file.unlink(missing_ok=True)
    file.with_name(file.name + "-journal").unlink(missing_ok=True)


def _primary_code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def is_busy(error: Exception) -> bool:
    return _primary_code(error) in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)


def _is_unwritable(error: Exception) -> bool:
    """Whether the file may be sound, but is read-only or on a full disk."""
    return isinstance(error, OSError) or _primary_code(error) in _UNWRITABLE


def _connect(file: Path | None) -> sqlite3.Connection:
    if file:
        _make_private(file)
    connection = sqlite3.connect(
        file or ":memory:", timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False
    )
    try:
        for setting in _SETTINGS:
            connection.execute(f"PRAGMA {setting}")
        with connection:
            _create_or_check_tables(connection)
    except BaseException:
        connection.close()
        raise
    return connection


def _make_private(file: Path) -> None:
    """Create the file if need be, and make it private to its owner. SQLite gives the journal the same mode."""
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    file.touch(mode=0o600)
    file.chmod(0o600)


def _create_or_check_tables(connection: sqlite3.Connection) -> None:
    connection.execute("BEGIN IMMEDIATE")
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    is_empty = connection.execute("SELECT 1 FROM sqlite_master").fetchone() is None
    if is_empty:
        for statement in TABLES:
            connection.execute(statement)
        connection.execute(f"PRAGMA user_version = {VERSION}")
    elif version != VERSION:
        raise sqlite3.DatabaseError("the index is of another version")

"""The cache's SQLite file. Whatever goes wrong with it, the store goes on, empty, and its logs are read again."""

import os
import sqlite3
import threading
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from itertools import groupby
from pathlib import Path
from typing import Any

from .pages import Page

VERSION = 1
"""Raise it whenever the schema changes, or a log would give other summaries or text than before."""
_BUSY_SECONDS = 1.0
_SCHEMA = (
    "CREATE TABLE logs (name BLOB PRIMARY KEY, stamp BLOB, summary BLOB, checksum INTEGER)",
    """CREATE TABLE pages (field TEXT, name BLOB, number INTEGER, count INTEGER, stamp BLOB, checksum INTEGER,
       refs BLOB, text BLOB, folded BLOB, PRIMARY KEY (field, name, number))""",
    "CREATE INDEX pages_of_log ON pages (name)",
    f"PRAGMA user_version = {VERSION}",
)


def _checksum(*parts: bytes | None) -> int:
    """SQLite does not notice a changed byte inside a value."""
    checksum = 0
    for part in parts:
        checksum = zlib.crc32(part if type(part) is bytes else b"", checksum)
    return checksum


def _connect(target: str) -> sqlite3.Connection:
    db = sqlite3.connect(target, timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False)
    try:
        # A kill cannot harm a journalled file even without syncing, and checksums cover a power cut.
        for setting in "page_size = 16384", "journal_mode = TRUNCATE", "synchronous = OFF", "secure_delete = ON":
            db.execute(f"PRAGMA {setting}")
        db.execute("PRAGMA temp_store = MEMORY")
        with db:
            db.execute("BEGIN IMMEDIATE")
            version = db.execute("PRAGMA user_version").fetchone()[0]
            if version == 0 and not db.execute("SELECT 1 FROM sqlite_master").fetchone():
                for statement in _SCHEMA:
                    db.execute(statement)
            elif version != VERSION:
                raise sqlite3.DatabaseError("the cache is of another version")
    except BaseException:
        db.close()
        raise
    return db


def _is_busy(error: Exception) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)


class Store:
    """Logs are named by their path. With no `file`, or none that works, it lives in memory."""

    def __init__(self, file: Path | None) -> None:
        self._file = file
        self._lock = threading.Lock()
        self._may_rebuild = True
        self._db = _connect(":memory:")
        with self._guarded():
            self._open_file()

    def _open_file(self) -> None:
        if self._file:
            self._file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._file.touch(mode=0o600)
            self._db, spare = _connect(str(self._file)), self._db
            spare.close()

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        """A spoilt file is made anew once. A locked or unwritable one is left alone."""
        with self._lock:
            try:
                yield
            except (sqlite3.Error, OSError, UnicodeDecodeError) as error:
                self._db.close()
                self._db = _connect(":memory:")
                if self._file and self._may_rebuild and not _is_busy(error):
                    self._may_rebuild = False
                    with suppress(sqlite3.Error, OSError):
                        for leftover in self._file, self._file.with_name(self._file.name + "-journal"):
                            leftover.unlink(missing_ok=True)
                        self._open_file()

    def close(self) -> None:
        with self._lock:
            self._db.close()
            self._file, self._db = None, _connect(":memory:")

    def summaries(self) -> dict[str, tuple[str, bytes]]:
        """Each log's stamp and summary."""
        found = {}
        with self._guarded():
            for name, stamp, summary, checksum in self._db.execute("SELECT * FROM logs").fetchall():
                if type(name) is type(stamp) is bytes and checksum == _checksum(name, stamp, summary):
                    found[os.fsdecode(name)] = stamp.decode(), summary
        return found

    def put(self, path: str, stamp: str, summary: bytes, pages: Mapping[str, list[Page]]) -> None:
        name, mark = os.fsencode(path), stamp.encode()
        rows = (
            (
                field,
                name,
                number,
                len(some),
                mark,
                _checksum(name, mark, p.refs, p.text, p.folded),
                p.refs,
                p.text,
                p.folded,
            )
            for field, some in pages.items()
            for number, p in enumerate(some)
        )
        with self._guarded(), self._db as db:
            db.execute("BEGIN IMMEDIATE")
            db.execute("DELETE FROM pages WHERE name = ?", (name,))
            db.executemany("INSERT INTO pages VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)
            db.execute("REPLACE INTO logs VALUES (?, ?, ?, ?)", (name, mark, summary, _checksum(name, mark, summary)))

    def remove(self, paths: Iterable[str]) -> None:
        names = [(os.fsencode(path),) for path in paths]
        if names:
            with self._guarded(), self._db as db:
                db.execute("BEGIN IMMEDIATE")
                db.executemany("DELETE FROM pages WHERE name = ?", names)
                db.executemany("DELETE FROM logs WHERE name = ?", names)

    def visit(self, field: str, visitor: Callable[[str, str, list[Page]], None]) -> None:
        """Calls `visitor(path, stamp, pages)` for each log whose pages are all there and unharmed."""
        query = """SELECT name, stamp, count, checksum, refs, text, folded FROM pages
                   WHERE field = ? ORDER BY name, number"""
        with self._guarded(), closing(self._db.execute(query, (field,))) as cursor:
            for (name, stamp, count), rows in groupby(cursor, key=lambda row: row[:3]):
                pages = [Page(*row[4:]) for row in rows if _is_sound(row)]
                if pages and len(pages) == count:
                    visitor(os.fsdecode(name), stamp.decode(), pages)


def _is_sound(row: tuple[Any, ...]) -> bool:
    return type(row[0]) is type(row[1]) is bytes and bool(row[3] == _checksum(*row[:2], *row[4:]))

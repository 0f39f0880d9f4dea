"""The cache's SQLite file. Whatever goes wrong with it, the store goes on, empty, and its logs are read again."""

import os
import sqlite3
import threading
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from itertools import chain, groupby, pairwise, starmap
from pathlib import Path
from typing import Any

from ..log.codec import zstd
from .pages import Page

VERSION = 3
"""Raise it whenever the schema changes, or a log would give other summaries or text than before."""
_BUSY_SECONDS = 1.0
_NAMES_AT_ONCE = 500
_PLAIN_PAGES = 4
"""A log's further pages are compressed. Few logs have any, and a huge one's text is in memory once already."""
_SCHEMA = (
    "CREATE TABLE logs (name BLOB PRIMARY KEY, stamp BLOB, summary BLOB, checksum INTEGER)",
    """CREATE TABLE pages (field TEXT, name BLOB, number INTEGER, last INTEGER, stamp BLOB, checksum INTEGER,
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


def _pack(number: int, page: Page) -> tuple[bytes, bytes, bytes | None]:
    if number < _PLAIN_PAGES:
        return page.refs, page.text, page.folded
    return page.refs, zstd.compress(page.text), page.folded and zstd.compress(page.folded)


def _unpack(number: int, refs: bytes, text: bytes, folded: bytes | None) -> Page:
    if number < _PLAIN_PAGES:
        return Page(refs, text, folded)
    return Page(refs, zstd.decompress(text), folded and zstd.decompress(folded))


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
            except (sqlite3.Error, OSError, UnicodeDecodeError, zstd.ZstdError) as error:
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

    def put(self, logs: Iterable[tuple[str, str, bytes, Mapping[str, Iterable[Page]]]]) -> None:
        """Stores each log's path, stamp, summary and pages, all in one transaction."""
        with self._guarded(), self._db as db:
            db.execute("BEGIN IMMEDIATE")
            for path, stamp, summary, pages in logs:
                name, mark = os.fsencode(path), stamp.encode()
                db.execute("DELETE FROM pages WHERE name = ?", (name,))
                db.executemany("INSERT INTO pages VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", _rows(name, mark, pages))
                db.execute(
                    "REPLACE INTO logs VALUES (?, ?, ?, ?)", (name, mark, summary, _checksum(name, mark, summary))
                )

    def remove(self, paths: Iterable[str]) -> None:
        names = [(os.fsencode(path),) for path in paths]
        if names:
            with self._guarded(), self._db as db:
                db.execute("BEGIN IMMEDIATE")
                db.executemany("DELETE FROM pages WHERE name = ?", names)
                db.executemany("DELETE FROM logs WHERE name = ?", names)

    def visit(
        self, field: str, paths: Collection[str], visitor: Callable[[str, str, int, Iterator[Page]], None]
    ) -> None:
        """Calls `visitor(path, stamp, count, pages)` for each of these logs whose pages are all there and unharmed."""
        names = list(map(os.fsencode, paths))
        with self._guarded():
            for batch in (names[at : at + _NAMES_AT_ONCE] for at in range(0, len(names), _NAMES_AT_ONCE)):
                query = f"""SELECT name, stamp, number, last, checksum, refs, text, folded FROM pages
                            WHERE field = ? AND name IN ({",".join("?" * len(batch))}) ORDER BY name, number"""
                with closing(self._db.execute(query, (field, *batch))) as cursor:
                    for (name, stamp), group in groupby(cursor, key=lambda row: row[:2]):
                        rows = list(group)
                        if rows[-1][3] and all(row[2] == n and _is_sound(row) for n, row in enumerate(rows)):
                            pages = (_unpack(row[2], *row[5:]) for row in rows)
                            visitor(os.fsdecode(name), stamp.decode(), len(rows), pages)


def _rows(name: bytes, mark: bytes, pages: Mapping[str, Iterable[Page]]) -> Iterator[tuple[object, ...]]:
    return (
        (field, name, number, following is None, mark, _checksum(name, mark, *blobs), *blobs)
        for field, some in pages.items()
        for number, (blobs, following) in enumerate(pairwise(chain(starmap(_pack, enumerate(some)), [None])))
        if blobs
    )


def _is_sound(row: tuple[Any, ...]) -> bool:
    return type(row[0]) is type(row[1]) is bytes and bool(row[4] == _checksum(*row[:2], *row[5:]))

"""Takes deleted logs out of the caches of other sets of homes, which may never be opened again."""

import os
import sqlite3
from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path

from .database import delete_database, is_busy
from .schema import VERSION, delete_logs

_CACHE_NAME = "[0-9a-f]" * 16 + ".sqlite3"
_BUSY_SECONDS = 0.2


def remove_deleted_logs(folder: Path, own_file: Path | None, own_homes: Sequence[Path]) -> None:
    """Remove deleted logs from the other caches in the folder. A cache that another viewer has locked is skipped."""
    with suppress(OSError):
        for file in folder.glob(_CACHE_NAME):
            with suppress(OSError):
                if file != own_file and not _clean(file, own_homes):
                    delete_database(file)


def _clean(file: Path, own_homes: Sequence[Path]) -> bool:
    """Deletes the rows of logs that are gone, and says whether the file is worth keeping."""
    try:
        with closing(sqlite3.connect(file, timeout=_BUSY_SECONDS)) as db, db:
            (version,) = db.execute("PRAGMA user_version").fetchone()
            rows = db.execute("SELECT id, path FROM logs").fetchall() if version else []
            gone = [log_id for log_id, path in rows if _is_gone(os.fsdecode(path), own_homes)]
            if not gone:
                return True
            if version != VERSION:
                return False
            db.execute("PRAGMA secure_delete = ON")
            delete_logs(db, gone)
            return len(gone) < len(rows)
    except (sqlite3.Error, TypeError, ValueError) as error:
        return is_busy(error)


def _is_gone(path: str, own_homes: Sequence[Path]) -> bool:
    """Whether a log was deleted. A network path outside our homes is not checked: that can be slow, or start WSL."""
    if path.startswith("\\\\") and not any(Path(path).is_relative_to(home) for home in own_homes):
        return False
    return not os.path.exists(path)

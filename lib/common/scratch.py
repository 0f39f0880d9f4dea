"""Temporary folders that a killed viewer does not leave behind for good: the next start removes them."""

import os
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

if sys.platform != "win32":
    import fcntl

_PREFIX = "dsh-chat-viewer-"
_LOCK = "lock"
_CONTENTS = "contents"


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """An empty folder that only this account can read. It is locked while in use; a killed process frees the lock."""
    with (
        tempfile.TemporaryDirectory(prefix=_PREFIX, ignore_cleanup_errors=True) as folder,
        open(os.path.join(folder, _LOCK), "wb") as lock,
    ):
        if sys.platform != "win32":
            fcntl.flock(lock, fcntl.LOCK_EX)
        # This is made after the lock is taken, so a folder with contents and a free lock has no owner.
        contents = Path(folder, _CONTENTS)
        contents.mkdir()
        yield contents


def remove_abandoned_folders() -> None:
    with suppress(OSError):  # a system may have no temporary folder
        for folder in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*"):
            if _is_abandoned(folder):
                shutil.rmtree(folder, ignore_errors=True)


def _is_abandoned(folder: Path) -> bool:
    try:
        if not (folder / _CONTENTS).is_dir():
            return False
        if sys.platform == "win32":
            (folder / _LOCK).unlink(missing_ok=True)  # Windows refuses this while the file is open
        elif folder.lstat().st_uid == os.geteuid():
            with open(folder / _LOCK, "ab") as lock:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        else:
            return False
    except OSError:
        return False
    return True

"""Files that appear in a DSH home whole or not at all."""

import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress

from ..log.frames import file_pieces


def pieces_of(path: str) -> Iterator[bytes]:
    with open(path, "rb") as file:
        yield from file_pieces(file, 0, os.path.getsize(path))


@contextmanager
def staged(target: str, content: Iterable[bytes], like: os.stat_result) -> Iterator[str]:
    """A temporary file beside `target` that holds `content`, synced, and is removed unless it has been renamed.

    It gets the mode, owner and times of `like`. Its name is fixed, so the caller must hold a lock.
    """
    draft = f"{target}.bak-repair.tmp"
    try:
        discard(draft)
        with open(draft, "xb", opener=_open_privately) as file:
            for piece in content:
                file.write(piece)
            file.flush()
            os.fsync(file.fileno())
        give_owner(draft, like)
        os.utime(draft, ns=(like.st_atime_ns, like.st_mtime_ns))
        os.chmod(draft, stat.S_IMODE(like.st_mode))
        yield draft
    finally:
        discard(draft)


def copy_to(source: str, target: str) -> None:
    with staged(target, pieces_of(source), os.stat(source)) as draft:
        os.replace(draft, target)


def give_owner(path: str, like: os.stat_result) -> None:
    """Gives a file the owner of `like`, if allowed. The user's DSH could not open a file that belongs to root."""
    if sys.platform != "win32":
        with suppress(PermissionError):
            os.chown(path, like.st_uid, like.st_gid, follow_symlinks=False)


def _open_privately(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


def discard(path: str) -> None:
    with suppress(OSError):
        if sys.platform == "win32":
            os.chmod(path, stat.S_IWRITE)  # Windows deletes no read-only file
        os.unlink(path)


def sync_folder(path: str) -> None:
    """Flushes a rename in the file's folder to disk, where the system can. The rename is atomic regardless."""
    with suppress(OSError):
        descriptor = os.open(os.path.dirname(path), os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)

"""Session folders, the log that counts in each, and telling when either has changed."""

import os
import re
import stat
import time
import zlib
from dataclasses import dataclass

LOG_NAME = re.compile(r"session(?:\.v([1-9][0-9]{0,8}))?\.jsonl(\.zstd)?")
_FINGERPRINT_BYTES = 4096
_TRUSTED_AGE_NS = 2_000_000_000
"""How old a folder's time must be to be trusted. File times are coarse, so a second change may get the same time."""


@dataclass(frozen=True, slots=True)
class Stamp:
    """The state of a file, as far as `stat` tells it."""

    inode: int
    size: int
    modified_ns: int
    changed_ns: int

    def __str__(self) -> str:
        return f"{self.inode}:{self.size}:{self.modified_ns}:{self.changed_ns}"


def stamp_of(path: str) -> Stamp | None:
    """The file's stamp. None unless the path is a regular file, since opening a pipe would block."""
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    if not stat.S_ISREG(status.st_mode):
        return None
    return Stamp(status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)


def fingerprint_of(path: str) -> str:
    """A value that tells two states of a file apart where their stamps are equal. It has to open the file.

    On Windows, `stat` gives the time of creation as `st_ctime`, and only `fstat` the time of the last change. FAT has
    no such time, so the file's first and last bytes count too.
    """
    try:
        with open(path, "rb", buffering=0) as file:
            status = os.fstat(file.fileno())
            checksum = zlib.crc32(file.read(_FINGERPRINT_BYTES))
            file.seek(max(_FINGERPRINT_BYTES, status.st_size - _FINGERPRINT_BYTES))
            checksum = zlib.crc32(file.read(_FINGERPRINT_BYTES), checksum)
    except OSError:
        return ""
    return f"{status.st_ctime_ns}:{checksum}"


def folder_stamp(path: str) -> int | None:
    """A time that stays the same while the folder's listing does. None if it is unreadable or too recent to trust."""
    try:
        status = os.stat(path)
    except OSError:
        return None
    # On POSIX, ctime also moves when someone sets mtime back.
    changed = max(status.st_mtime_ns, status.st_ctime_ns)
    return changed if abs(time.time_ns() - changed) > _TRUSTED_AGE_NS else None


def subfolders(path: str) -> list[str]:
    try:
        with os.scandir(path) as entries:
            return [entry.path for entry in entries if entry.is_dir() and not entry.name.startswith(".dsh-mkdir-")]
    except OSError:
        return []


def version_in_name(name: str) -> int | None:
    match = LOG_NAME.fullmatch(name)
    return int(match[1] or 0) if match else None


def winning_log(folder: str, guess: bool = True) -> str | None:
    """The log that counts in a folder: that of the highest format version, and the compressed one on a tie.

    A folder that may not be listed gets a guessed name, so that it has a row which says that it is unreadable.
    """
    try:
        names = [match for match in map(LOG_NAME.fullmatch, os.listdir(folder)) if match]
    except PermissionError:
        return os.path.join(folder, "session.jsonl.zstd") if guess else None
    except OSError:
        return None
    best = max(names, key=lambda match: (int(match[1] or 0), bool(match[2])), default=None)
    return os.path.join(folder, best[0]) if best else None


def decode_id(folder_name: str) -> str:
    units = re.sub(r"~([0-9A-F]{4})", lambda match: chr(int(match[1], 16)), folder_name)
    return units.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _escaped(text: str) -> str:
    def units(match: re.Match[str]) -> str:
        return "~" + match[0].encode("utf-16-be", "surrogatepass").hex("~", 2).upper()

    return re.sub(r"[^A-Za-z0-9._-]+", units, text)


def folder_names(cwd: str | None, session_id: str) -> tuple[str, str]:
    """The project's and the session's folder, as DSH names them."""
    key = _escaped(re.sub(r"[/\\:]+", "-", cwd or "")).lstrip("-")[:251] or "root"
    folder = "~002E" * len(session_id) if session_id in (".", "..") else _escaped(session_id)
    return f"--{key}--" if cwd else "_no-cwd", folder

"""Repair and its undoing. At every moment the log's name holds either the old log or the repaired one."""

import filecmp
import os
import stat
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass, field
from typing import Literal

from ..home.folders import LOG_NAME, Stamp, stamp_of, winning_log
from ..log.frames import file_pieces
from .diagnosis import Diagnosis, diagnose
from .findings import Category, Finding
from .lock import LockedError, lock_path, session_lock
from .rewrite import repaired_bytes

QUIET_SECONDS = 10
_FIRST_LOCKING_VERSION = 3
_CHANGED = "The log changed meanwhile, so it was left as it is. Close DSH and try again."

RefusalCode = Literal["superseded", "recent", "locked", "changed", "unverified", "cannot_write", "no_backup", "grown"]


class RepairRefusedError(Exception):
    """A repair or an undo was not made, and the log is as it was."""

    def __init__(self, code: RefusalCode, message: str) -> None:
        super().__init__(message)
        self.code: RefusalCode = code


@dataclass(slots=True)
class Outcome:
    path: str
    repaired: list[Finding] = field(default_factory=list)
    """In a dry run, what would be."""
    remaining: list[Finding] = field(default_factory=list)
    backup: str | None = None


def repair(path: str, *, dry_run: bool = False) -> Outcome:
    """Mends what can be mended in a log, after backing it up. Raises RepairRefusedError."""
    stamp = stamp_of(path)  # taken first, so that a write during the diagnosis shows as a change
    diagnosis = diagnose(path)
    findings = diagnosis.report.findings()
    outcome = Outcome(
        path,
        repaired=[finding for finding in findings if finding.repairable],
        remaining=[finding for finding in findings if not finding.repairable],
    )
    if dry_run:
        return outcome

    if outcome.repaired:
        with _exclusive(path, stamp, diagnosis.version):
            outcome.backup = _back_up(path)
            _replace(path, stamp, diagnosis, outcome)
    elif outcome.remaining and os.path.exists(lock_path(path)):
        # There is nothing to write. But if DSH has the session open, that is what the user needs to hear first.
        with _exclusive(path, stamp, diagnosis.version):
            pass
    return outcome


def undo(path: str, *, dry_run: bool = False) -> Outcome:
    """Puts the latest backup back. Raises RepairRefusedError."""
    backups = _backups(path)
    if not backups:
        raise RepairRefusedError("no_backup", f"There is no backup of {path}.")
    latest = backups[-1]

    stamp = stamp_of(path)
    current = diagnose(path)
    backed_up = diagnose(latest, os.path.basename(path))
    if current.session_id != backed_up.session_id or current.events != backed_up.events:
        raise RepairRefusedError("grown", "DSH has added events since the repair, and the backup does not hold them.")

    if not dry_run:
        with _exclusive(path, stamp, current.version):
            os.replace(latest, os.path.realpath(path))
            _sync_folder(path)
    return Outcome(path, backup=latest)


@contextmanager
def _exclusive(path: str, stamp: Stamp | None, version: int | None) -> Iterator[None]:
    """Keeps DSH from writing to a log that is still as `stamp` says, or refuses."""
    # A log under another name is a loose copy, which DSH neither reads nor locks.
    named_as_by_dsh = LOG_NAME.fullmatch(os.path.basename(path)) is not None
    if named_as_by_dsh and _is_superseded(path):
        raise RepairRefusedError("superseded", "DSH reads a newer generation of this log, which lies beside it.")
    if _may_have_a_writer_without_lock(stamp, version):
        raise RepairRefusedError(
            "recent", "The log changed moments ago, and the DSH release that wrote it takes no lock. Close DSH first."
        )

    lock = session_lock(path) if named_as_by_dsh else nullcontext()
    try:
        with lock:
            if stamp_of(path) != stamp:
                raise RepairRefusedError("changed", _CHANGED)
            yield
    except LockedError:
        raise RepairRefusedError("locked", "DSH has this session open. Close it there, or stop DSH, first.") from None
    except OSError as error:
        raise RepairRefusedError("cannot_write", f"{error.strerror or error}: {error.filename or path}") from None


def _is_superseded(path: str) -> bool:
    winner = winning_log(os.path.dirname(path)) or path
    return not os.path.samefile(winner, path)


def _may_have_a_writer_without_lock(stamp: Stamp | None, version: int | None) -> bool:
    """Old releases take no lock, so a recent change is the only sign that one of them is at work."""
    if stamp is None or (version or 0) >= _FIRST_LOCKING_VERSION:
        return False
    seconds_ago = time.time() - stamp.modified_ns / 1e9
    return abs(seconds_ago) < QUIET_SECONDS  # the disk's clock may be ahead of ours


def _backup_name(path: str, number: int) -> str:
    return f"{path}.bak-repair" if number == 1 else f"{path}.bak-repair.{number}"


def _backups(path: str) -> list[str]:
    """The log's backups, oldest first, up to the first number that is missing."""
    backups: list[str] = []
    while True:
        name = _backup_name(path, len(backups) + 1)
        if not os.path.lexists(name):
            return backups
        backups.append(name)


def _back_up(path: str) -> str:
    """Copies the log to the next free backup name, and returns that."""
    earlier = _backups(path)
    filecmp.clear_cache()  # it goes by size and time, which a repair may leave as they were
    if earlier and filecmp.cmp(earlier[-1], path, shallow=False):  # left by a repair that did not finish
        return earlier[-1]

    backup = _backup_name(path, len(earlier) + 1)
    with open(path, "rb") as source:
        content = file_pieces(source, 0, os.path.getsize(path))
        with _staged(path, content) as staged:
            os.replace(staged, backup)
    _sync_folder(path)
    return backup


def _replace(path: str, stamp: Stamp | None, diagnosis: Diagnosis, outcome: Outcome) -> None:
    """Stages the repaired log, diagnoses that copy, and only then renames it into place."""

    def content() -> Iterator[bytes]:
        with open(path, "rb") as source:
            yield from repaired_bytes(source, diagnosis)

    with _staged(path, content()) as staged:
        after = diagnose(staged, os.path.basename(path))
        if stamp_of(path) != stamp:
            raise RepairRefusedError("changed", _CHANGED)
        if not _is_as_planned(after, diagnosis, outcome):
            raise RepairRefusedError(
                "unverified", "The repaired copy did not pass its check, so the log was left as it is."
            )
        os.replace(staged, os.path.realpath(path))
    _sync_folder(path)


def _is_as_planned(after: Diagnosis, before: Diagnosis, outcome: Outcome) -> bool:
    """Whether the copy has every event, and no finding but those that were known to remain."""
    found = {Category.of(finding) for finding in after.report.findings()}
    expected = {Category.of(finding) for finding in outcome.remaining}
    return after.events == before.events and found <= expected


@contextmanager
def _staged(path: str, content: Iterable[bytes]) -> Iterator[str]:
    """A temporary file beside the log that holds `content`, synced, and is removed unless it has been renamed.

    It gets the log's mode and owner, and its time too, since a repair is no activity of the session.
    """
    staged = f"{path}.bak-repair.tmp"
    original = os.stat(path)
    try:
        _discard(staged)
        with open(staged, "xb", opener=_open_privately) as file:
            for piece in content:
                file.write(piece)
            file.flush()
            os.fsync(file.fileno())
        if sys.platform != "win32":
            with suppress(PermissionError):
                os.chown(staged, original.st_uid, original.st_gid)
        os.utime(staged, ns=(original.st_atime_ns, original.st_mtime_ns))
        os.chmod(staged, stat.S_IMODE(original.st_mode))
        yield staged
    finally:
        _discard(staged)


def _open_privately(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


def _discard(path: str) -> None:
    with suppress(OSError):
        if sys.platform == "win32":
            os.chmod(path, stat.S_IWRITE)  # Windows deletes no read-only file
        os.unlink(path)


def _sync_folder(path: str) -> None:
    """Flushes a rename in the log's folder to disk, where the system can. The rename is atomic regardless."""
    with suppress(OSError):
        descriptor = os.open(os.path.dirname(path), os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)

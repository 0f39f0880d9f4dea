"""Repair and its undoing. At every moment the log's name holds either the old log or the repaired one."""

import filecmp
import os
import stat
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass, field
from itertools import count, takewhile

from ..home.folders import LOG_NAME, Stamp, stamp_of, winning_log
from ..log.frames import file_pieces
from .diagnosis import Diagnosis, diagnose
from .findings import Finding
from .lock import LockedError, lock_path, session_lock
from .rewrite import repaired_bytes

QUIET_SECONDS = 10
_FIRST_LOCKING_VERSION = 3
_CHANGED = "The log changed meanwhile, so it was left as it is. Close DSH and try again."


class RepairRefusedError(Exception):
    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


@dataclass(slots=True)
class Outcome:
    path: str
    repaired: list[Finding] = field(default_factory=list)
    """In a dry run, what would be."""
    remaining: list[Finding] = field(default_factory=list)
    backup: str | None = None


def _outcome(path: str, diagnosis: Diagnosis) -> Outcome:
    findings = diagnosis.report.findings()
    return Outcome(path, [f for f in findings if f.repairable], [f for f in findings if not f.repairable])


def repair(path: str, *, dry_run: bool = False) -> Outcome:
    stamp, diagnosis = stamp_of(path), diagnose(path)
    outcome = _outcome(path, diagnosis)
    if dry_run or not (outcome.repaired or (outcome.remaining and os.path.exists(lock_path(path)))):
        return outcome
    with _exclusive(path, stamp, diagnosis.version):
        if outcome.repaired:
            outcome.backup = _back_up(path)
            _replace(path, stamp, diagnosis, outcome)
    return outcome


def undo(path: str, *, dry_run: bool = False) -> Outcome:
    """Put the latest backup back."""
    backups = _backups(path)
    if not backups:
        raise RepairRefusedError("no_backup", f"There is no backup of {path}.")
    stamp, now, before = stamp_of(path), diagnose(path), diagnose(backups[-1], os.path.basename(path))
    if (now.session_id, now.events) != (before.session_id, before.events):
        raise RepairRefusedError("grown", "DSH has added events since the repair, and the backup does not hold them.")
    if not dry_run:
        with _exclusive(path, stamp, now.version):
            os.replace(backups[-1], os.path.realpath(path))
            _sync_folder(path)
    return Outcome(path, backup=backups[-1])


@contextmanager
def _exclusive(path: str, stamp: Stamp | None, version: int | None) -> Iterator[None]:
    in_session_folder = LOG_NAME.fullmatch(os.path.basename(path))
    if in_session_folder and not os.path.samefile(winning_log(os.path.dirname(path)) or path, path):
        raise RepairRefusedError("superseded", "DSH reads a newer generation of this log, which lies beside it.")
    if stamp and (version or 0) < _FIRST_LOCKING_VERSION and abs(time.time() - stamp.modified_ns / 1e9) < QUIET_SECONDS:
        raise RepairRefusedError(
            "recent", "The log changed moments ago, and the DSH release that wrote it takes no lock. Close DSH first."
        )
    try:
        with session_lock(path) if in_session_folder else nullcontext():
            if stamp_of(path) != stamp:
                raise RepairRefusedError("changed", _CHANGED)
            yield
    except LockedError:
        raise RepairRefusedError("locked", "DSH has this session open. Close it there, or stop DSH, first.") from None
    except OSError as error:
        raise RepairRefusedError("cannot_write", f"{error.strerror or error}: {error.filename or path}") from None


def _backup_name(path: str, number: int) -> str:
    return f"{path}.bak-repair" + (f".{number}" if number > 1 else "")


def _backups(path: str) -> list[str]:
    return list(takewhile(os.path.lexists, (_backup_name(path, number) for number in count(1))))


def _back_up(path: str) -> str:
    earlier = _backups(path)
    filecmp.clear_cache()
    if earlier and filecmp.cmp(earlier[-1], path, shallow=False):  # left by a repair that did not finish
        return earlier[-1]
    backup = _backup_name(path, len(earlier) + 1)
    with open(path, "rb") as source, _staged(path, file_pieces(source, 0, os.path.getsize(path))) as staged:
        os.replace(staged, backup)
    _sync_folder(path)
    return backup


def _replace(path: str, stamp: Stamp | None, diagnosis: Diagnosis, outcome: Outcome) -> None:
    def content() -> Iterator[bytes]:
        with open(path, "rb") as source:
            yield from repaired_bytes(source, diagnosis)

    with _staged(path, content()) as staged:
        after = diagnose(staged, os.path.basename(path))
        left = {(finding.kind, finding.repairable) for finding in after.report.findings()}
        if stamp_of(path) != stamp:
            raise RepairRefusedError("changed", _CHANGED)
        if after.events != diagnosis.events or not left <= {(f.kind, f.repairable) for f in outcome.remaining}:
            raise RepairRefusedError(
                "unverified", "The repaired copy did not pass its check, so the log was left as it is."
            )
        os.replace(staged, os.path.realpath(path))
    _sync_folder(path)


@contextmanager
def _staged(path: str, content: Iterable[bytes]) -> Iterator[str]:
    """A synced file beside the log, with its mode, owner and time: a repair is no activity of the session."""
    staged, original = f"{path}.bak-repair.tmp", os.stat(path)
    try:
        _discard(staged)
        with open(staged, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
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


def _discard(path: str) -> None:
    with suppress(OSError):
        if sys.platform == "win32":
            os.chmod(path, stat.S_IWRITE)
        os.unlink(path)


def _sync_folder(path: str) -> None:
    """Not every system can; the rename is atomic regardless."""
    with suppress(OSError):
        descriptor = os.open(os.path.dirname(path), os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)

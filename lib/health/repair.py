"""Repair and its undoing. At every moment the log's name holds either the old log or the repaired one."""

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import get_args

from ..home.folders import Stamp, stamp_of
from ..log.faults import FaultKind
from .backups import BEFORE_REPAIR, BEFORE_UNDO, backups_of, is_same, next_backup
from .diagnosis import Diagnosis, diagnose
from .errors import RepairRefusedError, cannot_write, changed_meanwhile
from .exclusion import exclusive, names_known_to_dsh
from .findings import Category, Finding
from .lock import lock_path
from .rewrite import repaired_bytes
from .swapping import swap
from .writing import discard, pieces_of, staged

_UNREADABLE_KINDS = {*get_args(FaultKind), "skippable_frame", "split_row", "unreadable"} - {"zero_tail"}
"""The kinds of finding which mean that the log has unreadable bytes, so that its count of events may be too low."""
_Examine = Callable[[str, str | None], Diagnosis]


@dataclass(slots=True)
class Outcome:
    path: str
    repaired: list[Finding] = field(default_factory=list)
    """The findings that were repaired, or in a dry run would be."""
    remaining: list[Finding] = field(default_factory=list)
    backup: str | None = None


def repair(path: str, *, dry_run: bool = False, for_upgrade: bool = False, mark_newer: bool = False) -> Outcome:
    """Mends what can be mended in a log, and keeps the old one as a backup. Raises RepairRefusedError."""
    stamp = stamp_of(path)  # taken first, so that a write during the diagnosis shows as a change
    examine = partial(diagnose, for_upgrade=for_upgrade, mark_newer=mark_newer)
    diagnosis = examine(path, None)
    findings = diagnosis.report.findings()
    outcome = Outcome(
        path,
        repaired=[finding for finding in findings if finding.repairable],
        remaining=[finding for finding in findings if not finding.repairable],
    )
    if dry_run:
        return outcome

    if outcome.repaired:
        with exclusive(path, stamp, diagnosis.version):
            outcome.backup = _replace(path, stamp, diagnosis, outcome, examine)
    elif outcome.remaining and any(os.path.exists(lock_path(name)) for name in names_known_to_dsh(path)):
        # There is nothing to write. But if DSH has the session open, that is what the user needs to hear first.
        with exclusive(path, stamp, diagnosis.version):
            pass
    return outcome


def _behind_link(path: str) -> str:
    """The real path, if `path` is a link. Files are staged beside the log itself, since no rename crosses disks."""
    return os.path.realpath(path) if os.path.islink(path) else path


def mended(diagnosis: Diagnosis) -> Iterator[bytes]:
    with open(diagnosis.reader.path, "rb") as source:
        yield from repaired_bytes(source, diagnosis)


def _replace(path: str, stamp: Stamp | None, diagnosis: Diagnosis, outcome: Outcome, examine: _Examine) -> str:
    """Stages the repaired log, diagnoses that copy, and only then renames it into place. Returns the backup."""
    log = _behind_link(path)
    # The copy keeps the log's time, since a repair is no activity of the session.
    with staged(log, mended(diagnosis), os.stat(log)) as draft:
        after = examine(draft, os.path.basename(path))
        if stamp_of(path) != stamp:
            raise changed_meanwhile()
        if not _is_as_planned(after, diagnosis, outcome):
            message = "The repaired copy did not pass its check, so the log was left as it is."
            raise RepairRefusedError("unverified", message)
        backup = next_backup(log, BEFORE_REPAIR)
        swap(log, stamp, draft, old_as=backup, taken_back_as=next_backup(log, BEFORE_UNDO))
    return backup


def _is_as_planned(after: Diagnosis, before: Diagnosis, outcome: Outcome) -> bool:
    """Whether the copy has every event, and no finding but those that were known to remain."""
    found = {Category.of(finding) for finding in after.report.findings()}
    expected = {Category.of(finding) for finding in outcome.remaining}
    return after.events == before.events and found <= expected


def undo(path: str, *, dry_run: bool = False) -> Outcome:
    """Puts back the backup that the log was repaired from, losing no later byte. Raises RepairRefusedError."""
    backups = backups_of(path)
    if not backups:
        raise RepairRefusedError("no_backup", f"There is no backup of {path}.")
    stamp = stamp_of(path)
    current = diagnose(path)
    try:
        source = next((backup for backup in reversed(backups) if _was_repaired_from(path, backup)), None)
    except OSError as error:
        raise cannot_write(error, path) from None
    backup = source or backups[-1]
    if source is None:  # another release has repaired it, or someone has edited it since
        _check_same_events(current, diagnose(backup, os.path.basename(path)), os.path.getsize(path))

    if not dry_run:
        with exclusive(path, stamp, current.version):
            _restore(backup, _behind_link(path), stamp)
    return Outcome(path, backup=backup)


def _was_repaired_from(path: str, backup: str) -> bool:
    """Whether repairing the backup again gives the log, byte for byte."""
    if is_same(path, backup):
        return True
    for is_asked_for in False, True:  # one option is for old logs and the other for new ones, so they never meet
        diagnosis = diagnose(backup, os.path.basename(path), for_upgrade=is_asked_for, mark_newer=is_asked_for)
        if any(finding.repairable for finding in diagnosis.report.findings()) and _holds(path, mended(diagnosis)):
            return True
    return False


def _holds(path: str, content: Iterable[bytes]) -> bool:
    with open(path, "rb") as file:
        return all(file.read(len(piece)) == piece for piece in content) and not file.read(1)


def _check_same_events(current: Diagnosis, backed_up: Diagnosis, size: int) -> None:
    if size and current.session_id != backed_up.session_id:
        raise RepairRefusedError("other_session", "The backup is of another session.")
    if current.events < backed_up.events:
        message = "The log has fewer events than its backup: one was cut or the other written to. Both are kept."
        raise RepairRefusedError("shrunk", message)
    if current.events > backed_up.events:
        raise RepairRefusedError("grown", "DSH has added events since the repair, and the backup does not hold them.")
    if any(finding.kind in _UNREADABLE_KINDS for finding in current.report.findings()):
        message = "The log has gained bytes since the repair. The viewer cannot read them, and the backup lacks them."
        raise RepairRefusedError("grown", message)


def _restore(backup: str, log: str, stamp: Stamp | None) -> None:
    undone = next_backup(log, BEFORE_UNDO)
    if os.path.samefile(backup, log):  # a repair was killed just before its rename
        discard(backup)
    elif os.path.samefile(os.path.dirname(backup), os.path.dirname(os.path.abspath(log))):
        swap(log, stamp, backup, old_as=undone, taken_back_as=backup)
    else:
        with staged(log, pieces_of(backup), os.stat(backup)) as draft:
            swap(log, stamp, draft, old_as=undone, taken_back_as=next_backup(log, BEFORE_REPAIR))
        discard(backup)

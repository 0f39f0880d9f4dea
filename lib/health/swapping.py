"""Replaces a log without losing what a DSH that takes no lock appends to it meanwhile.

No check before a rename can rule out such an append. So the old file is not deleted: it gets a second name first, and
whoever still has it open goes on writing to that. After the rename it is checked again, and put back if it has grown.
"""

import os
from contextlib import suppress

from ..home.folders import Stamp, stamp_of
from .errors import changed_meanwhile
from .writing import copy_to, discard, sync_folder


def swap(log: str, stamp: Stamp | None, new: str, *, old_as: str, taken_back_as: str) -> None:
    """Renames `new` to `log`, whose file lives on as `old_as`. Refuses if the log is no longer as in `stamp`.

    If that shows only after the rename, the old file is put back, and the new one lives on as `taken_back_as`.
    """
    if stamp is None or stamp_of(log) != stamp:
        raise changed_meanwhile()
    new_size = os.path.getsize(new)
    _replace(log, stamp, new, old_as)
    if _is_unwritten(old_as, stamp):
        return
    _append_rest(log, new_size, old_as)  # a writer that opens the log for each append has gone on in the new file
    _replace(log, None, old_as, taken_back_as)
    raise changed_meanwhile()


def _replace(log: str, stamp: Stamp | None, new: str, old_as: str) -> None:
    """Gives the log its second name, and renames `new` over the first. With a stamp, only if the log still fits it."""
    _give_second_name(log, old_as)
    try:
        if stamp and not _is_unwritten(log, stamp):
            raise changed_meanwhile()
        os.replace(new, log)  # Windows refuses this while anyone has the log open
    except Exception:
        _take_second_name(log, old_as)
        raise
    sync_folder(log)


def _give_second_name(log: str, name: str) -> None:
    if os.path.exists(name) and os.path.samefile(log, name):  # left by a kill just before the rename
        return
    try:
        os.link(log, name)
    except FileExistsError:
        raise
    except OSError:  # a disk without hard links, such as FAT
        copy_to(log, name)
    sync_folder(name)


def _take_second_name(log: str, name: str) -> None:
    with suppress(OSError):
        mode = os.stat(log).st_mode
        discard(name)
        if os.stat(log).st_mode != mode:  # on Windows, discarding clears the read-only mark of both names
            os.chmod(log, mode)


def _is_unwritten(path: str, stamp: Stamp) -> bool:
    """Whether the file has the stamp's size and time of writing. The rest of a stamp changes with a file's names."""
    now = stamp_of(path)
    return now is not None and (now.size, now.modified_ns) == (stamp.size, stamp.modified_ns)


def _append_rest(source: str, start: int, target: str) -> None:
    with open(source, "rb") as file:
        file.seek(start)
        rest = file.read()
    if rest:
        with open(target, "ab") as file:
            file.write(rest)
            file.flush()
            os.fsync(file.fileno())

"""Keeps DSH, and any other repair, away from a log that is to be changed."""

import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from ..home.folders import LOG_NAME, Stamp, stamp_of, winning_log
from .errors import RepairRefusedError, cannot_write, changed_meanwhile
from .lock import LockedError, file_lock, session_lock

QUIET_SECONDS = 10
_FIRST_LOCKING_VERSION = 3


def names_known_to_dsh(path: str) -> list[str]:
    """The paths under which DSH may lock this log: the given one, and the real one if a link leads to it.

    Only names of the form that DSH gives its logs count. Any other is a loose copy, which DSH never locks.
    """
    names = [os.path.abspath(path), os.path.realpath(path)]
    return [name for name in dict.fromkeys(names) if LOG_NAME.fullmatch(os.path.basename(name))]


@contextmanager
def exclusive(path: str, stamp: Stamp | None, version: int | None) -> Iterator[None]:
    """Locks a log for a change. Refuses if it is in use, is superseded, or has changed since `stamp`."""
    names = names_known_to_dsh(path)
    try:
        if any(map(_is_superseded, names)):
            raise RepairRefusedError("superseded", "DSH reads a newer generation of this log, which lies beside it.")
        if _may_have_a_writer_without_lock(stamp, version):
            message = "The log changed moments ago, and the DSH release that wrote it takes no lock. Close DSH first."
            raise RepairRefusedError("recent", message)
        with ExitStack() as locks:
            locks.enter_context(session_lock(*names))
            locks.enter_context(file_lock(os.path.realpath(path)))
            if stamp_of(path) != stamp:
                raise changed_meanwhile()
            yield
    except LockedError:
        message = "DSH has this session open, or another repair has. Close it there, or stop DSH, first."
        raise RepairRefusedError("locked", message) from None
    except OSError as error:
        raise cannot_write(error, path) from None


def _is_superseded(path: str) -> bool:
    winner = winning_log(os.path.dirname(path)) or path
    return not os.path.samefile(winner, path)


def _may_have_a_writer_without_lock(stamp: Stamp | None, version: int | None) -> bool:
    """Whether a log of an old format has just changed: the only sign of an old release, since those take no lock."""
    if stamp is None or (version or 0) >= _FIRST_LOCKING_VERSION:
        return False
    seconds_ago = time.time() - stamp.modified_ns / 1e9
    return abs(seconds_ago) < QUIET_SECONDS  # the disk's clock may be ahead of ours

"""A log's backups: `<log>.bak-repair`, then `.bak-repair.2` and so on. What an undo replaces is numbered alike."""

import filecmp
import os
import re
from contextlib import suppress

BEFORE_REPAIR = ".bak-repair"
BEFORE_UNDO = ".bak-undo"


def _numbered(log: str, suffix: str) -> dict[int, str]:
    folder, name = os.path.split(os.path.abspath(log))
    pattern = re.compile(rf"{re.escape(name + suffix)}(?:\.([1-9][0-9]{{0,8}}))?")
    with suppress(OSError):
        matches = filter(None, map(pattern.fullmatch, os.listdir(folder)))
        return {int(match[1] or 1): os.path.join(folder, match[0]) for match in matches}
    return {}


def backups_of(path: str) -> list[str]:
    """A log's backups, oldest first. Those beside a link to the log count too, since release 1.0.0 put them there."""
    found: dict[str, str] = {}
    for log in path, os.path.realpath(path):
        for _, backup in sorted(_numbered(log, BEFORE_REPAIR).items()):
            found.setdefault(os.path.realpath(backup), backup)
    return list(found.values())


def is_same(one: str, other: str) -> bool:
    filecmp.clear_cache()  # the cache goes by size and time, which a repair may leave as they were
    return filecmp.cmp(one, other, shallow=False)


def next_backup(log: str, suffix: str) -> str:
    """The name for the log's next backup, with a number above all that are taken."""
    earlier = _numbered(log, suffix)
    latest = max(earlier, default=0)
    with suppress(OSError):
        if earlier and os.path.samefile(earlier[latest], log):  # left by a kill just before the rename
            return earlier[latest]
    return f"{log}{suffix}.{latest + 1}" if earlier else f"{log}{suffix}"

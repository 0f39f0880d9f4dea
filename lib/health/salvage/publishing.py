"""Puts a salvaged log into a session folder of its own, which appears whole or not at all."""

import os
from pathlib import Path

from ...common.values import Json
from ...home.folders import LOG_NAME, folder_names
from ..errors import RepairRefusedError
from ..lock import LockedError, file_lock
from ..writing import discard, give_owner, pieces_of, staged, sync_folder


def publish(draft: Path, header: Json, original: Path) -> str:
    """Copies the draft into a new session folder near the damaged log, and returns its path there."""
    folder = _new_folder(header, original)
    # DSH takes every folder of a project for a session's, whatever its name, but looks no deeper. The viewer passes
    # over this prefix, which matters beside a loose log. The name is fixed, so that what a kill leaves is found again.
    staging = original.absolute().with_name(f".dsh-mkdir-{original.name}.salvage")
    try:
        with file_lock(os.path.realpath(original)):
            _remove(staging)
            try:
                _fill(staging, draft, original.stat())
                if not folder.parent.exists():
                    _make_folder(folder.parent, original.stat())
                staging.rename(folder)
            finally:
                _remove(staging)
    except LockedError:
        raise RepairRefusedError("locked", "Another repair or salvage is at work on this log. Try again.") from None
    sync_folder(str(folder))
    return str(folder / draft.name)


def _new_folder(header: Json, original: Path) -> Path:
    project, name = folder_names(header.get("cwd"), header["id"])
    old_folder = original.absolute().parent
    if not LOG_NAME.fullmatch(original.name):
        return old_folder / name
    if old_folder.parent.parent.name == "sessions":
        return old_folder.parent.parent / project / name
    return old_folder.parent / name


def _make_folder(folder: Path, like: os.stat_result) -> None:
    folder.mkdir(mode=0o700)
    give_owner(str(folder), like)


def _fill(staging: Path, draft: Path, like: os.stat_result) -> None:
    _make_folder(staging, like)
    log = str(staging / draft.name)
    with staged(log, pieces_of(str(draft)), like) as written:
        os.replace(written, log)
    sync_folder(log)


def _remove(staging: Path) -> None:
    if staging.is_dir() and not staging.is_symlink():
        for file in staging.iterdir():
            discard(str(file))
        staging.rmdir()

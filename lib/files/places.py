"""The folder that a patch's paths start from, and the paths that git takes."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from ..common.paths import WINDOWS_DEVICES, is_absolute, is_inside, is_windows_path, relative_path

_WORKTREE = re.compile(r".*[\\/]\.(?:[^\\/]+[\\/])?worktrees[\\/][^\\/]+(?=[\\/])")
"""Matches a worktree in a hidden folder such as `.agents/worktrees`, at the start of a path inside it."""
_GITS_OWN = re.compile(r"(?:\.git|git~1)[ .]*(?::.*)?", re.IGNORECASE | re.DOTALL)
_IGNORED_BY_MACOS = re.compile("[\u200c-\u200f\u202a-\u202e\u206a-\u206f\ufeff]")
_REFUSED_ON_WINDOWS = re.compile(rf'{WINDOWS_DEVICES} *(?:\..*)?|.*[ .]|.*[\x00-\x1f<>:"|?*].*', re.IGNORECASE)


class Placed(NamedTuple):
    """A changed file, and the working folder from which it was changed."""

    path: str
    cwd: str | None
    is_by_subagent: bool


def patch_folder(start: str | None, files: Iterable[Placed]) -> str | None:
    """The folder that holds most of a session's changed files: where it began, a worktree, or where it moved to."""
    files = list(dict.fromkeys(files))
    folders = [start] if start else []
    for file in files:
        if not any(holds(folder, file.path) for folder in folders):
            worktree = _WORKTREE.match(file.path)
            folder = worktree[0] if worktree else file.cwd
            if folder and holds(folder, file.path):
                folders.append(folder)

    def merit(folder: str) -> tuple[bool, int, bool, bool]:
        held = [file for file in files if holds(folder, file.path)]
        is_own = not all(file.is_by_subagent for file in held)
        is_worktree = _WORKTREE.match(folder + "/") is not None
        return is_own, len({file.path for file in held}), bool(held) and is_worktree, folder == start

    return max(folders, key=merit, default=None)


def holds(folder: str | None, path: str) -> bool:
    """Whether a file lies in a folder, and not in a worktree below it, which is another copy of the project."""
    if folder is None:
        return False
    worktree = _WORKTREE.match(path)
    return is_inside(path, folder) and not (worktree and is_inside(worktree[0], folder))


def name_for_git(path: str, folder: str | None) -> str:
    name = relative_path(path, folder)
    return name.replace("\\", "/") if is_windows_path(path) else name


def git_takes(path: str, folder: str | None) -> bool:
    """Whether git can patch this file from that folder. It refuses every name that some system takes for `.git`."""
    name = name_for_git(path, folder)
    parts = name.split("/")
    if is_absolute(name) or "\0" in name or any(part in ("", ".", "..") for part in parts):
        return False
    if is_windows_path(path) and any(map(_REFUSED_ON_WINDOWS.fullmatch, parts)):
        return False
    return not any(map(_GITS_OWN.fullmatch, re.split(r"[\\/]", _IGNORED_BY_MACOS.sub("", name))))

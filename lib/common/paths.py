"""Paths as logs write them: in the manner of the machine that DSH ran on, which need not be this one."""

import ntpath
import posixpath
import re
from functools import lru_cache

WINDOWS_DEVICES = r"(?:con|prn|aux|nul|conin\$|conout\$|com[\d¹²³]|lpt[\d¹²³])"
"""A pattern for the file names that Windows takes for devices, whatever their suffix."""
_WINDOWS = re.compile(r"[A-Za-z]:(?:[\\/]|$)|\\\\")


def is_windows_path(path: str) -> bool:
    return _WINDOWS.match(path) is not None


@lru_cache(maxsize=4096)
def path_identity(path: str) -> str:
    """A key that is equal for all spellings of one path. Windows ignores letter case and the direction of slashes."""
    return ntpath.normpath(path).lower() if is_windows_path(path) else posixpath.normpath(path)


def relative_path(path: str, cwd: str | None) -> str:
    """The path relative to `cwd` if it lies inside; otherwise the whole path, normalised."""
    flavour = ntpath if is_windows_path(cwd or path) else posixpath
    path = str(flavour.normpath(path))
    if cwd:
        root = flavour.normpath(cwd).rstrip(flavour.sep) + flavour.sep
        if flavour.normcase(path).startswith(flavour.normcase(root)):
            return path[len(root) :]
    return path


def is_inside(path: str, folder: str | None) -> bool:
    return relative_path(path, folder) != relative_path(path, None)


def resolved_folder(folder: str | None, spelled: str, resolved: str) -> str | None:
    """Where a folder lies, going by a path inside it and the same with its links resolved; None if they don't tell.

    The link may instead be the path's first name, if it leads to a place of the same name.
    """
    asked = absolute_path(spelled, folder)
    if is_inside(resolved, folder):
        return folder
    if not is_inside(asked, folder):
        return None
    name = relative_path(asked, folder)
    real = resolved[: -len(name) - 1]
    return real if real and path_identity(absolute_path(name, real)) == path_identity(resolved) else None


def is_absolute(path: str) -> bool:
    return path.startswith("/") or is_windows_path(path)


@lru_cache(maxsize=4096)
def absolute_path(path: str, cwd: str | None) -> str:
    """The path joined to `cwd` and normalised. A relative path stays relative if `cwd` is unknown."""
    flavour = ntpath if is_windows_path(cwd or "") or is_windows_path(path) else posixpath
    return str(flavour.normpath(flavour.join(cwd or "", path)))


def searchable_path(path: str) -> str:
    """The path case-folded and with forward slashes, so that a part of it matches in any case and with either slash."""
    return path.casefold().replace("\\", "/")

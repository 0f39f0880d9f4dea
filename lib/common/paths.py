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
    """Equal for all spellings of one path. Windows ignores letter case and the direction of slashes."""
    return ntpath.normpath(path).lower() if is_windows_path(path) else posixpath.normpath(path)


def relative_path(path: str, cwd: str | None) -> str:
    """The path from `cwd`, if it lies inside."""
    flavour = ntpath if is_windows_path(cwd or path) else posixpath
    path = str(flavour.normpath(path))
    if cwd:
        root = flavour.normpath(cwd).rstrip(flavour.sep) + flavour.sep
        if flavour.normcase(path).startswith(flavour.normcase(root)):
            return path[len(root) :]
    return path


def is_absolute(path: str) -> bool:
    return path.startswith("/") or is_windows_path(path)


@lru_cache(maxsize=4096)
def absolute_path(path: str, cwd: str | None) -> str:
    """The path from the root, as far as `cwd` tells."""
    flavour = ntpath if is_windows_path(cwd or "") or is_windows_path(path) else posixpath
    return str(flavour.normpath(flavour.join(cwd or "", path)))


def searchable_path(path: str) -> str:
    """For finding a path by a part of it, in any case and with either slash."""
    return path.casefold().replace("\\", "/")

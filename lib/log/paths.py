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


@lru_cache(maxsize=1024)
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


@lru_cache(maxsize=4096)
def file_identity(path: str, cwd: str | None) -> str:
    """Equal for all spellings of one file within a session that works in `cwd`."""
    relative = relative_path(path, cwd)
    return relative.lower() if is_windows_path(cwd or path) else relative


def absolute_identity(path: str, cwd: str | None) -> str:
    """Equal for all spellings of one file, whichever folders the sessions that name it work in."""
    flavour = ntpath if is_windows_path(cwd or path) else posixpath
    return path_identity(flavour.join(cwd or "", path))

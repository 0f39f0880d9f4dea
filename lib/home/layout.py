"""What `--home` may name, and where its logs and side files then lie."""

import os
import re
import zipfile
from dataclasses import dataclass
from pathlib import Path

from ..log.header import read_header
from .folders import LOG_NAME, subfolders, winning_log

EXPECTED = "a DSH home, a sessions folder, one session's folder, a session log, or a zip exported by DSH"


class NotAHomeError(Exception):
    """The message says what was found and what was expected."""


def default_home() -> Path:
    return Path(os.path.expanduser(os.environ.get("DSH_HOME", "").strip() or "~/.dsh"))


@dataclass(frozen=True, slots=True)
class Layout:
    top: Path
    """The folder, or the single log, that holds the sessions."""
    depth: int | None
    """How many levels below `top` the session folders lie; None for a single log."""
    root: Path
    """Where `storages` and `attachments` would be."""


def is_zip(path: Path) -> bool:
    return path.is_file() and zipfile.is_zipfile(path)


def layout_of(path: Path) -> Layout:
    """A folder that holds nothing yet is taken for a home that DSH may still create."""
    if path.is_file():
        if read_header(str(path)) is None and not LOG_NAME.fullmatch(path.name):
            raise NotAHomeError(f"{path} does not begin with a session header in UTF-8. Expected {EXPECTED}.")
        return Layout(path, None, _home_above(path.parent, 2))
    if path.exists() and not path.is_dir():
        raise NotAHomeError(f"{path} is neither a file nor a folder. Expected {EXPECTED}.")
    if not (path / "sessions").is_dir():
        level = [str(path)]
        for depth in range(3):
            if any(winning_log(folder, guess=False) for folder in level):
                return Layout(path, depth, _home_above(path, depth=2 - depth))
            level = [child for folder in level for child in subfolders(folder)] if depth < 2 else []
        if re.fullmatch(r"\.?sessions", path.name):
            return Layout(path, 2, path.parent)
    return Layout(path / "sessions", 2, path)


def _home_above(folder: Path, depth: int) -> Path:
    """The home, if `folder` lies this many levels below a home's `sessions`; else the folder itself."""
    chain = [folder, *folder.parents]
    return chain[depth].parent if depth < len(chain) and chain[depth].name == "sessions" else folder

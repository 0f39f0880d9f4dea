"""What `--home` may name, and where its logs and side files then lie."""

import os
import re
import zipfile
from dataclasses import dataclass
from pathlib import Path

from ..log.header import read_header
from ..log.reformatting import Reformatting, reformatting_of
from .folders import LOG_NAME, subfolders, winning_log

EXPECTED = "a DSH home, a sessions folder, one session's folder, a session log, or a zip exported by DSH"
_PACKED = {b"\x1f\x8b": "gzip", b"7z\xbc\xaf": "7z", b"Rar!": "RAR", b"\xfd7zXZ": "xz", b"BZh": "bzip2"}
_REFORMATTED: dict[Reformatting, str] = {
    "utf16": "is saved as UTF-16, as PowerShell's > does. Save it as UTF-8.",
    "cr_line_ends": "has CR-only line ends. Save it with LF or CRLF line ends.",
    "pretty_printed": "is pretty-printed JSON, but a log has one event on each line. Use the original file.",
    "curly_quotes": "has curly quotes in place of straight ones, as after a word processor. Use the original file.",
}


class NotAHomeError(Exception):
    """A given path cannot be read as a home. The message says what was found and what was expected."""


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
    """Work out where the logs lie under a path. A folder with none yet is taken for a home that DSH may still fill."""
    if path.is_file():
        if read_header(str(path)) is None and not LOG_NAME.fullmatch(path.name):
            raise NotAHomeError(f"{path} {_why_no_log(path)}")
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


def _why_no_log(path: Path) -> str:
    try:
        with path.open("rb") as file:
            start = file.read(512)
    except OSError as error:
        return f"cannot be read: {error.strerror}."
    if not start:
        return "is empty. Download or copy it again."
    if start.startswith(b"PK\x03\x04"):
        return "is an incomplete zip: its end is missing, as after a broken download. Download or copy it again."
    packer = next((name for magic, name in _PACKED.items() if start.startswith(magic)), None)
    if packer or start[257:262] == b"ustar":
        return f"is a {packer or 'tar'} file, which the viewer does not open. Unpack it, and open what comes out."
    if reformatting := reformatting_of(str(path)):
        return _REFORMATTED[reformatting]
    return f"does not begin with a session header in UTF-8. Expected {EXPECTED}."


def _home_above(folder: Path, depth: int) -> Path:
    """The home, if `folder` lies this many levels below a home's `sessions`; else the folder itself."""
    chain = [folder, *folder.parents]
    return chain[depth].parent if depth < len(chain) and chain[depth].name == "sessions" else folder

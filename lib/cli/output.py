"""Writing a file that the user named."""

import os
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from ..dsh import Home
from .terminal import UsageError


def output_path(home: Home, name: str | None) -> Path | None:
    """The path to write to, or None for standard output. A path in the DSH home raises UsageError."""
    if name is None or name == "-":
        return None
    if home.holds(Path(name)):
        raise UsageError(f"{name} belongs to the DSH home, which the viewer does not write to. Choose another place.")
    return Path(name)


def write_file(path: Path, pieces: Iterable[bytes]) -> None:
    """Write a file atomically: whatever goes wrong, it holds either its old content or the whole new one."""
    if path.exists() and not path.is_file():  # a pipe or a device
        with path.open("wb") as file:
            file.writelines(pieces)
        return
    target = path.resolve()
    draft = target.with_name(f".dsh-export-{os.urandom(4).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            if target.exists():
                target.open("ab").close()  # renaming would get round a write protection
                shutil.copymode(target, draft)
            file.writelines(pieces)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        with suppress(OSError):  # it is renamed by now, or was never made
            draft.unlink()

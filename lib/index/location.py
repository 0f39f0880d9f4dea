"""The location of the cache for a home, or for several homes that are read together."""

import hashlib
import os
import sys
from pathlib import Path


def default_cache_folder() -> Path:
    if configured := os.environ.get("XDG_CACHE_HOME"):
        base = Path(configured)
    elif sys.platform == "win32":
        base = Path(os.environ.get("LOCALAPPDATA") or os.path.expanduser("~/AppData/Local"))
    else:
        base = Path(os.path.expanduser("~/Library/Caches" if sys.platform == "darwin" else "~/.cache"))
    return base / "dsh-chat-viewer"


def cache_file(folder: Path, *sessions: Path) -> Path:
    paths = sorted(os.fsencode(os.path.normcase(each)) for each in sessions)
    name = hashlib.sha256(b"\0".join(paths)).hexdigest()[:16]
    return folder / f"{name}.sqlite3"

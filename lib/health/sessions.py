"""The health of a home's sessions: each log's diagnosis, and what only its neighbours show."""

import os
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from ..dsh import Home
from ..home.folders import LOG_NAME, folder_names
from ..home.scanner import SessionFile
from ..home.sources import Source
from ..workers import map_logs
from .diagnosis import diagnose
from .findings import Finding, Health


def _check_file(path: str) -> Health:
    diagnosis = diagnose(path)
    findings = diagnosis.report.findings()
    repairable = bool(findings) and all(finding.repairable for finding in findings)
    return Health("", path, diagnosis.version, findings, diagnosis.report.notes(), repairable)


class _Neighbours:
    """What DSH refuses a sound log for: its place, and the other logs of the home."""

    def __init__(self, home: Home, source: Source) -> None:
        files = [entry.file for entry in home.library.catalog.entries() if entry.file.source is source]
        self._is_unpacked_zip = source.is_copy
        self._claims = Counter(file.claimed_id for file in files)
        self._mostly_compressed = 2 * sum(file.path.endswith(".zstd") for file in files) >= len(files)

    def complete(self, sid: str, file: SessionFile, health: Health) -> Health:
        health.id = sid
        if self._claims[file.claimed_id] > 1:
            health.notes.append(Finding("duplicate_id", False, count=1))
        if right_place := self._right_place(file):
            health.notes.append(Finding("misplaced", False, count=1, details=[str(right_place)]))
        if odd_names := self._of_other_encoding(file):
            health.notes.append(Finding("mixed_encoding", False, count=len(odd_names), details=odd_names))
        return health

    def _right_place(self, file: SessionFile) -> Path | None:
        """Where DSH expects the log's folder, if it lies elsewhere under `sessions`."""
        if file.header is None or file.header.version is None or self._is_unpacked_zip:
            return None
        found = Path(file.path).parts[-4:-1]
        expected = Path("sessions", *folder_names(file.header.cwd, file.claimed_id))
        is_in_a_home = found[:1] == ("sessions",)
        return expected if is_in_a_home and Path(*found) != expected else None

    def _of_other_encoding(self, file: SessionFile) -> list[str]:
        try:
            names = os.listdir(os.path.dirname(file.path))
        except OSError:
            return []
        logs = [name for name in names if LOG_NAME.fullmatch(name)]
        return [name for name in logs if name.endswith(".zstd") != self._mostly_compressed]


def check_session(home: Home, sid: str) -> Health:
    entry = home.library.catalog.get(sid)
    return _Neighbours(home, entry.file.source).complete(sid, entry.file, _check_file(entry.file.path))


def check_all(home: Home) -> Iterator[Health]:
    """Each session's health, as the diagnoses finish."""
    home.library.catalog.scan()
    entries = {entry.file.path: entry for entry in home.library.catalog.entries()}
    neighbours = cache(lambda source: _Neighbours(home, source))
    sizes = {path: entry.file.size for path, entry in entries.items()}
    for path, health in map_logs(_check_file, sizes, home.parallel):
        entry = entries[path]
        yield neighbours(entry.file.source).complete(entry.sid, entry.file, health)

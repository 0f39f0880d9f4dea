"""The health of a home's sessions: each log's diagnosis, and what only its neighbours show."""

import os
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from ..common.workers import map_logs
from ..dsh import Home
from ..home.folders import LOG_NAME, folder_names, version_in_name
from ..home.scanner import SessionFile
from ..home.sources import Source
from ..log.vocabulary import NEWEST_VERSION
from .diagnosis import diagnose
from .findings import Finding, Health, Report

_LISTED_OBSTACLES = 3


def _check_file(path: str) -> Health:
    diagnosis = diagnose(path)
    findings = diagnosis.report.findings()
    repairable = bool(findings) and all(finding.repairable for finding in findings)
    return Health("", path, diagnosis.version, findings, diagnosis.report.notes(), repairable)


class _Neighbours:
    """Finds the reasons for which DSH refuses a sound log: where it lies, and the other logs of the home."""

    def __init__(self, home: Home, source: Source) -> None:
        files = [entry.file for entry in home.library.catalog.entries() if entry.file.source is source]
        self._is_superseded = home.library.catalog.is_superseded
        self._is_unpacked_zip = source.is_copy
        self._claims = Counter(file.claimed_id for file in files)
        self._mostly_compressed = 2 * sum(file.path.endswith(".zstd") for file in files) >= len(files)
        self._obstacles = [file.path for file in files if self._stops_migration(file)]

    def _stops_migration(self, file: SessionFile) -> bool:
        """Whether this log is misnamed, misplaced or a duplicate, which stops DSH from migrating any other.

        To migrate one old log, DSH first lists the whole home, and gives up at such a file.
        """
        is_in_a_home = Path(file.path).parts[-4:-3] == ("sessions",) and not self._is_unpacked_zip
        if not is_in_a_home or file.header is None or file.header.version is None:
            return False
        is_misnamed = version_in_name(os.path.basename(file.path)) not in (None, file.header.version)
        return is_misnamed or self._right_place(file) is not None or self._claims[file.claimed_id] > 1

    def complete(self, sid: str, file: SessionFile, health: Health) -> Health:
        health.id = sid
        if self._is_superseded(file):
            health.notes.append(Finding("superseded", False, count=1, effect="loads"))
        if self._claims[file.claimed_id] > 1:
            health.notes.append(Finding("duplicate_id", False, count=1))
        if right_place := self._right_place(file):
            health.notes.append(Finding("misplaced", False, count=1, details=[str(right_place)]))
        if odd_names := self._of_other_encoding(file):
            health.notes.append(Finding("mixed_encoding", False, count=len(odd_names), details=odd_names))
        is_old = health.version is not None and health.version < NEWEST_VERSION
        if is_old and self._obstacles and file.path not in self._obstacles:
            count, listed = len(self._obstacles), self._obstacles[:_LISTED_OBSTACLES]
            health.findings.append(Finding("blocked_by_neighbour", False, count=count, details=listed, only_newer=True))
            health.repairable = False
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


def check_home(home: Home) -> list[Finding]:
    """What is wrong with the folders around the logs."""
    report = Report()
    for source in home.sources:
        if source.layout.depth in (None, 0):
            continue
        for project in _entries(str(source.layout.top), report):
            if source.layout.depth == 2 and project.is_dir():
                for entry in _entries(project.path, report):
                    if entry.name.endswith((".jsonl", ".jsonl.zstd")) and entry.is_file():
                        report.find("loose_log", detail=entry.path)
    return report.findings()


def _entries(folder: str, report: Report) -> list[os.DirEntry[str]]:
    try:
        with os.scandir(folder) as entries:
            return list(entries)
    except FileNotFoundError:
        return []
    except OSError:
        report.find("unreadable_folder", detail=folder)
        return []

"""The health of a home's sessions: each log's diagnosis, and what only its neighbours show."""

import os
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from ..dsh import Home
from ..home.folders import LOG_NAME, folder_names
from ..sessions.workers import map_logs
from .diagnosis import diagnose
from .findings import Finding, Health


def _check_file(path: str) -> Health:
    diagnosis = diagnose(path)
    findings = diagnosis.report.findings()
    repairable = bool(findings) and all(finding.repairable for finding in findings)
    return Health("", path, diagnosis.version, findings, diagnosis.report.notes(), repairable)


class _Neighbours:
    def __init__(self, home: Home) -> None:
        logs = home.logs()
        self._logs, self._is_copy = {log.chat.id: log for log in logs}, home.is_copy
        self._claims = Counter(log.claimed_id for log in logs)
        self._mostly_compressed = 2 * sum(log.path.endswith(".zstd") for log in logs) >= len(logs)

    def complete(self, sid: str, health: Health) -> Health:
        health.id = sid
        log = self._logs.get(sid)
        if log and self._claims[log.claimed_id] > 1:
            health.notes.append(Finding("duplicate_id", False, count=1))
        if log and log.chat.version is not None and not self._is_copy:
            found, expected = Path(health.path).parts[-4:-1], ("sessions", *folder_names(log.chat.cwd, log.claimed_id))
            if found[:1] == ("sessions",) and Path(*found) != Path(*expected):
                health.notes.append(Finding("misplaced", False, count=1, details=[str(Path(*expected))]))
        with suppress(OSError):
            names = filter(LOG_NAME.fullmatch, os.listdir(os.path.dirname(health.path)))
            if odd := [name for name in names if name.endswith(".zstd") != self._mostly_compressed]:
                health.notes.append(Finding("mixed_encoding", False, count=len(odd), details=odd))
        return health


def check_session(home: Home, sid: str) -> Health:
    health = _check_file(home.session(sid).path)
    return _Neighbours(home).complete(sid, health)


def check_all(home: Home) -> Iterator[Health]:
    """Each session's health, as the diagnoses finish."""
    home.chats()
    logs, neighbours = {log.path: log for log in home.logs()}, _Neighbours(home)
    for path, health in map_logs(_check_file, {path: log.size for path, log in logs.items()}, home.parallel):
        yield neighbours.complete(logs[path].chat.id, health or _check_file(path))

"""The health of a home's sessions: each log's diagnosis, and what only its neighbours show."""

import os
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from ..dsh import Home
from ..home.folders import LOG_NAME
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
        self._copies = {log.chat.id: log.claimed_id for log in logs}
        self._claims = Counter(self._copies.values())
        self._mostly_compressed = 2 * sum(log.path.endswith(".zstd") for log in logs) >= len(logs)

    def complete(self, sid: str, health: Health) -> Health:
        health.id = sid
        if self._claims[self._copies.get(sid, "")] > 1:
            health.notes.append(Finding("duplicate_id", False, count=1))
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

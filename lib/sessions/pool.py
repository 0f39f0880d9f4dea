"""The logs that are open, within one memory budget."""

import threading

from .loaded import LoadedLog

BUDGET_BYTES = 64 * 1024 * 1024
_ALWAYS_KEPT = 2
"""However large they are: two tabs on two huge logs must not push each other out."""


class LogPool:
    def __init__(self, budget: int = BUDGET_BYTES) -> None:
        self._budget = budget
        self._logs: dict[str, LoadedLog] = {}
        """Least recently used first."""
        self._lock = threading.Lock()

    def get(self, path: str) -> LoadedLog:
        with self._lock:
            known = self._logs.pop(path, None)
            return self._logs.setdefault(path, known or LoadedLog(path))

    def peek(self, path: str) -> LoadedLog | None:
        return self._logs.get(path)

    def drop(self, path: str) -> None:
        with self._lock:
            self._logs.pop(path, None)

    def trim(self) -> None:
        with self._lock:
            excess = sum(log.weight for log in self._logs.values()) - self._budget
            for log in list(self._logs.values())[:-_ALWAYS_KEPT] if excess > 0 else ():
                if excess > 0 and log.lock.acquire(blocking=False):  # one that is being read has a reader waiting
                    log.lock.release()
                    excess -= self._logs.pop(log.path).weight

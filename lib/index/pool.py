"""The logs that are open, within one memory budget."""

import threading
from collections import OrderedDict
from collections.abc import Callable
from itertools import islice
from typing import TypeVar

from .open_log import OpenLog

T = TypeVar("T")

BUDGET_BYTES = 64 * 1024 * 1024
_ALWAYS_KEPT = 2
"""How many recent logs stay open whatever their size, so that two tabs on huge logs do not evict each other."""


class LogPool:
    def __init__(self, budget: int = BUDGET_BYTES, *, parallel: bool = False) -> None:
        self._budget = budget
        self._parallel = parallel
        self._lock = threading.Condition()
        self._logs: OrderedDict[str, OpenLog] = OrderedDict()
        """The open logs by path, least recently used first."""
        self._weights: dict[str, int] = {}
        self._total_weight = 0
        self._users: list[str] = []
        """A path for each call of `use` that is under way."""

    def peek(self, path: str) -> OpenLog | None:
        """A log if it is open, or is being opened."""
        return self._logs.get(path)

    def use(self, path: str, work: Callable[[OpenLog], T]) -> T:
        """Call `work` on a log, which is opened if need be. Other logs are closed to make room for it."""
        with self._lock:
            if path not in self._logs:
                self._logs[path] = OpenLog(path, parallel=self._parallel)
            self._logs.move_to_end(path)
            log = self._logs[path]
            self._users.append(path)
        try:
            return log.use(work)
        finally:
            with self._lock:
                self._weigh(log)
                self._make_room()
                self._users.remove(path)
                self._lock.notify_all()

    def wait_until_unused(self, path: str, seconds: float) -> None:
        with self._lock:
            self._lock.wait_for(lambda: path not in self._users, seconds)

    def close(self, path: str) -> None:
        with self._lock:
            self._close(path)

    def _close(self, path: str) -> None:
        self._logs.pop(path, None)
        self._total_weight -= self._weights.pop(path, 0)

    def _weigh(self, log: OpenLog) -> None:
        if self._logs.get(log.path) is log:
            weight = log.weight
            self._total_weight += weight - self._weights.get(log.path, 0)
            self._weights[log.path] = weight

    def _make_room(self) -> None:
        excess = self._total_weight - self._budget
        to_close = []
        for log in islice(self._logs.values(), max(0, len(self._logs) - _ALWAYS_KEPT)):
            if excess <= 0:
                break
            with log.if_free(seconds=0) as free:
                if free:  # else someone is waiting for it to be read
                    to_close.append(log.path)
                    excess -= self._weights.get(log.path, 0)
        for path in to_close:
            self._close(path)

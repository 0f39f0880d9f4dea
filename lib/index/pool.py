"""The logs that are open, within one memory budget."""

import threading
from collections import OrderedDict
from collections.abc import Callable
from typing import TypeVar

from .open_log import OpenLog, Stored

T = TypeVar("T")

BUDGET_BYTES = 64 * 1024 * 1024
_KEPT_BEYOND_THE_BUDGET = 2
"""How many of the logs that do not fit stay open, so that a huge log is not evicted by each use of a small one."""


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

    def use(self, path: str, work: Callable[[OpenLog], T], *, whole: bool = True, stored: Stored | None = None) -> T:
        """Call `work` on a log, which is opened, or resumed from `stored`, if need be. Others are closed for room."""
        with self._lock:
            if path not in self._logs:
                self._logs[path] = OpenLog(path, parallel=self._parallel, stored=stored)
            self._logs.move_to_end(path)
            log = self._logs[path]
            self._users.append(path)
        try:
            return log.use(work, whole=whole)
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
        if self._total_weight <= self._budget:
            return
        room = self._budget
        beyond = []
        for log in reversed(self._logs.values()):
            weight = self._weights.get(log.path, 0)
            if weight <= room:
                room -= weight
            else:
                beyond.append(log)
        for log in beyond[_KEPT_BEYOND_THE_BUDGET:]:
            with log.if_free(seconds=0) as free:
                if free:  # else someone is waiting for it to be read
                    self._close(log.path)

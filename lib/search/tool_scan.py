"""Tool output is not cached, so a search in it goes through the logs, in the background."""

import threading
import time
from contextlib import closing, suppress
from functools import partial

from ..dsh import LogBusyError
from ..sessions.workers import map_logs
from .matching import Match, match_tools
from .query import Query

_ABANDONED_SECONDS = 2.0
_PATIENCE_SECONDS = 0.25


class ToolScan:
    """One query's matches by log. It works only while somebody keeps asking, and resumes where it stopped."""

    def __init__(self, query: Query, parallel: bool) -> None:
        self._match = partial(match_tools, query)
        self._parallel = parallel
        self._results: dict[str, tuple[str, list[Match]]] = {}
        self._thread: threading.Thread | None = None
        self._lock = threading.Lock()
        self._asked = 0.0
        self._under_way = False

    def advance(self, logs: dict[str, tuple[str, int]]) -> dict[str, list[Match]]:
        """`logs` gives each path's mark and size, newest first. Returns the matches of those that are done.

        A log that changes during a scan counts as done, or one that is being written would never be.
        """
        with self._lock:
            self._asked = time.monotonic()
            if not self._under_way:
                due = {path: log for path, log in logs.items() if self._results.get(path, ("",))[0] != log[0]}
                for path in due:
                    self._results.pop(path, None)
            else:
                due = {path: log for path, log in logs.items() if path not in self._results}
            if due and not (self._thread and self._thread.is_alive()):
                self._under_way = True
                self._thread = threading.Thread(target=self._scan, args=(due,), daemon=True)
                self._thread.start()
            thread = self._thread
        if thread:
            thread.join(_PATIENCE_SECONDS)
        done = {path: result[1] for path in logs if (result := self._results.get(path))}
        if len(done) == len(logs):
            self._under_way = False
        return done

    def _scan(self, due: dict[str, tuple[str, int]]) -> None:
        with closing(map_logs(self._match, {path: size for path, (_, size) in due.items()}, self._parallel)) as results:
            for path, matches in results:
                if matches is None:
                    with suppress(LogBusyError):
                        matches = self._match(path)
                self._results[path] = due[path][0], matches or []
                if time.monotonic() - self._asked > _ABANDONED_SECONDS:
                    return

"""The one queue that decides which log is read next."""

import heapq
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import IntEnum

from ..home.scanner import SessionFile


class Priority(IntEnum):
    OPEN = 0
    """A log that someone has open, or whose reading can be resumed."""
    GROWING = 1
    """A log that DSH is writing to."""
    BACKLOG = 2


@dataclass(frozen=True, order=True, slots=True)
class Job:
    """A log to read. Within a priority, the newest log comes first."""

    priority: Priority
    age: int
    file: SessionFile = field(compare=False)


class ReadingQueue:
    """Logs that wait to be read, each once. Whoever has taken a log has it alone until they `release` it."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._waiting: dict[str, Job] = {}
        self._heap: list[Job] = []
        """The waiting jobs as a heap. It also holds replaced and dropped jobs, which `_next_job` skips."""
        self._taken: set[str] = set()
        self._closed = False

    def add(self, file: SessionFile, priority: Priority) -> None:
        """Queue a log. If it is waiting already, it keeps the higher of the two priorities."""
        with self._changed:
            if waiting := self._waiting.get(file.path):
                priority = min(priority, waiting.priority)
                if waiting.file is file and waiting.priority == priority:
                    return
            job = Job(priority, -file.modified_ns, file)
            self._waiting[file.path] = job
            heapq.heappush(self._heap, job)
            self._changed.notify_all()

    def drop(self, path: str) -> None:
        with self._changed:
            self._waiting.pop(path, None)
            self._changed.notify_all()

    def priority_of(self, path: str) -> Priority | None:
        job = self._waiting.get(path)
        return job.priority if job else None

    def is_taken(self, path: str) -> bool:
        return path in self._taken

    def waiting_sizes(self) -> list[int]:
        with self._changed:
            return [job.file.size for job in self._waiting.values()]

    def __len__(self) -> int:
        """The number of logs that are waiting or being read."""
        return len(self._waiting) + len(self._taken)

    def take(self, lowest: Priority) -> Job | None:
        """The next job of at least this priority, if there is one."""
        with self._changed:
            job = self._next_job()
            if job is None or job.priority > lowest:
                return None
            del self._waiting[job.file.path]
            self._taken.add(job.file.path)
            return job

    def _next_job(self) -> Job | None:
        while self._heap:
            job = self._heap[0]
            path = job.file.path
            if self._waiting.get(path) is job and path not in self._taken:
                return job
            heapq.heappop(self._heap)  # `release` puts back the job of a log that is taken
        return None

    def release(self, path: str) -> None:
        with self._changed:
            self._taken.discard(path)
            if changed_meanwhile := self._waiting.get(path):
                heapq.heappush(self._heap, changed_meanwhile)
            self._changed.notify_all()

    @contextmanager
    def out_of_turn(self, path: str) -> Iterator[None]:
        """Take a log wherever it stands in the queue, after waiting for whoever has it."""
        with self._changed:
            self.wait_for_release(path)
            self._waiting.pop(path, None)
            self._taken.add(path)
        try:
            yield
        finally:
            self.release(path)

    def wait_for_release(self, path: str, seconds: float | None = None) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self._closed or path not in self._taken, seconds)

    def wait_for_job(self) -> bool:
        """Wait until there is a job to take. False once the queue is closed."""
        with self._changed:
            self._changed.wait_for(lambda: self._closed or self._next_job())
            return not self._closed

    def wait_until_empty(self, seconds: float) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self._closed or len(self) == 0, seconds)

    @property
    def closed(self) -> bool:
        return self._closed

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()

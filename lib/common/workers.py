"""Runs a function over many logs on several cores, in processes that never outlive the viewer."""

import gc
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Collection, Generator, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar

if TYPE_CHECKING:  # most runs start no worker, so multiprocessing is loaded only by those that do
    from multiprocessing.process import BaseProcess

T = TypeVar("T")

MAX_WORKERS = 4
"""The most worker processes. It is low because each takes an interpreter's memory."""
BYTES_PER_FILE = 4096
"""Opening a log costs about as much as reading this many bytes of it."""
_WORTH_A_PROCESS_BYTES = 4 * 1024 * 1024
_JOB_BYTES = 1024 * 1024
"""The size up to which small logs are batched into one job, since each message wakes the viewer."""
_JOBS_PER_WORKER = 2
"""How many jobs a worker is sent at once. The second waits in the pipe, so that the worker never waits for us."""


@dataclass(slots=True)
class Result(Generic[T]):
    """One of the values that the function yields for a log."""

    path: str
    value: T


@dataclass(slots=True)
class Finished:
    path: str


@dataclass(slots=True)
class Lost:
    """A log whose worker ended before finishing it. The caller must read it itself."""

    path: str


def are_worth_processes(sizes: Collection[int]) -> bool:
    """Whether logs of these sizes take longer to read than processes take to start."""
    return len(sizes) > 2 and sum(sizes) + BYTES_PER_FILE * len(sizes) > _WORTH_A_PROCESS_BYTES


class Workers(Generic[T]):
    """Processes that each run `function` on the paths that they are sent. Leaving the `with` block kills them."""

    def __init__(self, function: Callable[[str], Iterable[T]]) -> None:
        self.started = False
        self._function = function
        self._processes: list[BaseProcess] = []
        self._jobs: dict[Any, deque[list[str]]] = {}
        """For each live worker's connection, the jobs that it has been sent, oldest first."""
        self._next_job: list[str] = []
        self._next_job_bytes = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for process in self._processes:
            process.kill()
            process.join()
        for connection in self._jobs:
            connection.close()

    def start(self, most: int) -> None:
        """Start as many workers as the system allows, which may be none."""
        from multiprocessing import get_context

        self.started = True
        context = get_context("spawn")
        for _ in range(min(most, MAX_WORKERS, os.cpu_count() or 1)):
            try:
                ours, theirs = context.Pipe()
                with theirs:
                    process = context.Process(target=_work, args=(theirs, self._function), daemon=True)
                    process.start()
            except OSError:
                return
            self._processes.append(process)
            self._jobs[ours] = deque()

    @property
    def alive(self) -> bool:
        return bool(self._jobs)

    @property
    def busy(self) -> bool:
        return bool(self._next_job) or any(self._jobs.values())

    @property
    def have_room(self) -> bool:
        return any(len(jobs) < _JOBS_PER_WORKER for jobs in self._jobs.values())

    def send(self, path: str, size: int) -> None:
        """Queue a log. It is sent at once if a worker is idle; else when its job is full, or by the next `receive`."""
        self._next_job.append(path)
        self._next_job_bytes += size + BYTES_PER_FILE
        is_any_idle = not all(self._jobs.values())
        if is_any_idle or self._next_job_bytes >= _JOB_BYTES:
            self._send_job()

    def _send_job(self) -> None:
        job = self._next_job
        self._next_job, self._next_job_bytes = [], 0
        connection = min(self._jobs, key=lambda connection: len(self._jobs[connection]))
        self._jobs[connection].append(job)
        try:
            connection.send(job)
        except OSError:  # the worker has died, which `receive` will report
            return

    def receive(self, seconds: float | None = None) -> list[Result[T] | Finished | Lost]:
        """What the workers have sent, after waiting up to this long for something."""
        from multiprocessing.connection import wait

        if self._next_job:
            self._send_job()
        messages: list[Result[T] | Finished | Lost] = []
        ready: list[Any] = wait([connection for connection, jobs in self._jobs.items() if jobs], seconds)
        for connection in ready:
            try:
                received = connection.recv()
            except (EOFError, OSError):
                messages += [Lost(path) for job in self._jobs.pop(connection) for path in job]
                connection.close()
                continue
            if isinstance(received[-1], Finished):
                self._jobs[connection].popleft()
            messages += received
        return messages


def _work(connection: Any, function: Callable[[str], Iterable[object]]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the viewer's to handle
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    gc.set_threshold(50_000)
    gc.freeze()
    if sys.platform != "win32":
        os.nice(5)
    try:
        while True:
            _do_job(connection, function, connection.recv())
    except Exception:  # the viewer repeats the job itself, and meets the error there
        os._exit(1)


def _do_job(connection: Any, function: Callable[[str], Iterable[object]], paths: list[str]) -> None:
    """Run the function on each path. Results go back in one message, but a log with many sends them as they come."""
    unsent: list[Result[object]] = []
    for path in paths:
        for value in function(path):
            if unsent and unsent[-1].path == path:
                connection.send(unsent)
                unsent = []
            unsent.append(Result(path, value))
        gc.collect(0)  # a fold has cycles, and is freed fastest while the processor's cache still holds it
    connection.send([*unsent, *map(Finished, paths)])


def _exit_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
    os._exit(0)


def _yield_result(function: Callable[[str], T], path: str) -> Iterator[T]:
    yield function(path)


def map_logs(
    function: Callable[[str], T], sizes: Mapping[str, int], parallel: bool
) -> Generator[tuple[str, T], None, None]:
    """Each path with the function's result, as they finish. Closing the generator ends the work."""
    waiting = deque(sizes)
    unfinished = dict.fromkeys(sizes)
    with Workers(partial(_yield_result, function)) as workers:
        if parallel and are_worth_processes(sizes.values()):
            workers.start(len(sizes))
        while workers.busy or (waiting and workers.alive):
            while waiting and workers.have_room:
                path = waiting.popleft()
                workers.send(path, sizes[path])
            for message in workers.receive():
                if isinstance(message, Result):
                    del unfinished[message.path]
                    yield message.path, message.value
    for path in unfinished:
        yield path, function(path)

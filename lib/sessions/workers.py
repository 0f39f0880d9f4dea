"""Runs a function over many logs on several cores, in processes that never outlive the viewer."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Generator, Mapping
from multiprocessing.connection import wait
from typing import Any, TypeVar

T = TypeVar("T")

MAX_WORKERS = 4
"""Each costs an interpreter's memory."""
_WORTH_A_PROCESS_BYTES = 4 * 1024 * 1024


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
    os._exit(0)


def _work(connection: Any, function: Callable[[str], Any]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the viewer's to handle
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    gc.set_threshold(50_000)
    if sys.platform != "win32":
        os.nice(5)
    try:
        while True:
            connection.send(function(connection.recv()))
    except Exception:  # the viewer repeats the job itself, and meets the error there
        os._exit(1)


def map_logs(
    function: Callable[[str], T], sizes: Mapping[str, int], parallel: bool
) -> Generator[tuple[str, T | None], None, None]:
    """Each path with its result, as they finish. Closing the generator ends the work.

    None leaves a log to the caller: there were too few to start processes for, or its worker was lost.
    """
    worthwhile = parallel and len(sizes) > 2 and sum(sizes.values()) + 4096 * len(sizes) > _WORTH_A_PROCESS_BYTES
    context = multiprocessing.get_context("spawn")
    waiting = list(reversed(list(sizes)))
    jobs: dict[Any, list[str]] = {}
    processes = []

    def hand_out(connection: Any) -> None:
        if waiting:
            jobs[connection].append(waiting.pop())
            connection.send(jobs[connection][-1])

    try:
        for _ in range(min(MAX_WORKERS, os.cpu_count() or 1, len(sizes)) if worthwhile else 0):
            ours, theirs = context.Pipe()
            process = context.Process(target=_work, args=(theirs, function), daemon=True)
            try:
                process.start()
                processes.append(process)
                jobs[ours] = []
                hand_out(ours)
                hand_out(ours)  # a second job waits in the pipe, so the worker never waits for us
            except OSError:
                break
            finally:
                theirs.close()
        while busy := [connection for connection, queued in jobs.items() if queued]:
            ready: list[Any] = wait(busy)
            for connection in ready:
                try:
                    result = connection.recv()
                    hand_out(connection)
                except (EOFError, OSError):
                    yield from ((path, None) for path in jobs.pop(connection))
                else:
                    yield jobs[connection].pop(0), result
        yield from ((path, None) for path in reversed(waiting))
    finally:
        for process in processes:
            process.kill()
            process.join()

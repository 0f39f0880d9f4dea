"""Memory, processor time and writes of a process and its descendants, from Linux's /proc. Elsewhere they are None."""

import os
import re
import sys
import threading
from contextlib import suppress
from functools import cache
from pathlib import Path

_SAMPLE_SECONDS = 0.25
"""The time between samples. It can be long, since the kernel keeps each peak, and sampling takes processor time."""


def _stat_fields(pid: int | str) -> list[str]:
    """A process's `stat` fields from the third on. The second is the program's name, which may hold anything."""
    return Path(f"/proc/{pid}/stat").read_text(errors="replace").rpartition(")")[2].split()


@cache
def _parent_of(pid: str) -> int:
    return int(_stat_fields(pid)[1])


def _tree(pid: int) -> list[int]:
    parents = {}
    for name in filter(str.isdigit, os.listdir("/proc")):
        with suppress(OSError, IndexError):
            parents[int(name)] = _parent_of(name)
    tree = [pid]
    for member in tree:
        tree += [child for child, parent in parents.items() if parent == member]
    return tree


def megabytes(pid: int, field: str = "VmRSS") -> float | None:
    """The memory of a process and its descendants, summed. Pages that they share count once for each."""
    if sys.platform != "linux":
        return None
    kibibytes = 0
    for member in _tree(pid):
        with suppress(OSError):
            found = re.search(rf"{field}:\s*(\d+)", Path(f"/proc/{member}/status").read_text(errors="replace"))
            kibibytes += int(found[1]) if found else 0
    return kibibytes * 1024 / 1e6


def cpu_seconds(pid: int) -> float | None:
    """The processor time of a process and its descendants, including those that have ended."""
    if sys.platform != "linux":
        return None
    ticks = 0
    for member in _tree(pid):
        with suppress(OSError):
            ticks += sum(map(int, _stat_fields(member)[11:15]))
    return ticks / os.sysconf("SC_CLK_TCK")


def bytes_written(pid: int) -> int | None:
    """The bytes that a process has written to files. What it sends over sockets does not count."""
    if sys.platform != "linux":
        return None
    counts = dict(line.split(": ") for line in Path(f"/proc/{pid}/io").read_text().splitlines())
    return int(counts["wchar"])


class PeakMemory:
    """Tracks a process tree's peak memory. It sums each live process's high-water mark, so no peak is missed."""

    def __init__(self, pid: int) -> None:
        self._pid, self._peak = pid, 0.0
        self._stopped = threading.Event()
        threading.Thread(target=self._watch, daemon=True).start()

    def _watch(self) -> None:
        while not self._stopped.wait(_SAMPLE_SECONDS):
            self.megabytes()

    def megabytes(self) -> float | None:
        now = megabytes(self._pid, "VmHWM") or 0.0
        self._peak = max(self._peak, now)
        return self._peak or None

    def stop(self) -> None:
        self._stopped.set()

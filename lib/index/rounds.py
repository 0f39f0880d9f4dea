"""Lets many threads share one run of work that they all want done."""

import threading
from collections.abc import Callable


class SharedRounds:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._begun = 0

    def run(self, work: Callable[[], None]) -> None:
        """Call `work`, unless another thread starts a run while this one waits: that run is just as fresh."""
        begun_before = self._begun
        with self._lock:
            if self._begun == begun_before:
                self._begun += 1
                work()

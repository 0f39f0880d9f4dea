"""Lets many threads share one run of work that they all want done."""

import threading
from collections.abc import Callable


class SharedRounds:
    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._begun = 0
        self._ended = 0

    def run(self, work: Callable[[], None], seconds: float | None = None) -> bool:
        """Call `work`, unless another thread starts a run while this one waits: that run is just as fresh.

        False if that takes a wait of more than `seconds`.
        """
        with self._changed:
            wanted = self._begun + 1
            # A lock would let newcomers start run after run ahead of those whose run has long ended.
            if not self._changed.wait_for(lambda: self._ended >= wanted or self._ended == self._begun, seconds):
                return False
            if self._ended >= wanted:
                return True
            self._begun += 1
        try:
            work()
        finally:
            with self._changed:
                self._ended += 1
                self._changed.notify_all()
        return True

"""Work that many threads want done, of which one fresh round serves them all."""

import threading
from collections.abc import Callable


class SharedRounds:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._begun = 0

    def run(self, work: Callable[[], None]) -> None:
        """Returns once a round that began after this call has ended, so it has seen all that the caller could have."""
        earlier = self._begun
        with self._lock:
            if self._begun == earlier:
                self._begun += 1
                work()

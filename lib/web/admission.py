"""Lets requests go to work in the order in which they came, a few at a time.

Dozens of threads at once spend their time handing the interpreter to one another, and the unluckiest waits for seconds.
"""

import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

_AT_ONCE = 2
_HEAD_START_SECONDS = 0.1
"""How long a request keeps a later one waiting. One that takes longer, as opening a large log does, works beside it."""


class _Ticket:
    def __init__(self) -> None:
        self.is_admitted = threading.Event()
        self.is_done = threading.Event()
        self.admitted_at = 0.0


class Admission:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._latest = deque[_Ticket](maxlen=_AT_ONCE)

    @contextmanager
    def turn(self) -> Iterator[None]:
        ticket = _Ticket()
        with self._lock:
            ahead = self._latest[0] if len(self._latest) == _AT_ONCE else None
            self._latest.append(ticket)
        if ahead:
            ahead.is_admitted.wait()
            ahead.is_done.wait(ahead.admitted_at + _HEAD_START_SECONDS - time.monotonic())
        ticket.admitted_at = time.monotonic()
        ticket.is_admitted.set()
        try:
            yield
        finally:
            ticket.is_done.set()

"""Requests go to work a few at a time, and a slow one holds nobody up for long."""

import threading
from contextlib import ExitStack

from lib.web import admission
from lib.web.admission import Admission


def test_a_request_waits_until_an_earlier_one_is_done(monkeypatch):
    monkeypatch.setattr(admission, "_HEAD_START_SECONDS", 60)
    gate, has_worked = Admission(), threading.Event()

    def third():
        with gate.turn():
            has_worked.set()

    with ExitStack() as first, ExitStack() as second:
        first.enter_context(gate.turn())
        second.enter_context(gate.turn())
        threading.Thread(target=third, daemon=True).start()
        assert not has_worked.wait(0.2)
        first.close()
        assert has_worked.wait(30)


def test_requests_that_never_end_keep_no_other_out():
    gate = Admission()
    with ExitStack() as endless:
        admitted = [endless.enter_context(gate.turn()) for _ in range(6)]
    assert len(admitted) == 6

"""Threads that want the same work done share a run of it."""

import threading

from lib.index.rounds import SharedRounds


class CountingLock:
    """A lock that tells how many have asked for it."""

    def __init__(self):
        self.arrivals = threading.Semaphore(0)
        self._lock = threading.Lock()

    def __enter__(self):
        self.arrivals.release()
        self._lock.acquire()

    def __exit__(self, *_):
        self._lock.release()


def test_callers_one_after_another_each_get_a_run():
    rounds, runs = SharedRounds(), []
    for number in range(3):
        rounds.run(lambda number=number: runs.append(number))
    assert runs == [0, 1, 2]


def test_callers_who_arrive_during_a_run_share_the_next():
    rounds, runs = SharedRounds(), []
    rounds._lock = lock = CountingLock()
    latecomers = [threading.Thread(target=rounds.run, args=(lambda: runs.append("next"),)) for _ in range(5)]

    def first_run():
        for thread in latecomers:
            thread.start()
        for _ in range(1 + len(latecomers)):
            assert lock.arrivals.acquire(timeout=60)
        runs.append("first")

    rounds.run(first_run)
    for thread in latecomers:
        thread.join()
    assert runs == ["first", "next"]

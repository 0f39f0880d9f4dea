"""Threads that want the same work done share a run of it."""

import threading

from lib.index.rounds import SharedRounds


class CountingCondition(threading.Condition):
    """A condition that tells how many have waited for it."""

    def __init__(self):
        super().__init__()
        self.arrivals = threading.Semaphore(0)

    def wait_for(self, predicate, timeout=None):
        self.arrivals.release()
        return super().wait_for(predicate, timeout)


def test_a_caller_gives_up_on_a_run_that_takes_too_long():
    rounds, outcomes = SharedRounds(), []
    assert rounds.run(lambda: outcomes.append(rounds.run(lambda: outcomes.append("ran"), seconds=0)))
    assert outcomes == [False]


def test_callers_one_after_another_each_get_a_run():
    rounds, runs = SharedRounds(), []
    for number in range(3):
        rounds.run(lambda number=number: runs.append(number))
    assert runs == [0, 1, 2]


def test_callers_who_arrive_during_a_run_share_the_next():
    rounds, runs = SharedRounds(), []
    rounds._changed = lock = CountingCondition()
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

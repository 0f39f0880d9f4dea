"""Worker processes: every log that is sent comes back once, as finished or as lost."""

import os

from lib.common.workers import Finished, Lost, Result, Workers

MEGABYTE = 1024 * 1024


def letters_of(name):
    if name == "fatal":
        os._exit(1)
    yield from name


def messages_about(names, size=0):
    """What one worker says. The first log goes alone, since the worker is idle then."""
    messages = []
    with Workers(letters_of) as workers:
        workers.start(1)
        for name in names:
            workers.send(name, size)
        while workers.busy:
            messages += workers.receive()
    return messages


def test_small_logs_that_go_together_each_give_their_results_in_order():
    messages = messages_about(["a", "bcd", "", "ef"])
    results = [(message.path, message.value) for message in messages if isinstance(message, Result)]
    assert results == [("a", "a"), ("bcd", "b"), ("bcd", "c"), ("bcd", "d"), ("ef", "e"), ("ef", "f")]
    assert messages[-3:] == [Finished("bcd"), Finished(""), Finished("ef")]


def test_a_large_log_does_not_wait_for_the_next():
    messages = messages_about(["a", "b", "c"], MEGABYTE)
    assert messages[1::2] == [Finished("a"), Finished("b"), Finished("c")]


def test_a_worker_that_dies_loses_every_log_of_its_job():
    messages = messages_about(["a", "b", "fatal", "c"])
    assert messages == [Result("a", "a"), Finished("a"), Lost("b"), Lost("fatal"), Lost("c")]

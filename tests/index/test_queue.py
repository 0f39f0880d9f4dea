"""The queue that decides which log is read next."""

from lib.home.folders import Stamp
from lib.home.scanner import SessionFile
from lib.index.queue import Priority, ReadingQueue


def file(name, modified=0):
    return SessionFile(name, name, Stamp(1, 1, modified, modified), None, name, None)


def taken(queue, lowest=Priority.BACKLOG):
    return [job.file.path for job in iter(lambda: queue.take(lowest), None)]


def test_logs_come_by_priority_and_then_newest_first_each_once():
    queue = ReadingQueue()
    queue.add(file("old", 1), Priority.BACKLOG)
    queue.add(file("open", 0), Priority.OPEN)
    queue.add(file("new", 9), Priority.BACKLOG)
    queue.add(file("growing", 2), Priority.GROWING)
    queue.add(file("dropped", 5), Priority.BACKLOG)
    queue.add(file("open", 1), Priority.BACKLOG)
    queue.drop("dropped")
    assert taken(queue, Priority.GROWING) == ["open", "growing"]
    assert taken(queue) == ["new", "old"]


def test_a_log_that_changes_while_it_is_read_waits_until_it_is_released():
    queue = ReadingQueue()
    queue.add(file("a"), Priority.BACKLOG)
    assert taken(queue) == ["a"]
    queue.add(file("a", 1), Priority.GROWING)
    assert taken(queue) == []
    queue.release("a")
    assert taken(queue) == ["a"]


def test_a_log_that_is_read_out_of_turn_leaves_the_queue():
    queue = ReadingQueue()
    queue.add(file("a"), Priority.BACKLOG)
    with queue.out_of_turn("a"):
        assert len(queue) == 1
    assert (len(queue), taken(queue)) == (0, [])

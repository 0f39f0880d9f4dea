"""What it costs a viewer to follow logs that grow, in processor time."""

from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import NamedTuple

from lib.demo.builder import LogBuilder, Tool

from .big_log import NEEDLE, Words
from .usage import bytes_written, cpu_seconds
from .viewer import Viewer, require, search_to_the_end

STEPS = 40
"""The steps that one measurement appends. The system counts processor time in hundredths of a second."""


class Spent(NamedTuple):
    """What one step cost, on average."""

    seconds: float
    bytes: float


class GrowingLog:
    """A log on disk that gains steps."""

    def __init__(self, builder: LogBuilder, path: Path) -> None:
        self.id = builder.id
        self._builder, self._path = builder, path
        self._words = Words(Random(1))

    @staticmethod
    def new(home: Path, sid: str) -> "GrowingLog":
        builder = LogBuilder(sid)
        log = GrowingLog(builder, builder.write(home))
        builder.batches = [[]]
        return log

    @staticmethod
    def continuing(viewer: Viewer, sid: str, path: Path) -> "GrowingLog":
        last_turn = viewer.get(f"/api/chats/{sid}/workflow")["turns"][-1]
        last = viewer.get(f"/api/chats/{sid}/events", after=last_turn["steps"][-1]["seq"])["events"][-1]
        builder = LogBuilder(sid, time=last["time"])
        builder.batches, builder.seq, builder.turn = [[]], last["seq"] + 1, last_turn["turn"]
        return GrowingLog(builder, path)

    def ask(self) -> None:
        self._builder.ask("One more question?")
        self._append()

    def step(self, words: str = "") -> None:
        cut, code, prose = self._words.cut, self._words.code, self._words.prose
        tool = Tool("bash", {"command": cut(code, 40)}, cut(code, 1000))
        self._builder.reply(f"{cut(prose, 30)} {words}", cut(prose, 200), [tool])
        self._append()

    def turn(self) -> None:
        self.ask()
        for _ in range(14):
            self.step()
        self._builder.reply("One more answer. " * 60).end()
        self._append()

    def _append(self) -> None:
        with self._path.open("ab") as file:
            file.write(b"".join(self._builder.chunks()))
        self._builder.batches = [[]]


def _spent_per_step(viewer: Viewer, step: Callable[[int], None]) -> Spent:
    step(0)  # the first may open the log
    seconds, written = cpu_seconds(viewer.pid) or 0, bytes_written(viewer.pid) or 0
    for number in range(1, STEPS + 1):
        step(number)
    seconds, written = (cpu_seconds(viewer.pid) or 0) - seconds, (bytes_written(viewer.pid) or 0) - written
    return Spent(seconds / STEPS, written / STEPS)


def following(viewer: Viewer, logs: list[GrowingLog]) -> Spent:
    """The cost of a step in each of these logs, with a page open on each."""
    revisions = dict.fromkeys((log.id for log in logs), "")

    def step(number: int) -> None:
        for log in logs:
            log.step()
            news = viewer.get(f"/api/chats/{log.id}/questions", since=revisions[log.id])
            require(news["questions"][-1]["running"] and not news["notices"], "last question")
            revisions[log.id] = news["revision"]

    return _spent_per_step(viewer, step)


def searching_a_long_turn(home: Path, cache: Path, steps: int) -> Spent:
    """The cost of a step that is appended and searched for, after this many in its turn."""
    log = GrowingLog.new(home, "long")
    log.ask()
    for _ in range(steps):
        log.step()
    with Viewer(home, cache) as viewer:
        search_to_the_end(viewer, NEEDLE)

        def step(number: int) -> None:
            log.step(f"{NEEDLE}{number}.")
            require(search_to_the_end(viewer, f"{NEEDLE}{number}.")["total"] == 1, "search result")

        return _spent_per_step(viewer, step)


def starting(home: Path, cache: Path, hits: int) -> tuple[float, float]:
    """The processor time from a launch to the announcement, and from there to a complete search for the added turns."""
    with Viewer(home, cache) as viewer:
        launch = cpu_seconds(viewer.pid) or 0
        require(search_to_the_end(viewer, '"One more answer"')["total"] == hits, "search result")
        return launch, (cpu_seconds(viewer.pid) or 0) - launch

"""Which of a session's turns or questions its subagents' work belongs to."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from ..fold.keys import Key
from ..fold.model_calls import ModelCallRow
from ..fold.summary import Summary
from ..fold.turns import Turn
from ..index.log_view import LogView
from ..index.open_log import LogBusyError
from .entry import Entry
from .family import descendants
from .library import Library

_Timeline = list[tuple[int, Key]]
"""Pairs of a time and a key, sorted. From each time on, a log's work belongs to that turn or question."""


@dataclass(slots=True)
class _Subagent:
    entry: Entry
    summary: Summary
    later_tasks: dict[int, int]
    """The time of each task after its first, by the number of that task's question."""


@dataclass(slots=True)
class Tasks:
    """One subagent's tasks. Each belongs to the turn or question that gave it, however long the work goes on."""

    entry: Entry
    summary: Summary
    first: Key
    later: dict[int | None, Key]

    def given_by(self, question: int | None) -> Key:
        return self.later.get(question, self.first)


class Delegated:
    """A session's subagents, at any depth. The constructor reads their logs, so call it with no log's lock held."""

    def __init__(self, library: Library, parent: Entry) -> None:
        self._parent_id = parent.header.id
        self._subagents: list[_Subagent] = []
        self._complete = True
        for entry, _ in descendants(library, parent.header.id, parent.sid):
            try:
                self._subagents.append(_read_subagent(library, entry))
            except LogBusyError:
                self._complete = False

    @property
    def summaries(self) -> list[Summary] | None:
        """The subagents' summaries; None if one of their logs keeps being replaced."""
        return [subagent.summary for subagent in self._subagents] if self._complete else None

    def tasks(self, starts: list[tuple[int, Key]]) -> Iterator[Tasks]:
        """The tasks of each subagent. `starts` are the times and keys of the session's own turns or questions."""
        own = sorted(starts, key=_time)
        timelines: dict[str | None, _Timeline] = {self._parent_id: own}
        for subagent in self._subagents if own else ():
            header = subagent.entry.header
            above = timelines.get(header.parent, own)
            first = _key_at(above, header.created or 0)
            later = {number: (time, _key_at(above, time)) for number, time in subagent.later_tasks.items()}
            timelines[header.id] = sorted([(0, first), *later.values()], key=_time)
            yield Tasks(subagent.entry, subagent.summary, first, {number: key for number, (_, key) in later.items()})

    def by_turn(self, turns: list[Turn]) -> dict[Key, list[ModelCallRow]]:
        calls = defaultdict[Key, list[ModelCallRow]](list)
        for tasks in self.tasks([(turn.started or 0, turn.key) for turn in turns if not turn.inherited]):
            for call in tasks.summary.model_calls:
                calls[tasks.given_by(call.question)].append(call)
        return calls


def _read_subagent(library: Library, entry: Entry) -> _Subagent:
    if entry.loaded and entry.summary and entry.summary.question_count <= 1:  # as nearly all have
        return _Subagent(entry, entry.summary, {})
    return library.read_questions(entry, lambda log: _Subagent(entry, log.summary(), _later_tasks(log)))


def _later_tasks(log: LogView) -> dict[int, int]:
    own = [row for row in log.question_rows() if not row.inherited]
    return {row.number: row.time for row in own[1:] if row.time is not None}


def _time(entry: tuple[int, Key]) -> int:
    return entry[0]


def _key_at(timeline: _Timeline, time: int) -> Key:
    _, key = timeline[max(0, bisect_right(timeline, time, key=_time) - 1)]
    return key

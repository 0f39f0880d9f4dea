"""Which of a session's turns its subagents' tokens belong to."""

from bisect import bisect_right
from collections import defaultdict
from dataclasses import dataclass

from ..fold.keys import Key
from ..fold.spending import Spent
from ..fold.summary import Summary
from ..fold.turns import Turn
from ..index.open_log import LogBusyError, OpenLog
from ..index.stored_log import StoredLog
from .entry import Entry
from .family import descendants
from .library import Library

_Timeline = list[tuple[int, Key]]
"""From each of these times on, a log's work belongs to that turn of the session. It is sorted."""


@dataclass(slots=True)
class _Subagent:
    entry: Entry
    summary: Summary
    later_tasks: dict[int, int]
    """When it was given more to do after its first task, by the number of that question."""


class Delegated:
    """A session's subagents, at any depth. Making it reads their logs, so no log's lock may be held then."""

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
        """None if one of their logs keeps being replaced."""
        return [subagent.summary for subagent in self._subagents] if self._complete else None

    def by_turn(self, turns: list[Turn]) -> dict[Key, list[Spent]]:
        """A task's tokens belong to the turn that gave it, although the subagent may work on after that has ended."""
        own = sorted(((turn.started or 0, turn.key) for turn in turns if not turn.inherited), key=_time)
        if not own:
            return {}
        timelines: dict[str | None, _Timeline] = {self._parent_id: own}
        spending = defaultdict[Key, list[Spent]](list)
        for subagent in self._subagents:
            header = subagent.entry.header
            above = timelines.get(header.parent, own)
            first_turn = _turn_at(above, header.created or 0)
            later = {number: (time, _turn_at(above, time)) for number, time in subagent.later_tasks.items()}
            timelines[header.id] = sorted([(0, first_turn), *later.values()], key=_time)
            for spent in subagent.summary.spending:
                _, turn = later.get(spent.question or 0, (0, first_turn))
                spending[turn].append(spent)
        return spending


def _read_subagent(library: Library, entry: Entry) -> _Subagent:
    if entry.loaded and entry.summary and entry.summary.question_count <= 1:  # as nearly all have
        return _Subagent(entry, entry.summary, {})
    return library.read_questions(entry, lambda log: _Subagent(entry, log.summary(), _later_tasks(log)))


def _later_tasks(log: OpenLog | StoredLog) -> dict[int, int]:
    own = [row for row in log.question_rows() if not row.inherited]
    return {row.number: row.time for row in own[1:] if row.time is not None}


def _time(entry: tuple[int, Key]) -> int:
    return entry[0]


def _turn_at(timeline: _Timeline, time: int) -> Key:
    _, turn = timeline[max(0, bisect_right(timeline, time, key=_time) - 1)]
    return turn

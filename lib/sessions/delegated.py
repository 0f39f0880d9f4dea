"""Which of a session's questions its subagents' work belongs to."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ..fold.actions import ActionCount
from ..fold.model_calls import ModelCallRow
from ..fold.summary import Summary
from ..index.log_view import LogView
from ..log.messages import Usage
from ..replies.actions import ActionRow, action_rows
from ..replies.question_rows import Work
from .entry import Entry
from .family import descendants
from .library import Library


class Member(NamedTuple):
    """A session or one of its subagents."""

    entry: Entry
    summary: Summary


def origin_of(
    member: Member, number: int | None, superior_of: Callable[[Member], Member | None]
) -> tuple[Member, int | None]:
    """The topmost session, and the number of its question, that a subagent's question works for.

    A task belongs to the question that gave it, however long the work goes on.
    """
    passed = {member.entry.sid}
    while (superior := superior_of(member)) and superior.entry.sid not in passed:
        passed.add(superior.entry.sid)
        member, number = superior, _question_at(superior.summary, _time_of_task(member, number))
    return member, number


def _time_of_task(subagent: Member, number: int | None) -> int:
    starts = subagent.summary.starts
    index = (number or 0) - subagent.summary.inherited_count - 1
    return starts[index] if 0 < index < len(starts) else subagent.entry.header.created or 0


def _question_at(summary: Summary, time: int) -> int | None:
    return summary.inherited_count + max(1, bisect_right(summary.starts, time)) if summary.starts else None


class Done(NamedTuple):
    actions: list[ActionRow]
    changed_paths: set[str]


class Delegated:
    """A session's subagents, at any depth. The constructor reads their logs, so no log's lock may be held."""

    def __init__(self, library: Library, parent: Entry) -> None:
        self._library = library
        self._parent = parent
        entries = [entry for entry, _ in descendants(library, parent.header.id, parent.sid)]
        summaries = [library.summary_of(entry) for entry in entries]
        self.subagents = [Member(entry, summary) for entry, summary in zip(entries, summaries, strict=True) if summary]
        self._is_complete = len(self.subagents) == len(entries)
        self._by_id = {member.entry.header.id: member for member in self.subagents}

    @property
    def calls(self) -> list[ModelCallRow]:
        return [call for member in self.subagents for call in member.summary.model_calls]

    @property
    def usage(self) -> Usage | None:
        """The subagents' tokens; None if one of their logs keeps being replaced."""
        return Usage.sum([call.usage for call in self.calls]) if self._is_complete else None

    def question_for(self, subagent: Member, number: int | None, own: Summary) -> int | None:
        """The number of the session's question that a subagent's works for. `own` is the session's summary."""
        top = Member(self._parent, own)

        def superior_of(member: Member) -> Member | None:
            return None if member is top else self._by_id.get(member.entry.header.parent, top)

        return origin_of(subagent, number, superior_of)[1]

    def by_question(self, own: Summary) -> dict[int, Work]:
        work = defaultdict[int, Work](Work)
        for subagent in self.subagents:
            for call in subagent.summary.model_calls:
                work[self.question_for(subagent, call.question, own) or 0].calls.append(call)
            for count in _own_actions(subagent.summary):
                work[self.question_for(subagent, count.question, own) or 0].actions.append(count)
        work.pop(0, None)
        return work

    def done_for(self, number: int, own: Summary) -> Done:
        """What the subagents did for a question. It reads their logs."""
        done = Done([], set())
        for subagent in self.subagents:
            asked = range(subagent.summary.inherited_count + 1, subagent.summary.question_total + 1)
            if numbers := [each for each in asked if self.question_for(subagent, each, own) == number]:
                its = self._library.read_questions(subagent.entry, partial(_done_in, subagent, numbers))
                done.actions.extend(its.actions)
                done.changed_paths.update(its.changed_paths)
        return done


def _own_actions(summary: Summary) -> list[ActionCount]:
    return [count for count in summary.actions if count.question > summary.inherited_count]


def _done_in(subagent: Member, numbers: list[int], log: LogView) -> Done:
    acting = {count.question for count in subagent.summary.actions}
    rows = [log.row(number) for number in numbers if number <= log.summary().question_total]
    done = Done([], set())
    for row in rows:
        if (row.changed_files or row.number in acting) and (question := log.question(row.seq)):
            done.actions.extend(action_rows(subagent.entry.sid, question))
            done.changed_paths.update(question.changed_paths)
    return done

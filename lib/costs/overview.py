"""All that the page's overview shows of a period and project, from one pass."""

import heapq
from contextlib import suppress
from copy import copy
from dataclasses import dataclass
from typing import TypeVar

from ..index.log_view import LogView
from ..index.open_log import LogBusyError
from ..replies.answers import QuestionRow
from ..sessions.entry import Entry
from ..sessions.family import root_of
from ..sessions.library import Library
from .report import Estimate, UsageRow, UsageTotal, estimate_of, figures_of, grouped, rows_by
from .selection import PricedCall, Selection

_COSTLIEST = 5
K = TypeVar("K")


@dataclass(slots=True)
class CostlyQuestion(UsageTotal):
    """A question, with what it spent within the period."""

    sid: str
    question: QuestionRow


@dataclass(slots=True)
class Overview(Estimate):
    days: list[UsageRow]
    projects: list[UsageRow]
    models: list[UsageRow]
    costliest_sessions: list[UsageRow]
    """The sessions that cost most. Each one's figures include its subagents, as in the session's header."""
    costliest_questions: list[CostlyQuestion]


def overview(library: Library, selection: Selection) -> Overview:
    calls = selection.calls
    subagents = {each.session.sid: each.session for each in calls if each.session.header.subagent}
    roots = {sid: root_of(library.catalog, subagent).sid for sid, subagent in subagents.items()}
    by_family = grouped(calls, lambda each: roots.get(each.session.sid, each.session.sid))
    return Overview(
        *estimate_of(selection),
        days=rows_by("day", calls),
        projects=rows_by("project", calls),
        models=rows_by("model", calls),
        costliest_sessions=[UsageRow(*figures_of(by_family[sid]), sid) for sid in _costliest(by_family)],
        costliest_questions=_costliest_questions(library, calls),
    )


def _costliest(groups: dict[K, list[PricedCall]]) -> list[K]:
    """The keys of the costliest groups. Groups that cost the same are ranked by their unpriced tokens."""

    def weight(key: K) -> tuple[float, int]:
        amount, unpriced_tokens = 0.0, 0
        for each in groups[key]:
            amount += each.cost.amount or 0
            unpriced_tokens += each.cost.unpriced_tokens
        return amount, unpriced_tokens

    return heapq.nlargest(_COSTLIEST, groups, key=weight)


def _costliest_questions(library: Library, calls: list[PricedCall]) -> list[CostlyQuestion]:
    of_questions = [each for each in calls if each.call.question is not None]
    by_question = grouped(of_questions, lambda each: (each.session.sid, each.call.question or 0))
    costliest = []
    for sid, number in _costliest(by_question):
        group = by_question[sid, number]
        if row := _question_row(library, group[0].session, number):
            costliest.append(CostlyQuestion(*figures_of(group), sid, row))
    return costliest


def _question_row(library: Library, session: Entry, number: int) -> QuestionRow | None:
    """The question's row, or None if the log has been cut or replaced since it was summarised."""

    def row_in(log: LogView) -> QuestionRow | None:
        return copy(log.row(number)) if number <= log.summary().question_total else None

    with suppress(LogBusyError):
        return library.read_questions(session, row_in)
    return None

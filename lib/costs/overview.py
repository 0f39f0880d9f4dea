"""All that the page's overview shows of a period and project, from one pass."""

import heapq
from contextlib import suppress
from copy import copy
from dataclasses import dataclass
from typing import TypeVar

from ..index.open_log import LogBusyError, OpenLog
from ..index.stored_log import StoredLog
from ..replies.answers import QuestionRow
from ..sessions.entry import Entry
from ..sessions.family import root_of
from ..sessions.library import Library
from .report import Estimate, UsageRow, UsageTotal, estimate_of, figures_of, grouped, rows_by
from .selection import Line, Selection, ledger_of

_COSTLIEST = 5
K = TypeVar("K")


@dataclass(slots=True)
class CostlyQuestion(UsageTotal):
    """The figures are of what it spent within the period."""

    sid: str
    question: QuestionRow


@dataclass(slots=True)
class Overview(Estimate):
    days: list[UsageRow]
    projects: list[UsageRow]
    models: list[UsageRow]
    costliest_sessions: list[UsageRow]
    """Each with its subagents, as its header counts it."""
    costliest_questions: list[CostlyQuestion]


def overview(library: Library, selection: Selection) -> Overview:
    """Raises QueryError."""
    ledger = ledger_of(library, selection)
    lines = ledger.lines
    subagents = {line.session.sid: line.session for line in lines if line.session.header.subagent}
    roots = {sid: root_of(library.catalog, subagent).sid for sid, subagent in subagents.items()}
    by_family = grouped(lines, lambda line: roots.get(line.session.sid, line.session.sid))
    return Overview(
        *estimate_of(ledger),
        days=rows_by("day", lines),
        projects=rows_by("project", lines),
        models=rows_by("model", lines),
        costliest_sessions=[UsageRow(*figures_of(by_family[sid]), sid) for sid in _costliest(by_family)],
        costliest_questions=_costliest_questions(library, lines),
    )


def _costliest(groups: dict[K, list[Line]]) -> list[K]:
    """Those with no price follow, by their tokens."""

    def weight(key: K) -> tuple[float, int]:
        amount, unpriced_tokens = 0.0, 0
        for line in groups[key]:
            amount += line.cost.amount or 0
            unpriced_tokens += line.cost.unpriced_tokens
        return amount, unpriced_tokens

    return heapq.nlargest(_COSTLIEST, groups, key=weight)


def _costliest_questions(library: Library, lines: list[Line]) -> list[CostlyQuestion]:
    of_questions = [line for line in lines if line.spent.question is not None]
    by_question = grouped(of_questions, lambda line: (line.session.sid, line.spent.question or 0))
    costliest = []
    for sid, number in _costliest(by_question):
        group = by_question[sid, number]
        if row := _question_row(library, group[0].session, number):
            costliest.append(CostlyQuestion(*figures_of(group), sid, row))
    return costliest


def _question_row(library: Library, session: Entry, number: int) -> QuestionRow | None:
    """None if the log has been cut or replaced since it was summarised."""

    def row_in(log: OpenLog | StoredLog) -> QuestionRow | None:
        summary = log.summary()
        return copy(log.row(number)) if number <= summary.inherited_count + summary.question_count else None

    with suppress(LogBusyError):
        return library.read_questions(session, row_in)
    return None

"""All that the page's overview shows of a period and project, from one pass."""

import heapq
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

from ..index.log_view import LogView
from ..index.open_log import LogBusyError
from ..replies.money import CostOf
from ..replies.question_rows import QuestionRow, completed_rows
from ..sessions.delegated import Delegated, Member, origin_of
from ..sessions.entry import Entry
from ..sessions.library import Library
from .report import Estimate, UsageRow, UsageTotal, estimate_of, figures_of, grouped, rows_by
from .selection import PricedCall, Selection
from .waste import WasteCause, causes_of_waste

_COSTLIEST = 5
K = TypeVar("K")
_Place = tuple[str, int | None]
"""A session's id, and the number of one of its questions."""


@dataclass(slots=True)
class CostlyQuestion(UsageTotal):
    """A question, with what it and its subagents spent within the period."""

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
    waste: list[WasteCause]


def overview(library: Library, selection: Selection) -> Overview:
    calls = selection.calls
    origins = _Origins(library)
    by_family = grouped(calls, lambda each: origins.of(each)[0])
    return Overview(
        *estimate_of(selection),
        days=rows_by("day", selection),
        projects=rows_by("project", selection),
        models=rows_by("model", selection),
        costliest_sessions=[UsageRow(*figures_of(by_family[sid]), sid) for sid in _costliest(by_family)],
        costliest_questions=_costliest_questions(library, grouped(calls, origins.of), selection.pricing.cost_of),
        waste=causes_of_waste(selection),
    )


class _Origins:
    """The session and the question that a call counts under: for a subagent's, those that it worked for."""

    def __init__(self, library: Library) -> None:
        self._catalog = library.catalog
        self._known: dict[_Place, _Place] = {}

    def of(self, priced: PricedCall) -> _Place:
        session, place = priced.session, (priced.session.sid, priced.call.question)
        if not session.header.subagent or session.summary is None:
            return place
        if place not in self._known:
            top, number = origin_of(Member(session, session.summary), priced.call.question, self._superior_of)
            self._known[place] = top.entry.sid, number
        return self._known[place]

    def _superior_of(self, member: Member) -> Member | None:
        header = member.entry.header
        parent = self._catalog.peek(header.parent or "") if header.subagent else None
        return Member(parent, parent.summary) if parent and parent.summary else None


def _costliest(groups: dict[K, list[PricedCall]]) -> list[K]:
    """The keys of the costliest groups. Groups that cost the same are ranked by their unpriced tokens."""

    def weight(key: K) -> tuple[float, int]:
        amount, unpriced_tokens = 0.0, 0
        for each in groups[key]:
            amount += each.cost.amount or 0
            unpriced_tokens += each.cost.unpriced_tokens
        return amount, unpriced_tokens

    return heapq.nlargest(_COSTLIEST, groups, key=weight)


def _costliest_questions(
    library: Library, by_origin: dict[_Place, list[PricedCall]], cost_of: CostOf
) -> list[CostlyQuestion]:
    by_question = {(sid, number): calls for (sid, number), calls in by_origin.items() if number}
    costliest = []
    for sid, number in _costliest(by_question):
        session = library.catalog.peek(sid)
        if session and (row := _question_row(library, session, number, cost_of)):
            costliest.append(CostlyQuestion(*figures_of(by_question[sid, number]), sid, row))
    return costliest


def _question_row(library: Library, session: Entry, number: int, cost_of: CostOf) -> QuestionRow | None:
    """The question's row, or None if the log has been cut or replaced since it was summarised."""
    delegated = Delegated(library, session)

    def row_in(log: LogView) -> QuestionRow | None:
        summary = log.summary()
        if number > summary.question_total:
            return None
        return completed_rows([log.row(number)], summary, delegated.by_question(summary), cost_of)[0]

    with suppress(LogBusyError):
        return library.read_questions(session, row_in)
    return None

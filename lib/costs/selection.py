"""The model calls of a period and project, each with its cost."""

from collections.abc import Iterator
from dataclasses import dataclass
from operator import itemgetter
from typing import NamedTuple

from ..common.periods import Period
from ..fold.model_calls import ModelCallRow, calls_of, row_of_call
from ..index.log_view import LogView
from ..log.identity import Identity
from ..replies.money import Cost
from ..sessions.copies import Holder
from ..sessions.entry import Entry
from ..sessions.library import Library
from ..sessions.projects import in_project
from .rates import Pricing


class PricedCall(NamedTuple):
    session: Entry
    call: ModelCallRow
    cost: Cost


@dataclass(slots=True)
class Selection:
    calls: list[PricedCall]
    pricing: Pricing
    complete: bool
    """False while some logs have not been read."""


def select(library: Library, period: Period, project: str | None, pricing: Pricing) -> Selection:
    """The calls of a period and project, priced. Each counts once, however many logs hold it."""
    sessions, complete = library.summarised_entries()
    chosen = {session.sid for session in (in_project(library.catalog, sessions, project) if project else sessions)}
    calls = [
        PricedCall(session, call, pricing.cost_of([call]))
        for session, call in _once_each(library, sessions)
        if session.sid in chosen and period.holds(call.time)
    ]
    return Selection(calls, pricing, complete)


def _once_each(library: Library, sessions: list[Entry]) -> Iterator[tuple[Entry, ModelCallRow]]:
    """Each call with the session that it counts under. Rows are judged whole, since there are many calls."""
    claims = [
        (Holder.of(session, inherited=inherited), session, rows)
        for session in sessions
        if session.summary
        for inherited, rows in ((False, session.summary.model_calls), (True, session.summary.inherited_calls))
        if rows
    ]
    counted: set[Identity] = set()
    for _, session, rows in sorted(claims, key=itemgetter(0)):
        for row in rows:
            if counted.isdisjoint(row.identities):
                yield session, row
            elif new := set(row.identities) - counted:
                for call in _calls_among(library, session, row.question or 0, new):
                    yield session, call
        # Only now, since two calls of one log are never copies of each other.
        counted.update(*(row.identities for row in rows))


def _calls_among(library: Library, session: Entry, number: int, wanted: set[Identity]) -> list[ModelCallRow]:
    """Some of a question's calls, for a question of which another log holds only a part. Raises LogBusyError."""

    def read(log: LogView) -> list[ModelCallRow]:
        question = log.question(log.row(number).seq) if number <= log.summary().question_total else None
        return [row_of_call(number, call) for call in calls_of(question) if call.identity in wanted] if question else []

    return library.read_questions(session, read)

"""The model calls of a period and project, each with its cost."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from operator import itemgetter
from typing import NamedTuple

from ..common.periods import Period
from ..fold.model_calls import ModelCallRow, calls_of, identity_text, row_of_call
from ..index.log_view import LogView
from ..replies.money import Cost
from ..sessions.copies import Holder
from ..sessions.entry import Entry
from ..sessions.library import Library
from ..sessions.projects import in_project
from .pricing import Pricing

_Claim = tuple[Holder, Entry, ModelCallRow]


class PricedCall(NamedTuple):
    session: Entry
    call: ModelCallRow
    cost: Cost


@dataclass(slots=True)
class Selection:
    calls: list[PricedCall]
    period: Period
    sessions: list[Entry]
    """All sessions, since one of another project may hold the same events."""
    chosen: set[str]
    """The ids of the project's sessions."""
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
    return Selection(calls, period, sessions, chosen, pricing, complete)


def _once_each(library: Library, sessions: list[Entry]) -> Iterator[tuple[Entry, ModelCallRow]]:
    """Each call with the session that it counts under."""
    by_time = defaultdict[int | None, list[_Claim]](list)
    for session in sessions:
        if summary := session.summary:
            for inherited, rows in (False, summary.model_calls), (True, summary.inherited_calls):
                if not rows:
                    continue
                holder = Holder.of(session, inherited=inherited)
                for row in rows:
                    by_time[row.time].append((holder, session, row))
    for claims in by_time.values():
        if claims[0][1] is claims[-1][1]:  # a copy has the same time, so these have none
            yield from ((session, row) for _, session, row in claims)
        else:
            yield from _first_claims(library, claims)


def _first_claims(library: Library, claims: list[_Claim]) -> Iterator[tuple[Entry, ModelCallRow]]:
    first: dict[str, Holder] = {}
    for holder, session, row in sorted(claims, key=itemgetter(0)):
        identities = row.identities.split()
        own = [identity for identity in identities if first.setdefault(identity, holder) is holder]
        if len(own) == len(identities):
            yield session, row
        elif own:
            yield from ((session, call) for call in _calls_among(library, session, row.question or 0, set(own)))


def _calls_among(library: Library, session: Entry, number: int, wanted: set[str]) -> list[ModelCallRow]:
    """Some of a question's calls, for a question of which another log holds only a part. Raises LogBusyError."""

    def read(log: LogView) -> list[ModelCallRow]:
        question = log.question(log.row(number).seq) if number <= log.summary().question_total else None
        calls = calls_of(question) if question else []
        return [row_of_call(number, call) for call in calls if identity_text(call) in wanted]

    return library.read_questions(session, read)

"""All that was spent in a period and project, with each token once."""

from dataclasses import dataclass
from typing import NamedTuple

from ..common.periods import Period
from ..fold.model_calls import Spent
from ..sessions.costs import cost_of_spent
from ..sessions.entry import Entry
from ..sessions.library import Library
from ..sessions.projects import in_project
from .rates import Cost, Currency, Pricing


@dataclass(frozen=True, slots=True)
class Selection:
    """As a person gives it."""

    since: str | None = None
    until: str | None = None
    project: str | None = None
    currency: Currency = "USD"


class Line(NamedTuple):
    session: Entry
    spent: Spent
    cost: Cost


@dataclass(slots=True)
class Ledger:
    lines: list[Line]
    pricing: Pricing
    complete: bool
    """False while some logs have not been read."""


def ledger_of(library: Library, selection: Selection) -> Ledger:
    """Raises QueryError. A summary leaves out what a fork inherited, and a folder has one log that counts."""
    period = Period.parse(selection.since, selection.until)
    pricing = library.pricing(selection.currency)
    sessions = [session for session in library.summarised_entries() if not session.is_copy]
    if selection.project:
        sessions = in_project(library.catalog, sessions, selection.project)
    lines = []
    for session in sessions:
        for spent in session.summary.spending if session.summary else ():
            if period.holds(spent.time):
                lines.append(Line(session, spent, cost_of_spent(spent, pricing)))
    return Ledger(lines, pricing, all(session.loaded for session in sessions))

"""The model calls of a period and project, each with its cost."""

from dataclasses import dataclass
from typing import NamedTuple

from ..common.periods import Period
from ..fold.model_calls import ModelCallRow
from ..replies.money import Cost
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
    """The calls of a period and project, priced.

    No token counts twice: a summary leaves out what a fork inherited, and copies of a session's folder are skipped.
    """
    sessions = [session for session in library.summarised_entries() if not session.is_copy]
    if project:
        sessions = in_project(library.catalog, sessions, project)
    calls = []
    for session in sessions:
        for call in session.summary.model_calls if session.summary else ():
            if period.holds(call.time):
                calls.append(PricedCall(session, call, pricing.cost_of([call])))
    return Selection(calls, pricing, all(session.loaded for session in sessions))

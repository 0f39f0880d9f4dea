"""The largest causes of waste in a period, summed from the findings of its turns."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ..fold.keys import Key
from ..fold.waste import Waste, WasteKind
from ..replies.explain.waste import WastePricer
from ..replies.money import Cost, PriceNote
from ..sessions.copies import Holder, once_each
from ..sessions.entry import Entry
from .report import grouped
from .selection import Selection

_CAUSES = 3
_LISTED_TURNS = 10


@dataclass(slots=True)
class WasteTotal:
    turn_count: int
    tokens: int
    cost: float | None
    unpriced_tokens: int
    estimated_tokens: int
    price_notes: tuple[PriceNote, ...]


@dataclass(slots=True)
class WastefulTurn(WasteTotal):
    sid: str
    seq: Key
    turn: int | None


@dataclass(slots=True)
class WasteCause(WasteTotal):
    kind: WasteKind
    turns: list[WastefulTurn]
    """The turns in which it cost most."""
    others: WasteTotal | None
    """The sum of the remaining turns."""


class _Found(NamedTuple):
    session: Entry
    waste: Waste
    tokens: int
    cost: Cost


def causes_of_waste(selection: Selection) -> list[WasteCause]:
    """A turn counts whole, in the period in which it began."""
    found = once_each(
        list(_priced(selection)),
        lambda each: (each.waste.kind, each.waste.identity),
        lambda each: Holder.of(each.session, inherited=False),
    )
    counted = (each for each in found if each.tokens and each.session.sid in selection.chosen)
    causes = [_cause(kind, group) for kind, group in grouped(counted, lambda each: each.waste.kind).items()]
    return heapq.nlargest(_CAUSES, causes, key=lambda cause: (cause.cost or 0, cause.tokens))


def _priced(selection: Selection) -> Iterator[_Found]:
    for session in selection.sessions:
        if (summary := session.summary) and summary.waste:
            pricer = WastePricer(summary.runs, summary.request_count, selection.pricing.cost_of)
            for waste in summary.waste:
                if selection.period.holds(waste.time):
                    tokens, cost = pricer.price(waste)
                    yield _Found(session, waste, tokens or 0, cost)


def _cause(kind: WasteKind, found: list[_Found]) -> WasteCause:
    found.sort(key=lambda each: (-(each.cost.amount or 0), -each.tokens, each.session.sid, each.waste.question))
    listed, others = found[:_LISTED_TURNS], found[_LISTED_TURNS:]
    turns = [
        WastefulTurn(*_total([each]), each.session.sid, each.waste.turn, each.waste.turn_number) for each in listed
    ]
    return WasteCause(*_total(found), kind, turns, WasteTotal(*_total(others)) if others else None)


def _total(found: list[_Found]) -> tuple[int, int, float | None, int, int, tuple[PriceNote, ...]]:
    """The fields of WasteTotal."""
    return len(found), sum(each.tokens for each in found), *Cost.sum(each.cost for each in found).fields()

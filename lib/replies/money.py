"""A sum of money in a reply. `costs/` works it out."""

from collections.abc import Callable, Iterable
from copy import copy
from dataclasses import dataclass
from typing import Literal, Protocol

from ..fold.model_calls import ModelCallRow
from ..log.messages import Usage

_DECIMALS = 10
"""The decimals that a cost is rounded to: enough for any token's price, and few enough to hide float error."""

PriceReason = Literal["list_price", "converted", "no_price", "no_rate", "local"]
"""The first two make tokens estimated, and the others unpriced. `no_rate` is for one kind of a model's tokens."""


@dataclass(slots=True, unsafe_hash=True)
class PriceNote:
    """Why a cost is not exact for one model. A reply gets copies, so those in a Cost never change."""

    provider: str | None
    model: str | None
    reason: PriceReason


@dataclass(slots=True)
class Cost:
    amount: float | None = None
    """The sum; None if no token has a price."""
    unpriced_tokens: int = 0
    estimated_tokens: int = 0
    notes: frozenset[PriceNote] = frozenset()

    @staticmethod
    def sum(costs: Iterable["Cost"]) -> "Cost":
        total = Cost()
        for cost in costs:
            if cost.amount is not None:
                total.amount = (total.amount or 0) + cost.amount
            if cost.notes:
                total.add_unpriced(cost.unpriced_tokens, cost.notes)
                total.add_estimated(cost.estimated_tokens, cost.notes)
        return total

    def add_unpriced(self, tokens: int, notes: frozenset[PriceNote]) -> None:
        if tokens:
            self.unpriced_tokens += tokens
            self._note(notes)

    def add_estimated(self, tokens: int, notes: frozenset[PriceNote]) -> None:
        if tokens:
            self.estimated_tokens += tokens
            self._note(notes)

    def _note(self, notes: frozenset[PriceNote]) -> None:
        if not self.notes:
            self.notes = notes  # shared, since there is a cost for every row of every log
        elif notes is not self.notes and not notes <= self.notes:
            self.notes |= notes

    def times(self, factor: int) -> "Cost":
        if factor == 0:
            return Cost()
        amount = None if self.amount is None else self.amount * factor
        return Cost(amount, self.unpriced_tokens * factor, self.estimated_tokens * factor, self.notes)

    def less(self, part: "Cost") -> "Cost":
        """What remains of a sum without its first part. It keeps all notes."""
        amount = None if self.amount is None or self.amount == part.amount else self.amount - (part.amount or 0)
        unpriced, estimated = self.unpriced_tokens - part.unpriced_tokens, self.estimated_tokens - part.estimated_tokens
        return Cost(amount, unpriced, estimated, self.notes)

    @property
    def rounded(self) -> float | None:
        return None if self.amount is None else round(self.amount, _DECIMALS)

    def fields(self) -> tuple[float | None, int, int, tuple[PriceNote, ...]]:
        """The fields of Priced."""
        notes = sorted(self.notes, key=lambda note: (note.provider or "", note.model or "", note.reason))
        return self.rounded, self.unpriced_tokens, self.estimated_tokens, tuple(map(copy, notes))


CostOf = Callable[[Iterable[ModelCallRow]], Cost]
"""A function that gives the cost of model calls in one currency."""


class Priced(Protocol):
    cost: float | None
    unpriced_tokens: int
    estimated_tokens: int
    price_notes: tuple[PriceNote, ...]


def set_cost(reply: Priced, cost: Cost) -> None:
    reply.cost, reply.unpriced_tokens, reply.estimated_tokens, reply.price_notes = cost.fields()


@dataclass(slots=True)
class Spent:
    """Some tokens, and their cost."""

    usage: Usage
    tokens: int
    cost: float | None
    """The cost of the tokens that have a price; None if none has."""
    unpriced_tokens: int
    estimated_tokens: int
    """The tokens whose part of `cost` rests on a maker's list price or a converted currency."""
    price_notes: tuple[PriceNote, ...]

    @staticmethod
    def on(calls: list[ModelCallRow] | None, cost_of: CostOf) -> "Spent | None":
        if not calls:
            return None
        usage = Usage.sum([call.usage for call in calls])
        return Spent(usage, usage.total or 0, *cost_of(calls).fields())

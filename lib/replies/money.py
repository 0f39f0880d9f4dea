"""A sum of money in a reply. `costs/` works it out."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Protocol

from ..fold.model_calls import ModelCallRow

_DECIMALS = 10
"""Finer than any token's price, and coarse enough to hide what adding floats leaves behind."""


@dataclass(slots=True)
class Cost:
    """A sum of money, and the tokens that it leaves out."""

    amount: float | None = None
    """None while no token has a price."""
    unpriced_tokens: int = 0

    @staticmethod
    def sum(costs: Iterable["Cost"]) -> "Cost":
        total = Cost()
        for cost in costs:
            if cost.amount is not None:
                total.amount = (total.amount or 0) + cost.amount
            total.unpriced_tokens += cost.unpriced_tokens
        return total

    @property
    def rounded(self) -> float | None:
        return None if self.amount is None else round(self.amount, _DECIMALS)


CostOf = Callable[[Iterable[ModelCallRow]], Cost]
"""Gives the cost of model calls in one currency."""


class Priced(Protocol):
    cost: float | None
    unpriced_tokens: int


def set_cost(reply: Priced, cost: Cost) -> None:
    reply.cost = cost.rounded
    reply.unpriced_tokens = cost.unpriced_tokens

"""A sum of money in a reply. `costs/` works it out."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Protocol

from ..fold.model_calls import ModelCallRow

_DECIMALS = 10
"""The decimals that a cost is rounded to: enough for any token's price, and few enough to hide float error."""


@dataclass(slots=True)
class Cost:
    """A sum of money, and the number of tokens that it leaves out because they have no price."""

    amount: float | None = None
    """The sum; None if no token has a price."""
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
"""A function that gives the cost of model calls in one currency."""


class Priced(Protocol):
    cost: float | None
    unpriced_tokens: int


def set_cost(reply: Priced, cost: Cost) -> None:
    reply.cost = cost.rounded
    reply.unpriced_tokens = cost.unpriced_tokens

"""Rates by provider, model and time, and what some tokens cost by them."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import Literal, NamedTuple, get_args

from ..log.messages import Usage

Currency = Literal["USD", "CNY"]
CURRENCIES: tuple[Currency, ...] = get_args(Currency)

_TOKENS_PER_RATE = 1_000_000
_HOUR = 3_600_000
_DAY = 24 * _HOUR
_WEEKDAY_OF_1970_01_01 = 3
_SATURDAY = 5
_DECIMALS = 10
"""Finer than any token's price, and coarse enough to hide what adding floats leaves behind."""


class Rates(NamedTuple):
    """Per million tokens. None where no price is known."""

    input: float | None = None
    cache_read: float | None = None
    cache_write: float | None = None
    output: float | None = None


@dataclass(frozen=True, slots=True)
class Peak:
    factor: float
    hours: frozenset[int]
    """In UTC, as the weekend is."""
    weekends: bool

    def factor_at(self, time: int) -> float:
        days, in_day = divmod(time, _DAY)
        is_weekend = (days + _WEEKDAY_OF_1970_01_01) % 7 >= _SATURDAY
        is_peak = in_day // _HOUR in self.hours and (self.weekends or not is_weekend)
        return self.factor if is_peak else 1


@dataclass(frozen=True, slots=True)
class Price:
    """One model's rates at one provider in one currency, from some time on."""

    provider: str
    model: str
    currency: Currency
    start: int | None
    rates: Rates
    peak: Peak | None


@dataclass(frozen=True, slots=True)
class PriceList:
    as_of: date | None
    prices: list[Price]


@dataclass(slots=True)
class Cost:
    """A sum of money, and the tokens that it leaves out."""

    amount: float | None = None
    """None while no token has a price."""
    unpriced_tokens: int = 0

    def add(self, other: "Cost") -> None:
        if other.amount is not None:
            self.amount = (self.amount or 0) + other.amount
        self.unpriced_tokens += other.unpriced_tokens

    @staticmethod
    def sum(costs: Iterable["Cost"]) -> "Cost":
        total = Cost()
        for cost in costs:
            total.add(cost)
        return total

    @property
    def rounded(self) -> float | None:
        return None if self.amount is None else round(self.amount, _DECIMALS)


class Pricing:
    """The prices in one currency. Wherever a later list has a price, it overrides the earlier lists."""

    def __init__(self, lists: list[PriceList], currency: Currency) -> None:
        self.currency = currency
        self.as_of = lists[0].as_of
        """The day on which the built-in rates were read."""
        self._by_route: dict[tuple[str | None, str | None], list[Price]] = {}
        """In the order in which they are tried."""
        for price_list in reversed(lists):
            for price in sorted(price_list.prices, key=_latest_first):
                if price.currency == currency:
                    self._by_route.setdefault((price.provider, price.model), []).append(price)

    def cost_of(self, provider: str | None, model: str | None, time: int | None, usage: Usage | None) -> Cost:
        if usage is None:
            return Cost()
        price = self._price_at(provider, model, time)
        if price is None:
            return Cost(None, usage.total or 0)
        cost = Cost()
        factor = price.peak.factor_at(time) if price.peak and time is not None else 1
        counts = usage.uncached_input, usage.cache_read, usage.cache_write, usage.output
        for tokens, rate in zip(counts, price.rates, strict=True):
            if tokens and rate is None:
                cost.unpriced_tokens += tokens
            elif tokens and rate is not None:
                cost.amount = (cost.amount or 0) + tokens * rate * factor / _TOKENS_PER_RATE
        return cost

    def _price_at(self, provider: str | None, model: str | None, time: int | None) -> Price | None:
        for price in self._by_route.get((provider, model), ()):
            if time is None:
                # A call of unknown time has a price only if the time makes no difference.
                return price if price.start is None and price.peak is None else None
            if price.start is None or price.start <= time:
                return price
        return None


def _latest_first(price: Price) -> float:
    return float("inf") if price.start is None else -price.start

"""Rates by provider, model and time, and what some tokens cost by them."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import Literal, NamedTuple, get_args

from ..fold.model_calls import ModelCallRow
from ..replies.money import Cost

Currency = Literal["USD", "CNY"]
CURRENCIES: tuple[Currency, ...] = get_args(Currency)

_TOKENS_PER_RATE = 1_000_000
_HOUR = 3_600_000
_DAY = 24 * _HOUR
_WEEKDAY_OF_1970_01_01 = 3
_SATURDAY = 5


class Rates(NamedTuple):
    """The prices of a million tokens of each kind. None where no price is known."""

    input: float | None = None
    cache_read: float | None = None
    cache_write: float | None = None
    output: float | None = None


_NO_RATES = Rates()


@dataclass(frozen=True, slots=True)
class Peak:
    factor: float
    hours: frozenset[int]
    """The peak hours of the day. Hours and weekends both go by UTC."""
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


class Pricing:
    """The prices in one currency. Wherever a later list has a price, it overrides the earlier lists."""

    def __init__(self, lists: list[PriceList], currency: Currency) -> None:
        self.currency = currency
        self.as_of = lists[0].as_of
        """The day on which the built-in rates were read."""
        self._by_route: dict[tuple[str | None, str | None], list[Price]] = {}
        """The prices for each provider and model, in the order in which they are tried."""
        for price_list in reversed(lists):
            for price in sorted(price_list.prices, key=_latest_first):
                if price.currency == currency:
                    self._by_route.setdefault((price.provider, price.model), []).append(price)

    def cost_of(self, calls: Iterable[ModelCallRow]) -> Cost:
        """The one function that turns tokens into money."""
        cost = Cost()
        for call in calls:
            usage, time = call.usage, call.time
            price = self._price_at(call.provider, call.model, time)
            factor = price.peak.factor_at(time) if price and price.peak and time is not None else 1
            counts = usage.uncached_input, usage.cache_read, usage.cache_write, usage.output
            for tokens, rate in zip(counts, price.rates if price else _NO_RATES, strict=True):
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

"""The rates of a model: by kind of token, by date, by hour, and by the size of the prompt."""

from dataclasses import dataclass, field
from datetime import date
from typing import Literal, NamedTuple, get_args

Currency = Literal["USD", "CNY"]
CURRENCIES: tuple[Currency, ...] = get_args(Currency)
Route = tuple[str | None, str | None]
"""A provider and a model, as the log names them."""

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


@dataclass(frozen=True, slots=True)
class Peak:
    factor: float
    hours: frozenset[int]
    """The peak hours of the day. Hours, weekends and holidays all go by UTC."""
    weekends: bool
    holidays: frozenset[int]
    """The days without a peak, counted from 1970."""

    def factor_at(self, time: int) -> float:
        day, in_day = divmod(time, _DAY)
        is_weekend = (day + _WEEKDAY_OF_1970_01_01) % 7 >= _SATURDAY
        is_peak_day = (self.weekends or not is_weekend) and day not in self.holidays
        return self.factor if is_peak_day and in_day // _HOUR in self.hours else 1


@dataclass(frozen=True, slots=True)
class Price:
    """One model's rates in one currency, from some time on, for prompts above some size."""

    currency: Currency
    rates: Rates
    start: int | None = None
    peak: Peak | None = None
    prompt_above: int = 0

    @property
    def depends_on_time(self) -> bool:
        return self.start is not None or self.peak is not None


@dataclass(frozen=True, slots=True)
class PriceList:
    as_of: date | None = None
    prices: dict[Route, list[Price]] = field(default_factory=dict)
    cny_per_usd: float | None = None

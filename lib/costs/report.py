"""Usage by day, project, model or session."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from functools import cache, partial
from typing import Literal, TypeVar, get_args

from ..common.paths import path_identity
from ..common.periods import Period, QueryError
from ..log.messages import Usage
from ..replies.money import Cost, PriceNote, Spent
from .price_file import built_in_prices
from .rates import Currency
from .selection import PricedCall, Selection

Grouping = Literal["day", "project", "model", "session"]
GROUPINGS: tuple[Grouping, ...] = get_args(Grouping)
K = TypeVar("K", bound=Hashable)
T = TypeVar("T")


@dataclass(slots=True)
class UsageTotal(Spent):
    sessions: int
    """How many sessions spent anything, subagents included."""
    questions: int


@dataclass(slots=True)
class UsageRow(UsageTotal):
    key: str | None
    """The day, folder, model or session id. None for calls whose log does not give it."""


@dataclass(slots=True)
class Unpriced:
    provider: str | None
    model: str | None
    tokens: int
    has_other_rates: bool
    """Whether other tokens of the model have a price, as when only its cache writes lack one."""


@dataclass(slots=True)
class Estimate:
    """A total, and what it rests on."""

    total: UsageTotal
    currency: Currency
    unpriced: list[Unpriced]
    prices_as_of: str
    """The day on which DeepSeek's rates were read."""
    complete: bool


@dataclass(slots=True)
class UsageReport(Estimate):
    by: Grouping
    rows: list[UsageRow]
    """One row per group. Days are in date order; other rows have the costliest first."""


def usage_report(selection: Selection, by: Grouping) -> UsageReport:
    """Raises QueryError."""
    if by not in GROUPINGS:
        raise QueryError(f"by must be one of {', '.join(GROUPINGS)}.")
    return UsageReport(*estimate_of(selection), by, rows_by(by, selection))


def estimate_of(selection: Selection) -> tuple[UsageTotal, Currency, list[Unpriced], str, bool]:
    """The fields of Estimate."""
    as_of = str(built_in_prices().as_of)
    total = UsageTotal(*figures_of(selection.calls))
    return total, selection.pricing.currency, _unpriced(selection.calls), as_of, selection.complete


def rows_by(by: Grouping, selection: Selection) -> list[UsageRow]:
    groups = grouped(selection.calls, _key_function(by, selection.period))
    rows = [UsageRow(*figures_of(group), key) for key, group in groups.items()]
    if by == "day":
        return sorted(rows, key=lambda row: (row.key is None, row.key))
    return sorted(rows, key=lambda row: (-(row.cost or 0), -row.tokens, row.key or ""))


def _key_function(by: Grouping, period: Period) -> Callable[[PricedCall], str | None]:
    day_of = cache(period.day_of)
    first_spellings: dict[str, str] = {}

    @cache
    def project_of(cwd: str | None) -> str | None:
        return first_spellings.setdefault(path_identity(cwd), cwd) if cwd else None

    functions: dict[Grouping, Callable[[PricedCall], str | None]] = {
        "day": lambda each: day_of(each.call.time),
        "project": lambda each: project_of(each.session.header.cwd),
        "model": lambda each: each.call.model,
        "session": lambda each: each.session.sid,
    }
    return functions[by]


def grouped(things: Iterable[T], key_of: Callable[[T], K]) -> dict[K, list[T]]:
    groups: dict[K, list[T]] = {}
    for each in things:
        groups.setdefault(key_of(each), []).append(each)
    return groups


def _spent(calls: list[PricedCall]) -> tuple[Usage, int, float | None, int, int, tuple[PriceNote, ...]]:
    """The fields of Spent."""
    usage = Usage.sum([each.call.usage for each in calls])
    return usage, usage.total or 0, *Cost.sum([each.cost for each in calls]).fields()


def figures_of(calls: list[PricedCall]) -> tuple[Usage, int, float | None, int, int, tuple[PriceNote, ...], int, int]:
    """The fields of UsageTotal."""
    sessions = {each.session.sid for each in calls}
    questions = {(each.session.sid, each.call.question) for each in calls if each.call.question is not None}
    return *_spent(calls), len(sessions), len(questions)


def spent_by_question(selection: Selection, model: str | None) -> dict[tuple[str, int], Callable[[], Spent]]:
    """Each question's part of a figure, by session id and number. It is summed only when it is asked for."""
    calls = (each for each in selection.calls if each.call.question and (not model or model == each.call.model))
    groups = grouped(calls, lambda each: (each.session.sid, each.call.question or 0))
    return {key: partial(_spent_on, group) for key, group in groups.items()}


def _spent_on(calls: list[PricedCall]) -> Spent:
    return Spent(*_spent(calls))


def _unpriced(calls: list[PricedCall]) -> list[Unpriced]:
    lacking = [each for each in calls if each.cost.unpriced_tokens]
    found = []
    for (provider, model), group in grouped(lacking, lambda each: (each.call.provider, each.call.model)).items():
        cost = Cost.sum(each.cost for each in group)
        found.append(Unpriced(provider, model, cost.unpriced_tokens, cost.amount is not None))
    return sorted(found, key=lambda unpriced: -unpriced.tokens)

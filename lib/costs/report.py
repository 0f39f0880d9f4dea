"""Usage by day, project, model or session."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from functools import cache
from typing import Literal, TypeVar, get_args

from ..common.paths import path_identity
from ..common.periods import QueryError
from ..common.times import local_day
from ..log.messages import Usage
from ..sessions.library import Library
from .rates import Cost, Currency
from .selection import Ledger, Line, Selection, ledger_of

Grouping = Literal["day", "project", "model", "session"]
GROUPINGS: tuple[Grouping, ...] = get_args(Grouping)
K = TypeVar("K", bound=Hashable)


@dataclass(slots=True)
class UsageTotal:
    usage: Usage
    tokens: int
    cost: float | None
    """None if no token has a price."""
    unpriced_tokens: int
    sessions: int
    """How many spent anything, subagents included."""
    questions: int


@dataclass(slots=True)
class UsageRow(UsageTotal):
    key: str | None
    """None for what has no time, folder or model in its log."""


@dataclass(slots=True)
class Unpriced:
    provider: str | None
    model: str | None
    tokens: int
    has_other_rates: bool
    """Some of the model's tokens have a price, as all but its cache writes may."""


@dataclass(slots=True)
class Estimate:
    """A total, and what it rests on."""

    total: UsageTotal
    currency: Currency
    unpriced: list[Unpriced]
    prices_as_of: str | None
    """The day on which the built-in rates were read."""
    complete: bool


@dataclass(slots=True)
class UsageReport(Estimate):
    by: Grouping
    rows: list[UsageRow]
    """Days in their order; other rows with the costliest first."""


def usage_report(library: Library, by: Grouping, selection: Selection) -> UsageReport:
    """Raises QueryError."""
    if by not in GROUPINGS:
        raise QueryError(f"by must be one of {', '.join(GROUPINGS)}.")
    ledger = ledger_of(library, selection)
    return UsageReport(*estimate_of(ledger), by, rows_by(by, ledger.lines))


def estimate_of(ledger: Ledger) -> tuple[UsageTotal, Currency, list[Unpriced], str | None, bool]:
    """The fields of Estimate."""
    as_of = ledger.pricing.as_of.isoformat() if ledger.pricing.as_of else None
    total = UsageTotal(*figures_of(ledger.lines))
    return total, ledger.pricing.currency, _unpriced(ledger.lines), as_of, ledger.complete


def rows_by(by: Grouping, lines: list[Line]) -> list[UsageRow]:
    rows = [UsageRow(*figures_of(group), key) for key, group in grouped(lines, _key_function(by)).items()]
    if by == "day":
        return sorted(rows, key=lambda row: (row.key is None, row.key))
    return sorted(rows, key=lambda row: (-(row.cost or 0), -row.tokens, row.key or ""))


def _key_function(by: Grouping) -> Callable[[Line], str | None]:
    day_of = cache(local_day)
    first_spellings: dict[str, str] = {}

    @cache
    def project_of(cwd: str | None) -> str | None:
        return first_spellings.setdefault(path_identity(cwd), cwd) if cwd else None

    functions: dict[Grouping, Callable[[Line], str | None]] = {
        "day": lambda line: day_of(line.spent.time),
        "project": lambda line: project_of(line.session.header.cwd),
        "model": lambda line: line.spent.model,
        "session": lambda line: line.session.sid,
    }
    return functions[by]


def grouped(lines: Iterable[Line], key_of: Callable[[Line], K]) -> dict[K, list[Line]]:
    groups: dict[K, list[Line]] = {}
    for line in lines:
        groups.setdefault(key_of(line), []).append(line)
    return groups


def figures_of(lines: list[Line]) -> tuple[Usage, int, float | None, int, int, int]:
    """The fields of UsageTotal."""
    usage = Usage.sum([line.spent.usage for line in lines])
    cost = Cost.sum([line.cost for line in lines])
    sessions = {line.session.sid for line in lines}
    questions = {(line.session.sid, line.spent.question) for line in lines if line.spent.question is not None}
    return usage, usage.total or 0, cost.rounded, cost.unpriced_tokens, len(sessions), len(questions)


def _unpriced(lines: list[Line]) -> list[Unpriced]:
    lacking = [line for line in lines if line.cost.unpriced_tokens]
    found = []
    for (provider, model), group in grouped(lacking, lambda line: (line.spent.provider, line.spent.model)).items():
        cost = Cost.sum(line.cost for line in group)
        found.append(Unpriced(provider, model, cost.unpriced_tokens, cost.amount is not None))
    return sorted(found, key=lambda unpriced: -unpriced.tokens)

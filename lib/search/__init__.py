"""Case-folded substring search, in one session or in all."""

from ..common.periods import QueryError
from .engine import Results, Searcher
from .filters import Choices, Filters
from .hits import Hit
from .patterns import Patterns, patterns_for
from .scopes import SCOPES

__all__ = [
    "SCOPES",
    "Choices",
    "Filters",
    "Hit",
    "Patterns",
    "QueryError",
    "Results",
    "Searcher",
    "patterns_for",
]

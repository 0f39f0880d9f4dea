"""Case-folded substring search, in one session or in all."""

from ..common.periods import QueryError
from .engine import Results, Searcher
from .filters import Choices, Filters
from .hits import Hit
from .patterns import Patterns, patterns_for
from .query import MAX_QUERY_CHARACTERS, Query
from .scopes import SCOPES

__all__ = [
    "MAX_QUERY_CHARACTERS",
    "SCOPES",
    "Choices",
    "Filters",
    "Hit",
    "Patterns",
    "Query",
    "QueryError",
    "Results",
    "Searcher",
    "patterns_for",
]

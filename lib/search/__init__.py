"""Case-folded substring search, in one session or in all."""

from .engine import Hit, Results, Searcher
from .matching import SCOPES
from .query import MAX_QUERY_CHARACTERS, Query, QueryError

__all__ = ["MAX_QUERY_CHARACTERS", "SCOPES", "Hit", "Query", "QueryError", "Results", "Searcher"]

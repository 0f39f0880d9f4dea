"""Tokens and money across sessions, from the summaries that the index holds."""

from .overview import Overview, overview
from .report import GROUPINGS, Grouping, UsageReport, UsageRow, usage_report
from .selection import Selection

__all__ = ["GROUPINGS", "Grouping", "Overview", "Selection", "UsageReport", "UsageRow", "overview", "usage_report"]

"""Why DSH refuses a log, and repair: the only code that may write in a DSH home."""

from .findings import Finding, Health
from .repair import Outcome, RepairRefusedError, repair, undo
from .sessions import check_all, check_session

__all__ = ["Finding", "Health", "Outcome", "RepairRefusedError", "check_all", "check_session", "repair", "undo"]

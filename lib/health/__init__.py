"""Finds out why DSH refuses a log, and repairs or salvages it. No other code may write in a DSH home."""

from .backups import backups_of
from .errors import RepairRefusedError
from .findings import Finding, Health
from .repair import Outcome, repair, undo
from .salvage import KeptTurn, LostTurn, Salvage, salvage
from .sessions import check_all, check_home, check_session

__all__ = [
    "Finding",
    "Health",
    "KeptTurn",
    "LostTurn",
    "Outcome",
    "RepairRefusedError",
    "Salvage",
    "backups_of",
    "check_all",
    "check_home",
    "check_session",
    "repair",
    "salvage",
    "undo",
]

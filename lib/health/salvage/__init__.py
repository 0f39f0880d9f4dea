"""Makes a new session of what a damaged log still holds. The log itself is only read."""

from .plans import KeptTurn, LostTurn
from .rescue import Salvage, salvage

__all__ = ["KeptTurn", "LostTurn", "Salvage", "salvage"]

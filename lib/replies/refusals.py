"""Why a repair, an undo or a salvage was not made."""

from typing import Literal

RefusalCode = Literal[
    "superseded",
    "recent",
    "locked",
    "changed",
    "unverified",
    "cannot_write",
    "no_backup",
    "grown",
    "shrunk",
    "other_session",
    "not_needed",
    "beyond_salvage",
]


class RepairRefusedError(Exception):
    """The log is as it was."""

    def __init__(self, code: RefusalCode, message: str) -> None:
        super().__init__(message)
        self.code: RefusalCode = code

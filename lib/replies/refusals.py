"""Why a repair, an undo, a salvage or a patch was not made."""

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
    """A repair, an undo or a salvage was refused, and the log is unchanged."""

    def __init__(self, code: RefusalCode, message: str) -> None:
        super().__init__(message)
        self.code: RefusalCode = code


class CredentialInPatchError(Exception):
    """A patch would show a credential. A patch cannot be masked, so such a patch is made only on request."""

    def __init__(self, files: list[str]) -> None:
        super().__init__(f"The patch would hold a credential, in {', '.join(files)}.")
        self.files = files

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
    """The log is as it was."""

    def __init__(self, code: RefusalCode, message: str) -> None:
        super().__init__(message)
        self.code: RefusalCode = code


class CredentialInPatchError(Exception):
    """A patch cannot be masked, so one that shows a credential is made only on request."""

    def __init__(self, files: list[str]) -> None:
        super().__init__(f"The patch would hold a credential, in {', '.join(files)}.")
        self.files = files

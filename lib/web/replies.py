"""The errors, and those replies of the reading routes that are no dataclasses of `lib.dsh`."""

from dataclasses import dataclass

from ..dsh import AnyItem, Call, ChangedFile, HomeRow, Key
from .errors import ErrorCode


@dataclass(slots=True)
class Meta:
    home: str
    home_exists: bool
    sessions: int
    questions: int
    workspaces: int
    loaded: int
    """How many sessions have had their log read."""
    version: str
    """The viewer's release."""
    command: str | None
    """The command line that starts this viewer; None if it cannot be quoted safely."""
    allow_repair: bool
    demo: bool
    homes: list[HomeRow]
    desktop_home: str | None
    """The community desktop app's home, if that has sessions and the default home has none."""
    desktop_command: str | None


@dataclass(slots=True)
class CallList:
    calls: list[Call]
    calls_revision: str


@dataclass(slots=True)
class ItemList:
    items: list[AnyItem]


@dataclass(slots=True)
class ChangedFiles:
    files: list[ChangedFile]


@dataclass(slots=True)
class ChildOrigin:
    """The question, and the number of the call in it, that started a subagent."""

    seq: Key
    call: int | None
    """None if only the time of the subagent's creation tells the question, and no call was running then."""


@dataclass(slots=True)
class Resume:
    command: str | None
    """The shell line that resumes the session; None where DSH would refuse it."""


@dataclass(slots=True)
class ErrorDetail:
    code: ErrorCode
    message: str


@dataclass(slots=True)
class PatchRefusal(ErrorDetail):
    files: list[str]
    """The files that hold a credential."""


@dataclass(slots=True)
class ErrorReply:
    error: ErrorDetail | PatchRefusal

"""A session's row in the list."""

from dataclasses import dataclass
from typing import Literal

from ..fold.waiting import Wait, WaitKind
from .money import PriceNote

SessionState = Literal["working", "waiting", "finished", "failed", "stopped", "unfinished"]


@dataclass(slots=True)
class WaitingFor:
    kind: WaitKind
    text: str
    """The reason for the approval, the questions, or the plan. A long text is truncated."""
    since: int | None
    tool: str | None

    @staticmethod
    def of(wait: Wait) -> "WaitingFor":
        return WaitingFor(wait.kind, wait.text, wait.since, wait.tool)


@dataclass(slots=True)
class Chat:
    id: str
    title: str | None
    label: str | None
    """What the parent called a subagent's task."""
    first_question: str | None
    cwd: str | None
    workspace: str | None
    parent: str | None
    subagent: bool
    pinned: bool
    archived: bool
    running: bool
    damaged: bool
    model: str | None
    question_count: int | None
    tokens: int | None
    version: int | None
    created: int | None
    updated: int | None
    loaded: bool
    inherited_count: int | None = None
    """How many questions a fork has copied from its parent."""
    state: SessionState | None = None
    """The session's state; None until its log has been read."""
    waiting_for: WaitingFor | None = None
    cost: float | None = None
    """The cost of `tokens`. Both leave out the session's subagents."""
    unpriced_tokens: int = 0
    estimated_tokens: int = 0
    price_notes: tuple[PriceNote, ...] = ()
    copy: bool = False
    """Whether another folder holds the same session. Sums count what the two share only once."""
    side: bool = False
    """Whether it is a side conversation: a fork that DSH leaves out of its own list."""
    superseded: bool = False
    """Whether DSH has moved the session into its SQLite store, so that this log is out of date."""
    last_reply: str | None = None
    """The first line of the last reply to its last question."""
    last_error: str | None = None
    home: str | None = None
    """The path of the session's home, as it was given."""

    @property
    def display_title(self) -> str:
        if self.subagent and self.label:
            return self.label
        return self.title or self.first_question or "Untitled"


@dataclass(slots=True)
class HomeRow:
    path: str
    state: Literal["open", "missing", "unreadable", "refused"]
    refusal: str | None = None
    """Why the path was refused as a home, log or zip."""


@dataclass(slots=True)
class Workspace:
    id: str
    path: str
    title: str | None


@dataclass(slots=True)
class Listing:
    chats: list[Chat]
    removed: list[str]
    partial: bool
    """Whether the listing holds only what has changed since the revision that was asked about."""
    workspaces: list[Workspace]
    revision: str
    not_read: list[str]
    """The ids of the sessions that lie only in DSH's SQLite store, which the viewer does not read."""


@dataclass(slots=True)
class Changes:
    chats: str
    """The list's revision."""
    session: str | None
    """A value that changes whenever the session that was asked about does; None if there is no such session."""
    progress: float | None
    """How much of that session's log has been read, while it is being opened."""
    prices: str = ""
    """A value that changes with the user's own rates."""
    price_mistake: str | None = None
    """What is wrong with the price file now. The last good rates are still in use."""

"""A session's row in the list."""

from dataclasses import dataclass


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

    @property
    def display_title(self) -> str:
        if self.subagent and self.label:
            return self.label
        return self.title or self.first_question or "Untitled"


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
    """Only what has changed since the revision that was asked about."""
    workspaces: list[Workspace]
    revision: str


@dataclass(slots=True)
class Changes:
    chats: str
    """The list's revision."""
    session: str | None
    """Differs whenever the session that was asked about has changed; None if there is no such session."""
    progress: float | None
    """How much of that session's log has been read, while it is being opened."""

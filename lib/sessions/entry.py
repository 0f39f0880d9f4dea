"""One session folder, and its row in the list."""

import os
import re
import time
from dataclasses import dataclass

from ..cache.pages import Page
from ..home.folders import Stamp, decode_id
from ..home.storages import Hint, Workspaces
from ..log.header import Header
from ..log.paths import path_identity
from ..views.summary import Summary

RUNNING_SECONDS = 30 * 60
_UNADDRESSABLE = re.compile(r"\.{0,2}|.*[\ud800-\udfff].*|.{1000,}", re.DOTALL)
"""Ids that no URL can carry."""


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

    @property
    def display_title(self) -> str:
        return (self.label if self.subagent else None) or self.title or self.first_question or "Untitled"


def is_recent(stamp: Stamp | None) -> bool:
    return stamp is not None and time.time() - stamp.modified_ns / 1e9 < RUNNING_SECONDS


@dataclass(slots=True, eq=False)
class Entry:
    folder: str
    path: str = ""
    """The winning log; empty while the folder has none."""
    sid: str = ""
    folder_stamp: int | None = None
    stamp: Stamp | None = None
    header: Header | None = None
    hint: Hint | None = None
    summary: Summary | None = None
    summary_stamp: Stamp | None = None
    stored_stamp: Stamp | None = None
    """The state of the log whose text the cache holds."""
    stored_at: float | None = None
    held_text: tuple[Stamp | None, list[Page]] | None = None
    unreadable: bool = False
    live: bool = False
    """It has changed, or come, since the viewer started."""
    row: Chat | None = None
    revision: int = 0

    @property
    def loaded(self) -> bool:
        return self.summary is not None and self.summary_stamp == self.stamp

    @property
    def size(self) -> int:
        return self.stamp.size if self.stamp else 0

    @property
    def modified_ns(self) -> int:
        return self.stamp.modified_ns if self.stamp else 0

    @property
    def natural_id(self) -> str:
        name = os.path.basename(self.folder)
        claimed = self.header.id if self.header else None
        candidates = (text for text in (claimed, decode_id(name), name) if text is not None)
        return next((text for text in candidates if not _UNADDRESSABLE.fullmatch(text)), ascii(name))

    def workspace_path(self, workspaces: Workspaces) -> str | None:
        header = self.header or Header()
        return workspaces.path_of_session.get(header.id or "") or header.cwd or None

    def chat(self, workspaces: Workspaces) -> Chat:
        header, summary = self.header or Header(), self.summary
        known = summary or self.hint or Hint()
        workspace = self.workspace_path(workspaces)
        running = known.turn_open and is_recent(self.stamp)
        modified = self.modified_ns // 1_000_000 if self.stamp else None
        return Chat(
            id=self.sid,
            title=known.title,
            label=summary.label if summary else None,
            first_question=known.first_question,
            cwd=header.cwd,
            workspace=workspace and path_identity(workspace),
            parent=header.parent,
            subagent=header.subagent,
            pinned=header.id is not None and header.id in workspaces.pinned,
            archived=header.id is not None and header.id in workspaces.archived,
            running=running,
            damaged=summary.damaged or (summary.torn and not running) if summary else self.header is None,
            model=known.model,
            question_count=known.question_count,
            tokens=known.spent.total if isinstance(known, Summary) else known.tokens,
            version=header.version,
            created=header.created,
            updated=(summary.last_time or header.created or modified) if summary else modified,
            loaded=self.loaded,
        )

"""What the catalog knows of one session, and the row in the list that is made of it."""

import time
from dataclasses import dataclass

from ..fold.summary import Summary
from ..home.folders import Stamp
from ..home.scanner import SessionFile
from ..home.storages import Hint, Workspaces
from ..log.header import Header
from ..log.paths import path_identity
from ..replies.chats import Chat

RUNNING_SECONDS = 30 * 60
_NO_HEADER = Header()


def is_recent(stamp: Stamp | None) -> bool:
    """Whether a log has changed lately enough for its open turn to count as running."""
    return stamp is not None and time.time() - stamp.modified_ns / 1e9 < RUNNING_SECONDS


@dataclass(frozen=True, slots=True)
class Entry:
    """One session at one moment. The catalog replaces it whole, so any thread may read it."""

    sid: str
    file: SessionFile
    summary: Summary | None
    """From the last reading, which may be of an earlier state of the log."""
    summary_stamp: Stamp | None
    revision: int

    @property
    def header(self) -> Header:
        return self.file.header or _NO_HEADER

    @property
    def loaded(self) -> bool:
        return self.summary is not None and self.summary_stamp == self.file.stamp

    @property
    def is_copy(self) -> bool:
        """Whether another folder has the id that this one claims."""
        return self.sid != self.file.claimed_id

    @property
    def updated(self) -> int | None:
        """The time of its last event, or until that is known, of its file."""
        logged = (self.summary.last_time or self.header.created) if self.summary else None
        modified = self.file.modified_ns // 1_000_000 if self.file.stamp else None
        return logged or modified

    def workspace_path(self, workspaces: Workspaces) -> str | None:
        return workspaces.path_of_session.get(self.header.id or "") or self.header.cwd or None


def chat_from_hint(entry: Entry, hint: Hint, workspaces: Workspaces) -> Chat:
    """The row of a session whose log has not been read."""
    header, stamp = entry.header, entry.file.stamp
    workspace = entry.workspace_path(workspaces)
    return Chat(
        id=entry.sid,
        title=hint.title,
        label=None,
        first_question=hint.first_question,
        cwd=header.cwd,
        workspace=workspace and path_identity(workspace),
        parent=header.parent,
        subagent=header.subagent,
        pinned=header.id is not None and header.id in workspaces.pinned,
        archived=header.id is not None and header.id in workspaces.archived,
        running=hint.turn_open and is_recent(stamp),
        damaged=entry.file.header is None,
        model=hint.model,
        question_count=hint.question_count,
        tokens=hint.tokens,
        version=header.version,
        created=header.created,
        updated=entry.updated,
        loaded=False,
    )


def chat_from_summary(entry: Entry, summary: Summary, workspaces: Workspaces) -> Chat:
    """The row of a session whose log has been read: the log's own word takes the place of DSH's hints."""
    facts = Hint(
        title=summary.title,
        first_question=summary.first_question,
        model=summary.model,
        question_count=summary.question_count,
        tokens=summary.tokens,
        turn_open=summary.turn_open,
    )
    chat = chat_from_hint(entry, facts, workspaces)
    chat.label = summary.label
    chat.damaged = summary.damaged or (summary.torn and not chat.running)
    chat.inherited_count = summary.inherited_count
    chat.loaded = entry.loaded
    return chat

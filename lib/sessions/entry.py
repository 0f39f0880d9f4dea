"""What the catalog knows of one session, and the row in the list that is made of it."""

from dataclasses import dataclass

from ..common.paths import path_identity
from ..fold.summary import Summary
from ..home.folders import Stamp
from ..home.scanner import SessionFile
from ..home.storages import Hint, Workspaces
from ..log.header import Header
from ..replies.chats import Chat, SessionState, WaitingFor
from .state import WORKING_SECONDS, SubagentSigns, is_live, is_within, state_of

_NO_HEADER = Header()
_NO_HINT = Hint()
_NO_SIGNS = SubagentSigns()


@dataclass(frozen=True, slots=True)
class Entry:
    """One session at one moment. The catalog replaces it whole, so any thread may read it."""

    sid: str
    file: SessionFile
    summary: Summary | None
    """The summary from the last reading, which may be of an earlier state of the log."""
    summary_stamp: Stamp | None
    revision: int
    grew_at: int | None = None
    """When the viewer last saw the log grow."""
    subagents: SubagentSigns = _NO_SIGNS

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
    def state(self) -> SessionState | None:
        return state_of(self.summary, self.grew_at, self.subagents) if self.summary else None

    def updated(self, hint: Hint = _NO_HINT) -> int | None:
        """The time of its last event, or until that is known, the best guess. The file's time is the last resort."""
        known = self.summary.last_time if self.summary else self.grew_at or hint.last_prompt
        modified = self.file.modified_ns // 1_000_000 if self.file.stamp else None
        return known or self.header.created or modified

    def workspace_path(self, workspaces: Workspaces) -> str | None:
        return workspaces.path_of_session.get(self.header.id or "") or self.header.cwd or None


def chat_from_hint(entry: Entry, hint: Hint, workspaces: Workspaces) -> Chat:
    """The row of a session whose log has not been read."""
    header = entry.header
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
        running=hint.turn_open and is_within(WORKING_SECONDS, hint.last_prompt, entry.grew_at),
        damaged=entry.file.header is None,
        model=hint.model,
        question_count=hint.question_count,
        tokens=hint.tokens,
        version=header.version,
        created=header.created,
        updated=entry.updated(hint),
        loaded=False,
        copy=entry.is_copy,
        side=header.side,
        home=str(entry.file.source.path),
    )


def chat_from_summary(entry: Entry, summary: Summary, workspaces: Workspaces) -> Chat:
    """The row of a session whose log has been read. The log's summary takes the place of DSH's hints."""
    facts = Hint(
        title=summary.title,
        first_question=summary.first_question,
        model=summary.model,
        question_count=summary.question_count,
        tokens=summary.usage().total,
    )
    chat = chat_from_hint(entry, facts, workspaces)
    chat.label = summary.label
    chat.state = entry.state
    chat.running = is_live(chat.state)
    chat.waiting_for = WaitingFor.of(summary.wait) if summary.wait and chat.running else None
    chat.damaged = summary.damaged or (summary.torn and not chat.running)
    chat.inherited_count = summary.inherited_count
    chat.last_reply, chat.last_error = summary.last_reply, summary.last_error
    chat.loaded = entry.loaded
    return chat

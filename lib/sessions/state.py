"""Whether DSH is at work in a session. A crashed log's turn stays open for ever, so the clock counts too."""

from collections.abc import Mapping
from typing import NamedTuple

from ..common.times import now
from ..fold.summary import Summary
from ..replies.chats import SessionState

WORKING_SECONDS = 30 * 60
WAITING_SECONDS = 24 * 60 * 60

_STATE_BY_END: dict[str | None, SessionState] = {
    None: "finished",
    "completed": "finished",
    "forked": "finished",
    "error": "failed",
    "blocked": "failed",
    "aborted": "stopped",
    "max-tokens": "stopped",
}
"""Any other end, also one that a later DSH adds, is not known to be a success, and leaves the session unfinished."""


class SubagentSigns(NamedTuple):
    """What shows that a session's subagents, at any depth, are alive."""

    worked_at: int = 0
    """When one was last seen in the middle of a turn."""
    waiting_since: Mapping[str, int] = {}
    """Those that wait for a person, by their ids."""

    def after(self, sid: str, worked_at: int | None, *, waits: bool) -> "SubagentSigns":
        """The signs with news of one subagent. `worked_at` is None if it has no open turn."""
        waiting = {each: since for each, since in self.waiting_since.items() if each != sid}
        if worked_at and waits:
            waiting[sid] = worked_at
        return SubagentSigns(max(self.worked_at, worked_at or 0), waiting)

    @property
    def are_recent(self) -> bool:
        return is_within(WORKING_SECONDS, self.worked_at) or is_within(WAITING_SECONDS, *self.waiting_since.values())


def is_within(seconds: int, *times: int | None) -> bool:
    """Whether any of the times lies that near to now. Another machine's clock may be ahead."""
    return any(each is not None and abs(now() - each) < seconds * 1000 for each in times)


def state_of(summary: Summary, grew_at: int | None, subagents: SubagentSigns) -> SessionState:
    """A session's state. `grew_at` is when the viewer last saw the log grow; copying changes the file's own time."""
    if not summary.turn_open:
        return _STATE_BY_END.get(summary.last_end, "unfinished")
    if summary.wait:
        return "waiting" if is_within(WAITING_SECONDS, summary.last_time, grew_at) else "unfinished"
    is_alive = is_within(WORKING_SECONDS, summary.last_time, grew_at) or (summary.in_a_call and subagents.are_recent)
    return "working" if is_alive else "unfinished"


def is_live(state: SessionState | None) -> bool:
    return state == "working" or state == "waiting"

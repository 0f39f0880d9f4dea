"""Whether DSH is at work in a session. A crashed log's turn stays open for ever, so the clock counts too."""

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


def is_within(seconds: int, *times: int | None) -> bool:
    """Whether any of the times lies that near to now. Another machine's clock may be ahead."""
    return any(each is not None and abs(now() - each) < seconds * 1000 for each in times)


def state_of(summary: Summary, grew_at: int | None, subagent_worked_at: int | None) -> SessionState:
    """A session's state. `grew_at` is when the viewer last saw the log grow; copying changes the file's own time."""
    if not summary.turn_open:
        return _STATE_BY_END.get(summary.last_end, "unfinished")
    if summary.wait:
        return "waiting" if is_within(WAITING_SECONDS, summary.last_time, grew_at) else "unfinished"
    signs_of_life = summary.last_time, grew_at, subagent_worked_at if summary.in_a_call else None
    return "working" if is_within(WORKING_SECONDS, *signs_of_life) else "unfinished"


def is_live(state: SessionState | None) -> bool:
    return state == "working" or state == "waiting"

"""A turn's end from which a log can be folded without the rows before it."""

from dataclasses import dataclass

from ..log.header import Header
from .keys import Key
from .notices import Notice
from .requests import RequestState


@dataclass(slots=True)
class ResumePoint:
    """All that later rows need of the fold's state, unless one refers to an earlier row."""

    pos: int
    seq: int
    time: int | None
    header: Header
    title: str | None
    label: str | None
    has_chosen_preset: bool
    is_newer: bool
    has_persistent_shell: bool
    provider: str | None
    model: str | None
    cwd: str | None
    last_message_id: str | None
    system_seqs: list[int | None]
    """The seqs of the system messages, which a later one may replace."""
    requests: RequestState
    notices: list[Notice]
    questions: int
    last_question: Key | None


class ReachesBackError(Exception):
    """A row may refer to one before the point that the fold was resumed from. The whole log must be folded."""

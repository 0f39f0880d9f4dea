"""A session as DSH ran it: turns, and their steps, each of which is one model call with its tools."""

from dataclasses import dataclass, field
from typing import Literal

from ..common.times import elapsed
from ..log.messages import Usage
from .items import AttemptItem, CallItem, CompactionItem
from .keys import Key
from .question import OPEN, Ending

Change = Literal["compaction", "pruning", "system", "rewrite", "offload"]
"""What can happen, between two requests, to messages that have been sent already."""


@dataclass(slots=True)
class ApprovalWait:
    id: str | None
    tool: str | None
    asked: int | None
    decided: int | None = None


@dataclass(slots=True, eq=False)
class Step:
    key: Key
    number: int | None
    pos: int
    turn: "Turn"
    started: int | None
    provider: str | None
    model: str | None
    changes: tuple[Change, ...]
    """The changes to sent messages since the previous request."""
    request_pos: int | None = None
    """The row of its reply, else the last row of its last request. The request is the surface just before it."""
    request_failed: bool = False
    """Whether that request is one of `attempts`."""
    reply_pos: int | None = None
    end_pos: int | None = None
    replied: int | None = None
    ended: int | None = None
    usage: Usage | None = None
    missed_tokens: int = 0
    """How much of the previous prompt it sent again uncached, if that is over half of what it could have reused."""
    interrupted: bool = False
    attempts: tuple[AttemptItem, ...] = ()
    calls: list[CallItem] = field(default_factory=list)
    approvals: tuple[ApprovalWait, ...] = ()


@dataclass(slots=True, eq=False)
class CompactionStep(Step):
    """The model call that summarises old messages. DSH does not count it as a step, so it has no number."""

    outcome: CompactionItem | None = None
    """Its summary or its error, once it has one."""
    last_replaced: int | None = None
    """The seq of the last message that it summarises."""


@dataclass(slots=True, eq=False)
class Turn:
    key: Key
    number: int | None
    started: int | None
    inherited: bool
    prompt: str | None = None
    prompt_source: str | None = None
    questions: list[Key] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    compactions: list[CompactionStep] = field(default_factory=list)
    last_time: int | None = None
    end_pos: int | None = None
    ending: Ending | None = None

    @property
    def end(self) -> str:
        return self.ending.reason if self.ending else OPEN

    @property
    def duration(self) -> int | None:
        return elapsed(self.started, self.last_time)


@dataclass(slots=True, eq=False)
class Interlude(Turn):
    """The stretch between two turns in which a compaction ran."""

    after: Key | None = None
    """The turn that it follows."""

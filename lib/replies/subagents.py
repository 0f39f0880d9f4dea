"""The table of a session's subagents, with its totals."""

from dataclasses import dataclass

from ..common.values import sum_known
from .money import PriceNote
from .workflow import State

_FAILED_STATES = ("failed", "blocked")


@dataclass(slots=True)
class Subagent:
    id: str
    parent: str | None
    depth: int
    """1 for a child, 2 for a child's child."""
    task: str | None
    outcome: State | None
    """The state of its last turn; None if it has had none."""
    error: str | None
    """Why that turn failed."""
    started: int | None
    duration: int | None
    """The sum of its turns' durations."""
    tokens: int | None
    changed_files: int
    cost: float | None = None
    unpriced_tokens: int = 0
    estimated_tokens: int = 0
    price_notes: tuple[PriceNote, ...] = ()


@dataclass(slots=True)
class SubagentTotal:
    count: int
    failed: int
    duration: int | None
    """The sum of the subagents' durations, although they may have worked at the same time."""
    tokens: int | None
    changed_files: int
    """How many files they changed. A file that several have changed counts once."""
    cost: float | None = None
    unpriced_tokens: int = 0
    estimated_tokens: int = 0
    price_notes: tuple[PriceNote, ...] = ()


@dataclass(slots=True)
class Subagents:
    subagents: list[Subagent]
    """The subagents in the order of their start, each followed by its own subagents."""
    total: SubagentTotal


def with_total(subagents: list[Subagent], changed_files: int) -> Subagents:
    total = SubagentTotal(
        count=len(subagents),
        failed=sum(subagent.outcome in _FAILED_STATES for subagent in subagents),
        duration=sum_known([subagent.duration for subagent in subagents]),
        tokens=sum_known([subagent.tokens for subagent in subagents]),
        changed_files=changed_files,
    )
    return Subagents(subagents, total)

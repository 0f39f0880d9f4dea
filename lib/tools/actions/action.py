"""An action: one kind of thing that a call did."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, get_args

from ...common.previews import preview

ActionKind = Literal["force_push", "discard", "delete", "escalated", "outside", "kill", "push", "commit", "install"]
ACTION_KINDS: tuple[ActionKind, ...] = get_args(ActionKind)
"""The kinds, the weightiest first."""
Outcome = Literal["failed", "unknown", "done"]
_WORST_FIRST: tuple[Outcome, ...] = get_args(Outcome)


@dataclass(slots=True)
class Action:
    kind: ActionKind
    text: str
    outcome: Outcome = "done"
    error: str | None = None
    """The line of the output that says why it failed."""
    outside: bool | None = None
    """Whether a delete's target lies outside the project. None if that is not known, and for other kinds."""


def one_of_each_kind(actions: Iterable[Action]) -> list[Action]:
    """The actions with those of one kind joined. A failure among them is not hidden by a success."""
    by_kind: dict[ActionKind, list[Action]] = {}
    for action in actions:
        by_kind.setdefault(action.kind, []).append(action)
    return list(map(_joined, by_kind.values()))


def _joined(actions: list[Action]) -> Action:
    worst = min(actions, key=lambda action: _WORST_FIRST.index(action.outcome))
    text = preview(", ".join(dict.fromkeys(action.text for action in actions if action.text)))
    places = {action.outside for action in actions}
    return replace(worst, text=text, outside=True if True in places else None if None in places else False)

"""The base class and the helpers of the rules about the order of events."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar, TypeVar

from ...common.values import Json
from ...log.events import Event
from .shapes import Shape

Handler = TypeVar("Handler", bound=Callable[[Any, Event], None])
FlawFinder = Callable[[Shape, Any, str, int | None], str | None]
"""Gives the path to a value's flaw by a shape. It takes a name for the value and its seq, to note a novelty by."""


class BrokenRuleError(Exception):
    """An event breaks a rule. The message says how, worded to follow the event's type."""


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise BrokenRuleError(otherwise)


@dataclass(slots=True)
class Position:
    """Where in its log an event stands. `TurnOrder` moves it."""

    header: Json
    version: int
    flaw: FlawFinder
    turn: int | None = None
    step: int | None = None
    steps_in_turn: int = 0
    previous: Event | None = None


def on(types: str) -> Callable[[Handler], Handler]:
    """Marks a rule's method as the handler for these event types, which are separated by spaces."""

    def mark(method: Handler) -> Handler:
        method.__dict__["types"] = types.split()
        return method

    return mark


class Rule:
    """A check that is given one log's events in order, each with data of the right shape. Raises BrokenRuleError."""

    versions: ClassVar[range] = range(100)

    def __init__(self, at: Position) -> None:
        self.at = at

    def finish(self, events: int) -> None:
        """Checks what can be told only at the log's end. `events` is how many the log has."""

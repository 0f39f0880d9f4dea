"""Checks one log's events against the tables of shapes and the rules of order."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from ...common.values import Json
from ...log.events import Event
from ...log.vocabulary import NEWEST_VERSION
from . import old_payloads, payloads
from .envelopes import is_packed, row_flaw, surface_shape
from .pairs import AddedTools, Commands, Inbox, NestedCalls, OwnEvents, Titles
from .rule import BrokenRuleError, FlawFinder, Position, Rule
from .streams import ChunkRows, EmbeddedStreams
from .surface import Compactions, SurfaceOrder
from .turns import Retries, SystemPromptFindsAPlace, TurnOrder

_PAYLOADS = [old_payloads.V0, old_payloads.V1, old_payloads.V2, payloads.V3, payloads.V4]
_RULES: list[type[Rule]] = [
    TurnOrder,
    SurfaceOrder,
    Compactions,
    Retries,
    NestedCalls,
    Commands,
    Inbox,
    Titles,
    AddedTools,
    OwnEvents,
    SystemPromptFindsAPlace,
    EmbeddedStreams,
    ChunkRows,
]


class Breach(NamedTuple):
    kind: Literal["malformed_event", "broken_rule"]
    detail: str
    ends_migration: bool = False
    """Whether migration takes the row for the torn end of the log."""


class RuleBook:
    def __init__(self, header: Json, version: int, flaw: FlawFinder) -> None:
        self._version = version
        self._payloads = _PAYLOADS[version]
        self._at = Position(header, version, flaw)
        self._rules = [rule(self._at) for rule in _RULES if version in rule.versions]
        self._handlers: dict[str, list[Callable[[Event], None]]] = {}
        for rule in self._rules:
            for name, method in vars(type(rule)).items():
                for kind in getattr(method, "types", ()):
                    self._handlers.setdefault(kind, []).append(getattr(rule, name))

    def lose_track(self) -> None:
        """Stops checking the order of events. After missing rows or a breach, it would find only their effects."""
        self._rules = []
        self._handlers = {}

    def take(self, event: Event, is_known: bool) -> Breach | None:
        breach = self._check_shape(event, is_known)
        if self._version == NEWEST_VERSION and _changes_the_surface_in_a_new_way(event, is_known):
            self.lose_track()
        breach = breach or self._check_order(event, is_known)
        self._at.previous = event
        if breach:
            self.lose_track()
        return breach

    def _check_shape(self, event: Event, is_known: bool) -> Breach | None:
        row = event.row or {}
        flaw = row_flaw(row)
        if flaw is not None:
            is_decoded_strictly = self._version < 2 and not is_packed(row) and flaw != ".sourceEventSeqs"
            return _malformed(row, flaw, self._version < NEWEST_VERSION and not is_decoded_strictly)
        if not is_known:
            return None
        flaw = self._at.flaw(surface_shape(event, self._version), row, f"{event.type}: ", event.seq)
        if flaw is not None:
            return _malformed(row, flaw, self._version == 3)
        shape = self._payloads.get(event.type)
        flaw = self._at.flaw(shape, row["data"], f"{event.type}: data", event.seq) if shape else None
        return None if flaw is None else _malformed(row, f".data{flaw}", ends_migration=False)

    def _check_order(self, event: Event, is_known: bool) -> Breach | None:
        try:
            for handler in self._handlers.get(event.type, ()) if is_known else ():
                handler(event)
        except BrokenRuleError as error:
            return Breach("broken_rule", f"{event.type} {error}")
        return None

    def finish(self, events: int) -> Breach | None:
        try:
            for rule in self._rules:
                rule.finish(events)
        except BrokenRuleError as error:
            return Breach("broken_rule", f"The session {error}")
        return None


def _changes_the_surface_in_a_new_way(event: Event, is_known: bool) -> bool:
    op = (event.row or {}).get("surfaceOp")
    if op is None or event.ignorable:
        return False
    return not is_known or not (op == "append" or event.replaces)


def _malformed(row: Json, flaw: str, ends_migration: bool) -> Breach:
    return Breach("malformed_event", f"{row['type']}: {flaw.removeprefix('.')}", ends_migration)

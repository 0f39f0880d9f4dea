"""Which rows of a damaged log to keep."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal

from .outline import Row

Method = Literal["last_writer", "whole_turns"]

_SETTINGS = frozenset(
    """session/title agent-preset/selected model/selection permission/preset approval/policy sandbox/mode plan/mode
    working-directory/change""".split()
)
"""The types of event that are kept even from a lost turn: they hold for later turns, and refer to nothing in theirs."""


@dataclass(slots=True)
class TurnNote:
    turn: int | None
    """The turn's number in the damaged log."""
    prompt: str | None
    unverified: bool = False
    """Whether some of the turn comes from a frame with a bad checksum."""
    unfinished: bool = False


@dataclass(slots=True, eq=False)
class Stretch:
    """A turn, what is left of one, or rows between turns."""

    rows: list[Row] = field(default_factory=list)
    is_broken: bool = False

    @property
    def turn(self) -> int | None:
        numbers = (row.turn for row in self.rows if row.type.startswith(("turn/", "step/", "assistant/", "tool/")))
        return next((number for number in numbers if number is not None), None)

    @property
    def is_turn(self) -> bool:
        return self.turn is not None or (self.is_broken and self.prompt is not None)

    @property
    def prompt(self) -> str | None:
        return next((row.prompt for row in self.rows if row.prompt is not None), None)

    def note(self) -> TurnNote:
        unverified = any(row.unverified for row in self.rows)
        return TurnNote(self.turn, self.prompt, unverified, unfinished=self.rows[-1].type != "turn/end")


@dataclass(slots=True)
class Plan:
    method: Method
    rows: list[Row]
    first_after_loss: int | None
    """The position from which on kept rows may refer to lost ones."""
    kept: list[TurnNote]
    lost: list[TurnNote]


def stretches_of(rows: Iterable[Row], first_seq: int = 0) -> Iterator[Stretch]:
    """Splits rows at the start and end of each turn. A stretch is broken if its seqs jump or its turn has no start."""
    current = Stretch()
    expected = first_seq
    for row in rows:
        current.is_broken |= row.seq != expected
        expected = row.seq + row.span
        if row.type == "turn/start":
            yield current
            current = Stretch()
        current.rows.append(row)
        if row.type == "turn/end":
            current.is_broken |= current.rows[0].type != "turn/start"
            yield current
            current = Stretch()
    yield current


def last_writer(rows: list[Row]) -> Plan | None:
    """The plan in which later rows replace earlier ones wherever seqs step back. None if that leaves a gap."""
    kept: list[Row] = []
    for row in rows:
        while kept and kept[-1].seq + kept[-1].span > row.seq:
            kept.pop()
        kept.append(row)
    stretches = list(stretches_of(kept))
    if any(stretch.is_broken for stretch in stretches):
        return None
    standing = {(row.seq, row.checksum) for row in kept}
    overwritten = [
        stretch
        for stretch in stretches_of(_without_repeats(rows))
        if stretch.is_turn and not any((row.seq, row.checksum) in standing for row in _own_rows(stretch))
    ]
    turns = [stretch.note() for stretch in stretches if stretch.is_turn]
    return Plan("last_writer", kept, None, turns, [stretch.note() for stretch in overwritten])


def _own_rows(turn: Stretch) -> list[Row]:
    """The rows that identify a turn: its prompts, or else all. Two writers may begin a turn with the very same row."""
    return [row for row in turn.rows if row.prompt is not None] or turn.rows


def whole_turns(rows: list[Row], refused: Collection[Row]) -> Plan:
    """The plan that keeps only unbroken turns.

    `refused` has rows that DSH would not take. They are dropped, and an essential one takes its whole turn with it.
    """
    plan = Plan("whole_turns", [], None, [], [])
    for stretch in stretches_of(_without_repeats(rows)):
        usable = [row for row in stretch.rows if row not in refused]
        is_refused = any(row in refused and is_essential(row) for row in stretch.rows)
        if stretch.is_broken or (is_refused and stretch.is_turn):
            usable = [row for row in usable if row.type in _SETTINGS and not row.unverified]
            plan.lost += [stretch.note()] if stretch.is_turn else []
        elif stretch.is_turn:
            plan.kept.append(stretch.note())
        if plan.first_after_loss is None and (stretch.is_broken or len(usable) < len(stretch.rows)):
            plan.first_after_loss = stretch.rows[0].pos if stretch.rows else (plan.rows or rows)[-1].pos
        plan.rows += [row for row in usable if row.type != "agent/inbox/spliced"]
    plan.lost = _with_missing_turns(plan)
    return plan


def is_essential(row: Row) -> bool:
    """Whether the row's turn makes no sense without it."""
    return row.type.startswith(("turn/", "step/", "assistant/", "tool/call", "tool/result")) or row.prompt is not None


def _without_repeats(rows: list[Row]) -> Iterator[Row]:
    """The rows without exact repeats, so that a frame that was written twice counts once."""
    seen = set()
    for row in rows:
        if (row.seq, row.checksum) not in seen:
            yield row
        seen.add((row.seq, row.checksum))


def _with_missing_turns(plan: Plan) -> list[TurnNote]:
    """The lost turns, each once, and those of which no row is left."""
    lost: dict[int | None, TurnNote] = {}
    for note in plan.lost:
        lost[note.turn] = TurnNote(note.turn, (lost.get(note.turn, note).prompt or note.prompt))
    known = {note.turn for note in plan.kept} | lost.keys()
    # A corrupt number must not make a list of millions.
    highest = min(max((turn or 0 for turn in known), default=0), len(known) + 1000)
    lost |= {turn: TurnNote(turn, None) for turn in range(1, highest) if turn not in known}
    return sorted(lost.values(), key=lambda note: note.turn or highest + 1)

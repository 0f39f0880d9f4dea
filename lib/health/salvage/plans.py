"""Which rows of a damaged log to keep, and why each of the other turns is lost."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from ...log.vocabulary import MOVE_TYPES
from .outline import Row
from .stretches import Flaw, Stretch, stretches_of, without_repeats

Method = Literal["last_writer", "whole_turns"]
Reason = Literal[Flaw, "missing", "overwritten", "broken_rule"]

_SETTINGS = MOVE_TYPES.union(
    """session/title agent-preset/selected model/selection permission/preset approval/policy sandbox/mode plan/mode
    team/mode""".split()
)
"""The types of event that are kept even from a lost turn: they hold for later turns, and refer to nothing in theirs."""
_MAX_MISSING_TURNS = 1000
"""The most turns that one gap is taken to have swallowed. A corrupt number must not make a list of millions."""


@dataclass(slots=True)
class KeptTurn:
    turn: int | None
    """The turn's number in the damaged log."""
    prompt: str | None
    unverified: bool
    """Whether some of the turn comes from a frame with a bad checksum."""
    unfinished: bool


@dataclass(slots=True)
class LostTurn:
    turn: int | None
    prompt: str | None
    reason: Reason
    detail: str | None = None
    """For a broken rule: the event that DSH would refuse, and what `check` says of it."""


@dataclass(slots=True)
class Plan:
    method: Method
    rows: list[Row]
    first_after_loss: int | None
    """The position from which on kept rows may refer to lost ones."""
    kept: list[KeptTurn]
    lost: list[LostTurn]


def _kept(turn: Stretch) -> KeptTurn:
    return KeptTurn(turn.turn, turn.prompt, any(row.unverified for row in turn.rows), unfinished=not turn.has_end)


def last_writer(rows: list[Row]) -> Plan | None:
    """The plan in which later rows replace earlier ones wherever seqs step back.

    None if that leaves a gap, or costs a turn that no other takes the place of: a corrupt seq steps back too.
    """
    kept = _last_written(rows)
    stretches = list(stretches_of(kept))
    if any(stretch.flaw for stretch in stretches):
        return None
    plan = Plan("last_writer", kept, None, [_kept(stretch) for stretch in stretches if stretch.is_turn], [])
    rivals = {note.turn: note for note in plan.kept}
    standing = {row.identity for row in kept}
    for stretch in stretches_of(without_repeats(rows)):
        if not stretch.is_turn:
            continue
        if not any(row.identity in standing for row in _own_rows(stretch)):
            if not _is_replaced_by(stretch, rivals.get(stretch.turn)):
                return None
            plan.lost.append(LostTurn(stretch.turn, stretch.prompt, "overwritten"))
        elif stretch.has_end and not stretch.flaw and any(row.identity not in standing for row in stretch.rows):
            return None  # a whole turn would be cut short
    return plan


def _is_replaced_by(overwritten: Stretch, rival: KeptTurn | None) -> bool:
    """Whether two writers each began this turn, so that the rival is more than a remnant of the same one."""
    if rival is None:
        return False
    return overwritten.has_start if overwritten.prompt is None else rival.prompt is not None


def _last_written(rows: list[Row]) -> list[Row]:
    """The rows that no later one overwrites. An exact repeat overwrites nothing."""
    kept: list[Row] = []
    standing: set[tuple[int, int]] = set()
    for row in rows:
        if row.identity in standing:
            continue
        while kept and kept[-1].seq + kept[-1].span > row.seq:
            standing.remove(kept.pop().identity)
        kept.append(row)
        standing.add(row.identity)
    return kept


def _own_rows(turn: Stretch) -> list[Row]:
    """The rows that identify a turn: its prompts, or else all. Two writers may begin a turn with the very same row."""
    return [row for row in turn.rows if row.prompt is not None] or turn.rows


def whole_turns(rows: list[Row], refused: Mapping[Row, str]) -> Plan:
    """The plan that keeps only unbroken turns.

    `refused` has the rows that DSH would not take, each with why. They are dropped, and an essential one takes its
    whole turn with it.
    """
    plan = Plan("whole_turns", [], None, [], [])
    stretches = list(stretches_of(without_repeats(rows)))
    losses: dict[Stretch, LostTurn] = {}
    for stretch in stretches:
        usable = [row for row in stretch.rows if row not in refused]
        loss = _loss_of(stretch, refused)
        if loss:
            losses[stretch] = loss
        elif stretch.is_turn:
            plan.kept.append(_kept(stretch))
        if loss or stretch.flaw:
            usable = [row for row in usable if row.type in _SETTINGS and not row.unverified]
        if plan.first_after_loss is None and (stretch.flaw or len(usable) < len(stretch.rows)):
            plan.first_after_loss = stretch.rows[0].pos if stretch.rows else (plan.rows or rows)[-1].pos
        plan.rows += [row for row in usable if row.type != "agent/inbox/spliced"]
    lost = _each_once(losses, plan.kept) + _missing_turns(stretches)
    plan.lost = sorted(lost, key=lambda note: (note.turn is None, note.turn or 0))
    return plan


def _loss_of(stretch: Stretch, refused: Mapping[Row, str]) -> LostTurn | None:
    """Why the stretch's turn cannot be kept. None if it can, or if the stretch is no turn."""
    if not stretch.is_turn:
        return None
    if stretch.flaw:
        return LostTurn(stretch.turn, stretch.prompt, stretch.flaw)
    culprit = next((row for row in stretch.rows if row in refused and row.is_essential), None)
    if culprit is None:
        return None
    return LostTurn(stretch.turn, stretch.prompt, "broken_rule", f"seq {culprit.seq}: {refused[culprit]}")


def _each_once(losses: dict[Stretch, LostTurn], kept: list[KeptTurn]) -> list[LostTurn]:
    """The lost turns, with the pieces of one turn as one. A stray piece of a kept turn is no lost turn."""
    kept_numbers = {note.turn for note in kept}
    lost = [note for stretch, note in losses.items() if stretch.has_start]
    by_number = {note.turn: note for note in lost}
    for piece in (note for stretch, note in losses.items() if not stretch.has_start):
        if piece.turn is not None and (note := by_number.get(piece.turn)):
            note.prompt = note.prompt or piece.prompt
        elif piece.prompt is not None or piece.turn not in kept_numbers:
            # The flaw may lie before the turn. What is sure is that its start is not with it.
            piece.reason = "disorder" if piece.turn in kept_numbers else "gap"
            lost.append(piece)
            by_number[piece.turn] = piece
    return lost


def _missing_turns(stretches: list[Stretch]) -> list[LostTurn]:
    """The turns of which no row is left: those whose numbers are skipped where the seqs jump too."""
    numbers = [stretch.turn for stretch in stretches]
    skipped: set[int] = set()
    previous, follows_a_flaw = 0, False
    for stretch, number in zip(stretches, numbers, strict=True):
        has_flaw = stretch.flaw is not None
        if number is None:
            follows_a_flaw |= has_flaw
            continue
        if (follows_a_flaw or not stretch.has_start) and number - previous <= _MAX_MISSING_TURNS:
            skipped.update(range(previous + 1, number))
        previous, follows_a_flaw = number, has_flaw
    return [LostTurn(number, None, "missing") for number in skipped.difference(numbers)]

"""Splits a damaged log's rows into its turns, and tells which of them are whole."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from .outline import Row

Flaw = Literal["gap", "disorder"]


@dataclass(slots=True, eq=False)
class Stretch:
    """A turn, what is left of one, or rows between turns."""

    rows: list[Row] = field(default_factory=list)
    flaw: Flaw | None = None

    @property
    def turn(self) -> int | None:
        """The number that most of the rows give, since any one of them may be the damaged one."""
        numbers = Counter(row.turn for row in self.rows if row.turn is not None)
        return max(numbers, key=lambda number: numbers[number], default=None)

    @property
    def is_turn(self) -> bool:
        return self.turn is not None or (self.flaw is not None and self.prompt is not None)

    @property
    def has_start(self) -> bool:
        return bool(self.rows) and self.rows[0].type == "turn/start"

    @property
    def has_end(self) -> bool:
        return bool(self.rows) and self.rows[-1].type == "turn/end"

    @property
    def prompt(self) -> str | None:
        return next((row.prompt for row in self.rows if row.prompt is not None), None)


def stretches_of(rows: list[Row]) -> Iterator[Stretch]:
    """Splits rows at the start and end of each turn. A stretch has a flaw if its seqs jump or its turn has no start."""
    seqs = {row.seq for row in rows}
    current = Stretch()
    expected = 0
    turn = None
    for row in rows:
        if row.seq != expected:
            is_a_gap = row.seq > expected and expected not in seqs
            current.flaw = current.flaw or ("gap" if is_a_gap else "disorder")
        expected = row.seq + row.span

        # One gap may have taken both the end of a turn and the start of the next.
        is_of_another_turn = current.flaw is not None and None not in (turn, row.turn) and row.turn != turn
        if row.type == "turn/start":
            yield current
            current = Stretch()
        elif is_of_another_turn:
            following = Stretch(_take_rows_after_gap(current, row), current.flaw)
            yield current
            current = following
        current.rows.append(row)
        turn = turn if row.turn is None else row.turn

        if row.type == "turn/end":
            if not current.has_start:
                current.flaw = current.flaw or "gap"
            yield current
            current, turn = Stretch(), None
    yield current


def _take_rows_after_gap(stretch: Stretch, following: Row) -> list[Row]:
    """Removes and returns the last rows that name no turn and lead up to `following`, such as its turn's prompt."""
    taken: list[Row] = []
    while stretch.rows and stretch.rows[-1].turn is None and following.follows(stretch.rows[-1]):
        following = stretch.rows.pop()
        taken.append(following)
    return taken[::-1]


def without_repeats(rows: list[Row]) -> list[Row]:
    """The rows with each one once. Of exact repeats, the one in the longest run of seqs is taken for the original."""
    runs: list[list[Row]] = []
    for row in rows:
        if not (runs and row.follows(runs[-1][-1])):
            runs.append([])
        runs[-1].append(row)
    originals: dict[tuple[int, int], Row] = {}
    for run in sorted(runs, key=len, reverse=True):
        for row in run:
            originals.setdefault(row.identity, row)
    return [row for row in rows if originals[row.identity] is row]

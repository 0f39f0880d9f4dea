"""Makes a hit of a matching question: finds the best place in it, and says what that place is."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ..common.previews import preview
from ..common.rendered.forms import forms_of
from ..fold.items import CallStatus
from ..fold.keys import Key
from ..fold.question import QuestionKind
from ..index.schema import TextField
from ..index.stored_log import StoredLog
from ..index.text_rows import Label, PartKind, Piece
from ..replies.money import Spent
from ..sessions.entry import Entry
from ..sessions.state import is_live
from .matching import THE_SESSION_ITSELF, Found, Matcher, number_for_session, session_pieces
from .snippets import NOWHERE, Closeness, Snippets, Spot

_QUESTION_CHARACTERS = 100


@dataclass(slots=True)
class Hit:
    sid: str
    seq: Key | None
    """The question's seq. None, with `number` 0, in a session with no question, which only `everything` finds."""
    number: int
    message_id: str | None
    time: int | None
    kind: QuestionKind
    question: str
    part: PartKind
    call: int | None
    snippet: str
    marks: list[tuple[int, int]]
    tool: str | None = None
    status: CallStatus | None = None
    failed: bool | None = None
    exit_code: int | None = None
    """The exit code, if the hit is in a command that failed."""
    item: int | None = None
    """The number of the item, from 1, if only the In order mode shows it."""
    command: str | None = None
    """With a hit for each call: the start of what the call ran, if it is a command."""
    spent: Spent | None = None
    """With the filter `spent`, what the question spent in the period and with the model."""


class Match(NamedTuple):
    """A question or a call that holds all the terms and passes the filters."""

    session: Entry
    log: StoredLog
    found: Found
    call: int | None
    """The number of the call that passed the filters, if any."""

    @property
    def number(self) -> int:
        return self.found.number

    @property
    def place(self) -> tuple[int, int]:
        return self.log.entry.id, self.number

    @property
    def inherited(self) -> bool:
        return THE_SESSION_ITSELF < self.number <= self.log.summary().inherited_count

    def pieces(self, field: TextField) -> Iterator[Piece]:
        for section in self.found.sections or self.log.sections_of(self.number):
            pieces = self.log.pieces(field, self.number, section)
            yield from (piece for piece in pieces if self.found.call in (None, piece.label.number))


class _Place(NamedTuple):
    label: Label
    text: str
    spot: Spot


class HitMaker:
    def __init__(self, matcher: Matcher) -> None:
        self._matcher = matcher
        self._snippets = Snippets(matcher.wanted.query, in_markdown=matcher.in_markdown)

    def hit(self, match: Match) -> Hit:
        """Raises UnusableEntryError."""
        row = None if match.number == THE_SESSION_ITSELF else match.log.row(match.number)
        label, text, spot = self._best_place(match) if self._matcher.terms else self._place_without_terms(match)
        snippet = self._snippets.around(text, spot)
        is_call = label.status is not None
        has_gone_quiet = label.status == "running" and not is_live(match.session.state)
        return Hit(
            sid=match.session.sid,
            seq=row.seq if row else None,
            number=match.number,
            message_id=row.message_id if row else None,
            time=row.time if row else match.session.updated(),
            kind=row.kind if row else "user",
            question=row.text[:_QUESTION_CHARACTERS] if row else "",
            part=label.kind,
            call=label.number if is_call else None,
            snippet=snippet.text,
            marks=snippet.marks,
            tool=label.tool,
            status="unanswered" if has_gone_quiet else label.status,
            failed=label.failed,
            exit_code=label.exit_code,
            item=None if is_call else label.number,
            command=None if match.found.call is None else _command_of(match, label),
        )

    def _best_place(self, match: Match) -> _Place:
        """Where the terms stand closest together, among the parts that hold the most of them."""
        terms = self._matcher.terms
        best = _Place(Label("other"), "", NOWHERE)
        best_rank = 0, Closeness.ABSENT
        for piece in self._searched_pieces(match):
            term_count = sum(term.is_in(piece.folded) for term in terms)
            if term_count == 0 or term_count < best_rank[0]:
                continue
            place = self._place_in(piece)
            if (term_count, place.spot.closeness) > best_rank:
                best, best_rank = place, (term_count, place.spot.closeness)
            if place.spot.closeness is Closeness.TOGETHER:
                break
        return best

    def _place_in(self, piece: Piece) -> _Place:
        places = []
        for form in forms_of(piece.as_written, piece.label.markup):
            places.append(_Place(piece.label, form, self._snippets.best_spot(form)))
            if places[-1].spot.closeness is Closeness.TOGETHER:
                break
        return max(places, key=lambda place: place.spot.closeness)

    def _searched_pieces(self, match: Match) -> Iterator[Piece]:
        if match.number != THE_SESSION_ITSELF:
            for field in self._matcher.fields:
                yield from (piece for piece in match.pieces(field) if self._matcher.covers(piece.label))
        if self._matcher.wanted.scope == "everything" and match.number == number_for_session(match.log.summary()):
            yield from session_pieces(match.log)

    def _place_without_terms(self, match: Match) -> _Place:
        """The start of what the filters chose the question for, else of the first thing in the scope."""
        pieces = self._chosen_pieces(match) or self._searched_pieces(match)
        for piece in pieces:
            if text := piece.as_written:
                return _Place(piece.label, forms_of(text, piece.label.markup)[0].lstrip(), NOWHERE)
        return _Place(Label("q"), "", NOWHERE)

    def _chosen_pieces(self, match: Match) -> list[Piece]:
        wanted = self._matcher.wanted
        if wanted.scope == "commands" or wanted.per_call:
            return []  # the matcher covers only the commands that pass
        if match.call is not None:
            of_the_call = [piece for piece in match.pieces(TextField.TOOLS) if piece.label.number == match.call]
            return [piece for piece in of_the_call if wanted.calls.admits(piece.label)] or of_the_call
        if wanted.calls.failed:
            return [piece for piece in match.pieces(TextField.REST) if piece.label.kind == "error"]
        return []


def _command_of(match: Match, label: Label) -> str | None:
    commands = (piece for piece in match.pieces(TextField.COMMANDS) if piece.label.call_key == label.call_key)
    return next((preview(piece.as_written) for piece in commands), None)

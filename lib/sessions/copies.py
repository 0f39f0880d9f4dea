"""The one rule for an event that stands in several logs: it counts once, under the first log that holds it."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, TypeVar

from ..log.identity import Identity
from .entry import Entry

T = TypeVar("T")


class Holder(NamedTuple):
    """A log's claim to an event. Of several claims to one event, the least is the one that counts."""

    inherited: bool
    is_passed_over: bool
    created: int
    minus_last_time: int
    """Of two states of one session, the one that has gone further comes first."""
    is_copy: bool
    is_sound: bool
    """A damaged session comes before the one that was salvaged from it."""
    sid: str

    @staticmethod
    def of(session: Entry, *, inherited: bool, is_asked_about: bool = True) -> "Holder":
        """`is_asked_about` puts a session before others, since what it did itself is its own, whoever has a copy."""
        summary = session.summary
        return Holder(
            inherited=inherited,
            is_passed_over=not is_asked_about,
            created=session.header.created or 0,
            minus_last_time=-(session.updated() or 0),
            is_copy=session.is_copy,
            is_sound=not (summary and summary.damaged),
            sid=session.sid,
        )


def once_each(things: Iterable[T], claim_of: Callable[[T], tuple[Identity, Holder]]) -> list[T]:
    """The things, in their order, less those whose event counts under another log."""
    claims = [(thing, *claim_of(thing)) for thing in things]
    first: dict[Identity, Holder] = {}
    for _, identity, holder in claims:
        if holder < first.setdefault(identity, holder):
            first[identity] = holder
    return [thing for thing, identity, holder in claims if first[identity] == holder]

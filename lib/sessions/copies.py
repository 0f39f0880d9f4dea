"""The one rule for an event that stands in several logs: it counts once, under the first log that holds it."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple, TypeVar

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


def once_each(things: Sequence[T], identity_of: Callable[[T], Hashable], holder_of: Callable[[T], Holder]) -> list[T]:
    """The things, in their order, less those whose event counts under another log."""
    identities = list(map(identity_of, things))
    counts = Counter(identities)
    first: dict[Hashable, Holder] = {}
    for thing, identity in zip(things, identities, strict=True):
        if counts[identity] > 1:
            holder = holder_of(thing)
            first[identity] = min(holder, first.get(identity, holder))
    pairs = zip(things, identities, strict=True)
    return [thing for thing, identity in pairs if identity not in first or first[identity] == holder_of(thing)]

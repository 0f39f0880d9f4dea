"""Leaves out the matches that are copies of others. Only matches count, since a copy may hold more."""

from ..index.index import Index
from ..sessions.copies import Holder, once_each
from .hits import Match


def without_copies(index: Index, matches: list[Match]) -> list[Match]:
    """The matches, each question once. Raises UnusableEntryError."""
    if len(matches) < 2:
        return matches
    sql = """SELECT log, question, identity FROM questions
             WHERE identity IN (SELECT identity FROM questions GROUP BY 1 HAVING count(*) > 1)"""
    shared = {(log, number): identity for log, number, identity in index.select(sql)}
    if shared:
        matches = once_each(
            matches,
            lambda match: (shared.get(match.place, match.place), match.found.call),
            lambda match: Holder.of(match.session, inherited=match.inherited),
        )
    return _without_remnants(matches, set(shared))


def _without_remnants(matches: list[Match], shared: set[tuple[int, int]]) -> list[Match]:
    """Less the questions of damaged logs whose replies a sound one holds. With its prompt, a question loses its id."""
    damaged = [match for match in matches if match.log.summary().damaged and match.place not in shared]
    if not damaged:
        return matches
    # Copies nearly always keep the folder, which spares a look at most other logs.
    folders = {match.session.header.cwd for match in damaged}
    sound = [match for match in matches if match.session.header.cwd in folders and not match.log.summary().damaged]
    held = set[str]().union(*_replies_by_place(sound).values())
    remnants = {place for place, replies in _replies_by_place(damaged).items() if replies <= held}
    return [match for match in matches if match.place not in remnants]


def _replies_by_place(matches: list[Match]) -> dict[tuple[int, int], set[str]]:
    """The identities of the replies of those matching questions that have any."""
    places = {match.place for match in matches}
    replies: dict[tuple[int, int], set[str]] = {}
    for log, summary in {match.log.entry.id: match.log.summary() for match in matches}.items():
        for row in summary.inherited_calls + summary.model_calls:
            if row.purpose == "reply" and (place := (log, row.question or 0)) in places:
                replies.setdefault(place, set()).update(row.identities.split())
    return replies

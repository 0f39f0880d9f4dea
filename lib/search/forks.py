"""A fork holds copies of its parent's questions, and a search finds each question once."""

from ..index.index import Index
from .hits import Match

_POSSIBLE_COPIES = """SELECT log, question, coalesce(message_id, seq), time FROM questions
                      WHERE time IS NULL OR time IN (SELECT time FROM questions WHERE inherited)"""


def once_each(index: Index, matches: list[Match]) -> list[Match]:
    """The matches without a fork's repeated copies of a question. Raises UnusableEntryError.

    A copy is dropped only if its original, or an earlier copy, has matched, since the original may be gone, be damaged,
    or lie outside what is searched.
    """
    if not any(match.inherited for match in matches):
        return matches
    identities = {(log, number): (key, time) for log, number, key, time in index.select(_POSSIBLE_COPIES)}

    def identity_of(match: Match) -> object:
        place = match.log.entry.id, match.number
        return identities.get(place, (None, place))

    seen = {identity_of(match) for match in matches if not match.inherited}
    kept = []
    for match in matches:
        if match.inherited:
            if identity_of(match) in seen:
                continue
            seen.add(identity_of(match))
        kept.append(match)
    return kept

"""Orders matches by where the words are, how close together, whether they are whole words, how rare, and by age.

Every match gets a rough score from what the scan noted. Only the leaders are read again for the exact one.
"""

import math
from collections.abc import Iterator
from functools import cache
from itertools import islice, pairwise

from ..index.schema import TextField
from ..index.stored_log import StoredLog
from .hits import Match
from .matching import ELSEWHERE, IN_ANSWER, IN_PROMPT, THE_SESSION_ITSELF, Form, Matcher, start_of_answer, title_of
from .query import Term
from .text_cache import TextCache

_WEIGHTS = {IN_PROMPT: 6.0, IN_ANSWER: 3.0, ELSEWHERE: 1.0}
_TOGETHER = 2.0
_NEAR = 1.2
_IN_ONE_PASSAGE = 0.5
_WHOLE_WORDS = 1.0
_NEAR_BYTES = 60
_PASSAGE_BYTES = 300
_LEADERS = 200
_SAMPLED_LOGS = 100
_SAMPLED_QUESTIONS = 100
_RANKED_TERMS = 8
_PLACES_PER_TERM = 8
_SECTIONS_READ = 4

_Zone = tuple[int, bytes]
"""A text, and which of IN_PROMPT, IN_ANSWER and ELSEWHERE it is."""


def rarity(holding: int, among: int) -> float:
    """The weight of a word that so many of some questions hold."""
    return math.log(1 + (among + 1) / (holding + 0.5))


def is_whole_word(text: bytes, start: int, end: int) -> bool:
    """Whether no ASCII word goes on across either end. Chinese has no spaces, so it always counts as whole."""
    return not any(0 < at < len(text) and text[at - 1 : at + 1].isalnum() for at in (start, end))


class Ranker:
    def __init__(self, matcher: Matcher, text_cache: TextCache, logs: list[StoredLog]) -> None:
        """Raises UnusableEntryError."""
        self._matcher = matcher
        self._text_cache = text_cache
        self._shares = self._shares_by_rarity(logs)
        weightiest = sorted(range(len(self._shares)), key=lambda index: -self._shares[index])[:_RANKED_TERMS]
        self._terms = [(matcher.terms[index], self._shares[index]) for index in sorted(weightiest)]

    def _shares_by_rarity(self, logs: list[StoredLog]) -> list[float]:
        terms = self._matcher.terms
        if len(terms) == 1:
            return [1]
        spread = logs[:: max(1, len(logs) // _SAMPLED_LOGS)]
        places = [(log, number) for log in spread for number in log.all_numbers]
        sample = [
            self._text_cache.text_of(log, TextField.TALK, number, 0).text
            for log, number in places[:: max(1, len(places) // _SAMPLED_QUESTIONS)]
        ]
        weights = [rarity(sum(map(term.is_in, sample)), len(sample)) for term in terms]
        return [weight / sum(weights) for weight in weights]

    def best_first(self, matches: list[Match]) -> list[Match]:
        """The matches come newest first, and equally good ones stay so. Raises UnusableEntryError."""

        @cache
        def rough(zones: tuple[int, ...], form: Form) -> float:
            where = sum(_WEIGHTS[zone] * share for zone, share in zip(zones, self._shares, strict=True))
            return -round(where + _TOGETHER * form.is_together + _WHOLE_WORDS * form.are_whole_words, 1)

        scores = [rough(match.found.zones, match.found.form) for match in matches]
        order = sorted(range(len(matches)), key=scores.__getitem__)
        leaders = sorted(order[:_LEADERS], key=lambda index: (-round(self._exact(matches[index]), 1), index))
        return [matches[index] for index in leaders + order[_LEADERS:]]

    def _exact(self, match: Match) -> float:
        best = [0.0] * len(self._terms)
        closeness, most_closeness = 0.0, _TOGETHER if len(self._terms) > 1 else 0
        for zone, text in self._zones_of(match):
            places = [_places_of(term, text) for term, _ in self._terms]
            for index, spans in enumerate(places):
                if spans:
                    is_whole = any(is_whole_word(text, *span) for span in spans)
                    best[index] = max(best[index], _WEIGHTS[zone] + _WHOLE_WORDS * is_whole)
            closeness = max(closeness, _closeness(places))
            if closeness == most_closeness and min(best) >= _WEIGHTS[zone] + _WHOLE_WORDS:
                break  # the zones come best first
        total = sum(share for _, share in self._terms)
        return sum(score * share for score, (_, share) in zip(best, self._terms, strict=True)) / total + closeness

    def _zones_of(self, match: Match) -> Iterator[_Zone]:
        log, number, found = match.log, match.number, match.found
        yield IN_PROMPT, title_of(log.summary(), number) if TextField.TALK in self._matcher.fields else b""
        if number == THE_SESSION_ITSELF:
            return
        is_all_in_talk = ELSEWHERE not in found.zones
        for field in self._matcher.fields[: 1 if is_all_in_talk else None]:
            for section in (found.sections or log.sections_of(number))[:_SECTIONS_READ]:
                folded = self._text_cache.text_of(log, field, number, section)
                if found.call is not None:
                    yield from ((ELSEWHERE, text) for label, text in folded.pieces() if label.number == found.call)
                elif field is TextField.TALK:
                    start = start_of_answer(folded.text)
                    yield from [(IN_PROMPT, folded.text[:start])] * (self._matcher.wanted.scope != "a")
                    yield from [(IN_ANSWER, folded.text[start:])] * (self._matcher.wanted.scope != "q")
                else:
                    yield ELSEWHERE, folded.text


def _places_of(term: Term, text: bytes) -> list[tuple[int, int]]:
    return list(islice(term.spans_in(text), _PLACES_PER_TERM))


def _closeness(places: list[list[tuple[int, int]]]) -> float:
    """How near each term comes to the next, on average."""
    scores = []
    for these, next_ones in pairwise(places):
        gaps = [(start - end, begin - stop) for begin, end in these for start, stop in next_ones]
        distance = min((max(gap) for gap in gaps), default=math.inf)
        if any(0 <= forwards <= 4 for forwards, _ in gaps):
            scores.append(_TOGETHER)
        else:
            scores.append(_NEAR if distance <= _NEAR_BYTES else _IN_ONE_PASSAGE if distance <= _PASSAGE_BYTES else 0)
    return sum(scores) / max(1, len(scores))

"""Tries the rules on a text. One pass finds all their cues, so a further rule costs next to nothing."""

import re
from collections.abc import Iterator

from . import assignments, commands, keys, markup, people, prose, tables, web
from .known import tree_pattern
from .names import NAME_CUES, name_at
from .rule import Finder, Rule
from .spans import Span

CREDENTIAL_RULES = [*keys.RULES, *web.RULES, *commands.RULES, *prose.OTHER_RULES]
NAME_RULES = [*assignments.RULES, *markup.RULES, *prose.RULES, *tables.RULES]
PERSONAL_RULES = people.RULES


class Scanner:
    def __init__(self, rules: list[Rule]) -> None:
        cues: list[tuple[str, Finder]] = [(cue, rule.find) for rule in rules for cue in rule.cues.split("|")]
        cues += [(cue, _by_name) for cue in NAME_CUES]
        self._cue = re.compile(tree_pattern(sorted({cue for cue, _ in cues})))
        self._by_beginning = {cue: [each for each in cues if each[0].startswith(cue)] for cue, _ in cues}

    def spans(self, text: str) -> Iterator[Span]:
        lowered = text.replace("İ", "I").lower()  # no other letter changes its length
        last_found: dict[Finder, range] = {}
        at = 0
        while beginning := self._cue.search(lowered, at):
            at = beginning.start()
            for cue, find in self._by_beginning[beginning[0]]:
                if lowered.startswith(cue, at) and at not in last_found.get(find, ()):
                    for span in find(text, at):
                        last_found[find] = range(span.start, span.end)
                        yield span
            at += 1


def _by_name(text: str, at: int) -> Iterator[Span]:
    if name := name_at(text, at):
        for rule in NAME_RULES:
            yield from rule.find(name)


FOR_CREDENTIALS = Scanner(CREDENTIAL_RULES)
FOR_EVERYTHING = Scanner(CREDENTIAL_RULES + PERSONAL_RULES)

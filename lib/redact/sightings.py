"""What the rules have found so far, and which of it is to be masked wherever it stands."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from urllib.parse import quote, unquote

from .known import PREVIEW, KnownTexts
from .spans import KINDS, SecretKind, Span

_SHORTEST_SPREAD = 6
_SHORTEST_SPREAD_MIXTURE = 4
_SHORTEST_SPREAD_WORDS = 12
_EVERYDAY_WORD = re.compile(
    r"password|secret|postgres|example|default|changeme|admin|administrator|ubuntu|debian|runner|guest|owner|build"
    r"|docker|deploy|developer|server|system|tester|testing|users?|agent|lenovo|windows|python|mysql|redis|rabbitmq"
    r"|root|test|demo|dev|app|web|www|node|git|data|work|code|home|me|my|he|an|do|go|it|is|in|to|pi|pc|hp|dell|asus",
    re.IGNORECASE,
)
"""Common words. They are masked where they stand as a password or a user's name, but nowhere else."""


class Sightings:
    def __init__(self) -> None:
        self._by_text: dict[str, Span] = {}
        self._seen_whole: set[str] = set()
        """The texts that were seen whole. The others were seen only at the end of a short text, which may be cut."""
        self._known: KnownTexts | None = None
        self._by_spelling: dict[str, Span] = {}

    def note(self, span: Span, text: str) -> None:
        written = text[span.start : span.end]
        self._add(written, span)
        is_whole = len(text) > PREVIEW or text[span.end :] not in ("", "…", "...")
        if is_whole and written not in self._seen_whole:
            self._seen_whole.add(written)
            self._known = None

    def update(self, other: "Sightings") -> None:
        for written, span in other._by_text.items():
            self._add(written, span)
        self._seen_whole |= other._seen_whole
        self._known = None

    def _add(self, written: str, span: Span) -> None:
        before = self._by_text.get(written)
        if before is None or _weight(span) > _weight(before):
            self._by_text[written] = span
            self._known = None

    def find(self, text: str) -> Iterator[Span]:
        """The places in this text of the secrets that were found anywhere."""
        if self._known is None:
            self._by_spelling = self._spellings()
            self._known = KnownTexts(self._by_spelling)
        for start, end, whole in self._known.find(text):
            yield self._by_spelling[whole]._replace(start=start, end=end)

    def cut_starts(self) -> set[str]:
        """The texts that are only the start of another, as in a title that was cut."""
        return self._cut_starts_among(self._by_text)

    def _cut_starts_among(self, texts: Iterable[str]) -> set[str]:
        starts = {text for text, following in pairwise(sorted(texts)) if following.startswith(text)}
        return {text for text in starts - self._seen_whole if not text.isalpha()}

    def _spellings(self) -> dict[str, Span]:
        """Every spelling to mask wherever it stands. A text that is only the cut start of another is left out."""
        spread = {
            text: span for text, span in self._by_text.items() if span.spreads and _is_distinctive(text, span.kind)
        }
        for text in self._cut_starts_among(spread):
            del spread[text]
        others = {other: span for text, span in spread.items() for other in _other_spellings(text, span.kind)}
        return others | spread


def _weight(span: Span) -> tuple[bool, int]:
    return span.spreads, -KINDS.index(span.kind)


def _other_spellings(text: str, kind: SecretKind) -> list[str]:
    """Other spellings of a secret: a user's name in another case, or a password as escaped in a URL, code or XML."""
    if kind == "user":
        return [text.lower(), text.capitalize(), text.upper()]
    if kind not in ("password", "secret"):
        return []
    in_code = text.replace("\\", "\\\\").replace('"', '\\"')
    unescaped = re.sub(r"\\([\\\"'$!])", r"\1", text)
    in_address = [quote(text, safe="", errors="replace"), unquote(text)]
    part = re.sub(r"^[a-z][a-z0-9]{1,11}[/:](?=\w*\d)", "", text).rstrip(".")  # less a user's name, or a full stop
    others = [*in_address, part, in_code, unescaped, text.replace("&", "&amp;"), text.replace("&amp;", "&")]
    return [other for other in others if _is_distinctive(other, kind)]


def _is_distinctive(text: str, kind: SecretKind) -> bool:
    """Whether the same text elsewhere is likely to be the same thing."""
    if _EVERYDAY_WORD.fullmatch(text):
        return False
    if kind == "user":
        return len(text) > 1 and not text.isdigit()
    if kind == "secret" and text.isalpha() and text.islower():
        return len(text) >= _SHORTEST_SPREAD_WORDS
    is_a_mixture = re.search("[A-Za-z]", text) and re.search(r"\d", text)
    return len(text) >= (_SHORTEST_SPREAD_MIXTURE if is_a_mixture else _SHORTEST_SPREAD)

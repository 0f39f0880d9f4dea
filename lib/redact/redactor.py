"""Redaction in two passes: the first learns the secrets, so that the second can mask them wherever they stand."""

import hashlib
import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import TypeVar, cast

from ..log.values import to_utf8
from ..shown.terminal import without_codes
from .copying import with_texts_changed
from .keys import private_keys, service_keys, web_tokens
from .known import PREVIEW, KnownTexts
from .people import addresses, user_names
from .spans import SecretKind, Span
from .values import bearer_tokens, named_values, url_passwords, value_of_field

T = TypeVar("T")

_FINDERS: list[Callable[[str], Iterator[Span]]] = [
    private_keys,
    service_keys,
    web_tokens,
    url_passwords,
    named_values,
    bearer_tokens,
    addresses,
    user_names,
]
"""The first that finds a secret gives it its kind."""
_SHORTEST_FINDABLE = 6
_SHORTEST_SPREAD = 6
_SHORTEST_SPREAD_NAME = 5
_EVERYDAY_WORD = re.compile(
    r"password|secret|postgres|example|default|changeme|admin|administrator|ubuntu|debian|runner|guest|owner|build"
    r"|docker|deploy|developer|server|system|tester|testing|users?|agent|lenovo|windows|python",
    re.IGNORECASE,
)
"""As a password or a user's name they are masked, but not as the ordinary words that they are elsewhere."""


@dataclass(slots=True)
class Secret:
    id: str
    """Names it without giving it away, in an address or a shell's history."""
    kind: SecretKind
    text: str
    """Of a private key, its first line."""
    placeholder: str


class Redactor:
    """`mask` has further words to mask, in any case. `keep` has the ids or texts of secrets that are to stay."""

    def __init__(self, mask: Collection[str] = (), keep: Collection[str] = ()) -> None:
        words = sorted({line.strip() for word in mask for line in word.splitlines()} - {""}, key=len, reverse=True)
        self._words = re.compile("|".join(map(re.escape, words)), re.IGNORECASE) if words else None
        self._keep = set(keep)
        self._secrets: dict[str, Secret] = {}
        self._counts: Counter[SecretKind] = Counter()
        self._sightings: dict[str, Span] = {}
        """By their text."""
        self._seen_whole: set[str] = set()
        """The others were seen only at the end of a short text, where they may be cut."""
        self._known: KnownTexts | None = None

    @property
    def secrets(self) -> list[Secret]:
        """In the order in which they were found."""
        self._settled()
        return list(self._secrets.values())

    def secrets_in(self, text: str) -> list[Secret]:
        found = {span.secret: self._secret(span, text[span.start : span.end]) for span in self._all_spans(text, "")}
        return list(found.values())

    def learn(self, data: object) -> None:
        @cache
        def look_at(text: str, key: str) -> str:
            for form in dict.fromkeys([text, without_codes(text)]):
                for span in self._spans(form, key):
                    self._note(span, form)
            return text

        with_texts_changed(data, look_at)

    def learn_working_folder(self, path: str) -> None:
        """The name in this path is surely the user's, so it is masked outside paths too."""
        for span in user_names(path):
            self._note(span._replace(spreads=True), path)

    def masked(self, data: T) -> T:
        return cast(T, with_texts_changed(data, cache(self._masked_text)))

    def _spans(self, text: str, key: str) -> Iterator[Span]:
        if len(text) >= _SHORTEST_FINDABLE:
            for find in _FINDERS:
                yield from find(text)
        if key:
            yield from value_of_field(key, text)
        if self._words:
            for word in self._words.finditer(text):
                yield Span(*word.span(), "word", word[0].lower(), spreads=False)

    def _all_spans(self, text: str, key: str) -> list[Span]:
        """Those that the text gives away, and those that other texts did, from left to right."""
        known = self._settled().find(text)
        spans = [self._sightings[whole]._replace(start=start, end=end) for start, end, whole in known]
        spans += self._spans(text, key)
        return sorted(spans, key=lambda span: (span.start, -span.end))

    def _note(self, span: Span, text: str) -> None:
        written = text[span.start : span.end]
        before = self._sightings.get(written)
        if before is None or (span.spreads and not before.spreads):
            self._sightings[written] = span
        if len(text) > PREVIEW or text[span.end :] not in ("", "…", "..."):
            self._seen_whole.add(written)
        self._known = None

    def _settled(self) -> KnownTexts:
        """Numbers what was learnt. The cut start of a secret is no secret of its own."""
        if self._known is None:
            spread = {
                text for text, span in self._sightings.items() if span.spreads and _is_distinctive(text, span.kind)
            }
            starts = {text for text, following in pairwise(sorted(spread)) if following.startswith(text)}
            cut = {text for text in starts - self._seen_whole if not text.isalpha()}
            for text, span in self._sightings.items():
                if text not in cut:
                    self._secret(span, text)
            self._known = KnownTexts(spread - cut)
        return self._known

    def _secret(self, span: Span, written: str) -> Secret:
        if span.secret not in self._secrets:
            self._counts[span.kind] += 1
            self._secrets[span.secret] = Secret(
                id=hashlib.sha256(to_utf8(span.secret)).hexdigest()[:12],
                kind=span.kind,
                text=written,
                placeholder=f"REDACTED_{span.kind.upper()}_{self._counts[span.kind]}",
            )
        return self._secrets[span.secret]

    def _masked_text(self, text: str, key: str) -> str:
        spans = self._all_spans(text, key)
        plain = without_codes(text)
        if plain != text:
            # A colour in the middle of a secret hides it from the patterns, but not from a reader.
            plain_spans = self._all_spans(plain, key)
            if [span.secret for span in plain_spans] != [span.secret for span in spans]:
                text, spans = plain, plain_spans
        pieces = []
        done = 0
        for span in spans:
            if span.end <= done:
                continue
            secret = self._secret(span, text[span.start : span.end])
            if secret.id not in self._keep and secret.text not in self._keep:
                pieces += [text[done : span.start], secret.placeholder]
                done = span.end
        return "".join(pieces) + text[done:]


def _is_distinctive(text: str, kind: SecretKind) -> bool:
    """Whether the same text elsewhere is likely to be the same thing."""
    if _EVERYDAY_WORD.fullmatch(text):
        return False
    if kind == "user":
        return len(text) >= (_SHORTEST_SPREAD_NAME if text.isascii() else 2)
    may_be_a_word = kind == "secret" and text.isalpha() and text.islower()
    return len(text) >= (2 * _SHORTEST_SPREAD if may_be_a_word else _SHORTEST_SPREAD)

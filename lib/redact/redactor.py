"""Redaction in passes: `learn` finds secrets, `survey` lists those in the data to export, `masked` replaces them."""

import hashlib
import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Self, TypeVar, cast

from ..common.rendered.terminal import without_codes
from ..common.values import to_utf8
from .assignments import value_of_field
from .copying import with_texts_changed
from .scanning import FOR_CREDENTIALS, FOR_EVERYTHING
from .sightings import Sightings
from .spans import KINDS, SecretKind, Span

T = TypeVar("T")

_NO_CREDENTIALS = ("email", "user", "word")
_SHORTEST_FINDABLE = 5
_SHORTEST_REMEMBERED = 200


@dataclass(slots=True)
class Secret:
    id: str
    """A hash that names the secret without giving it away, for use in an address or a shell's history."""
    kind: SecretKind
    text: str
    """The secret's text. For a private key, it is only the first line."""
    placeholder: str

    @property
    def is_credential(self) -> bool:
        return self.kind not in _NO_CREDENTIALS

    def is_among(self, ids_or_texts: Collection[str]) -> bool:
        return self.id in ids_or_texts or self.text in ids_or_texts


class Redactor:
    """Masks credentials, and with `personal` also e-mail addresses and user names.

    `mask` has further words to mask, in any case. `keep` has the ids or texts of secrets that are to stay.
    """

    def __init__(self, mask: Collection[str] = (), keep: Collection[str] = (), *, personal: bool = True) -> None:
        words = sorted({line.strip() for word in mask for line in word.splitlines()} - {""}, key=len, reverse=True)
        self._words = re.compile("|".join(map(re.escape, words)), re.IGNORECASE) if words else None
        self._keep = set(keep)
        self._scanner = FOR_EVERYTHING if personal else FOR_CREDENTIALS
        self._clean: set[int] = set()
        """The hashes of long texts in which the rules have found nothing, so that a later pass need not try them."""
        self._secrets: dict[str, Secret] = {}
        self._counts: Counter[SecretKind] = Counter()
        self.sightings = Sightings()

    @property
    def secrets(self) -> list[Secret]:
        """The secrets in what was surveyed or masked, in the order in which they were found."""
        return list(self._secrets.values())

    def is_kept(self, secret: Secret) -> bool:
        return secret.is_among(self._keep)

    def knowing(self, sightings: Sightings) -> Self:
        """Share what other redactors have learnt and will learn."""
        self.sightings = sightings
        return self

    def learn(self, data: object) -> list[Span]:
        """Note what the rules find in the data, and return it."""
        found = []

        @cache
        def look_at(text: str, key: str) -> str:
            for form in dict.fromkeys([text, without_codes(text)]):
                for span in self._found_by_rules(form, key):
                    self.sightings.note(span, form)
                    found.append(span)
            return text

        with_texts_changed(data, look_at)
        return found

    def known_in(self, data: object) -> list[Span]:
        """The places in the data of what has been learnt. It tries no rule."""
        found: list[Span] = []

        def look_at(text: str, key: str) -> str:
            found.extend(self.sightings.find(without_codes(text)))
            return text

        with_texts_changed(data, look_at)
        return found

    def learn_working_folder(self, path: str) -> None:
        """Learn the user's name from a working folder. There it is certain, so it is masked outside paths too."""
        command = f"cd {path}"  # the rules believe a path that a shell uses, even if it looks like a route
        for span in self._scanner.spans(command):
            if span.kind == "user":
                self.sightings.note(span, command)

    def survey(self, data: object) -> list[Secret]:
        """The secrets in the data: those that the rules find in it, and those that were learnt earlier."""
        found: dict[str, Secret] = {}

        @cache
        def look_at(text: str, key: str) -> str:
            shown, spans = self._places(text, key)
            for span in sorted(spans, key=lambda span: KINDS.index(span.kind)):
                found[span.secret] = self._secret(span, shown)
            return text

        with_texts_changed(data, look_at)
        return list(found.values())

    def masked(self, data: T) -> T:
        return cast(T, with_texts_changed(data, cache(self._masked_text)))

    def _found_by_rules(self, text: str, key: str) -> Iterator[Span]:
        if len(text) >= _SHORTEST_FINDABLE and hash(text) not in self._clean:
            spans = list(self._scanner.spans(text))
            if not spans and len(text) >= _SHORTEST_REMEMBERED:
                self._clean.add(hash(text))
            yield from spans
        if key:
            yield from value_of_field(key, text)

    def _spans(self, text: str, key: str) -> list[Span]:
        """The spans of secrets in a text, from left to right, without those that lie within another that is masked."""
        spans = [*self.sightings.find(text), *self._found_by_rules(text, key)]
        if self._words:
            spans += [Span(*word.span(), "word", word[0].lower()) for word in self._words.finditer(text)]
        spans.sort(key=lambda span: (span.start, -span.end))
        outermost = []
        covered = 0
        for span in spans:
            if span.end > covered:
                outermost.append(span)
                if self._keep.isdisjoint([_id_of(span), text[span.start : span.end]]):
                    covered = span.end
        return outermost

    def _places(self, text: str, key: str) -> tuple[str, list[Span]]:
        """The text to mask and its spans. It loses its terminal codes if they change what is found."""
        spans = self._spans(text, key)
        plain = without_codes(text)
        if plain != text:
            # A colour in the middle of a secret hides it from the patterns, but not from a reader.
            plain_spans = self._spans(plain, key)
            if [span.secret for span in plain_spans] != [span.secret for span in spans]:
                return plain, plain_spans
        return text, spans

    def _secret(self, span: Span, text: str) -> Secret:
        if span.secret not in self._secrets:
            self._counts[span.kind] += 1
            self._secrets[span.secret] = Secret(
                id=_id_of(span),
                kind=span.kind,
                text=text[span.start : span.end] if span.kind in _NO_CREDENTIALS else span.secret,
                placeholder=f"REDACTED_{span.kind.upper()}_{self._counts[span.kind]}",
            )
        return self._secrets[span.secret]

    def _masked_text(self, text: str, key: str) -> str:
        text, spans = self._places(text, key)
        pieces = []
        done = 0
        for span in spans:
            secret = self._secret(span, text)
            if not self.is_kept(secret):
                pieces += [text[done : span.start], secret.placeholder]
                done = span.end
        return "".join(pieces) + text[done:]


def _id_of(span: Span) -> str:
    return hashlib.sha256(to_utf8(span.secret)).hexdigest()[:12]

"""Where in a text something was found, and where its words and lines begin."""

import re
from typing import Literal, NamedTuple, get_args

SecretKind = Literal["private_key", "key", "jwt", "authorization", "password", "secret", "email", "user", "word"]
KINDS: tuple[SecretKind, ...] = get_args(SecretKind)
"""The kinds, by priority: a text that several rules find gets the first of their kinds."""

_ESCAPES = (r"\\[nrt]", r"\\u[0-9a-fA-F]{4}", r"%[0-9a-fA-F]{2}", r"[\[\d]m")
"""Escapes that end in a letter or digit but are no part of the next word. The last is the end of a colour code."""
_WORD_START = re.compile("|".join(["(?<![A-Za-z0-9])", *(f"(?<={escape})" for escape in _ESCAPES)]))
_WORD_END = re.compile(r"(?![A-Za-z0-9])")
_ESCAPE_LETTERS = re.compile(r"[nrt]|u[0-9a-fA-F]{4}")


class Span(NamedTuple):
    start: int
    end: int
    kind: SecretKind
    secret: str
    """What identifies the secret. Spans with the same value get the same placeholder."""
    spreads: bool = True
    """Whether its text is to be masked in other places too, where nothing around it gives it away."""

    @staticmethod
    def of(start: int, value: str, kind: SecretKind) -> "Span":
        return Span(start, start + len(value), kind, value)


def starts_word(text: str, at: int) -> bool:
    """Whether no ASCII word goes on into this place. Chinese has no spaces, so it may come before."""
    return _WORD_START.match(text, at) is not None


def ends_word(text: str, at: int) -> bool:
    return _WORD_END.match(text, at) is not None


def run_before(text: str, end: int, characters: str, longest: int) -> int:
    """Where the run of these characters begins that stops at `end`. An escape such as `\\n` is no part of it."""
    window = max(0, end - longest)
    start = window + len(text[window:end].rstrip(characters))
    if start and text[start - 1] == "\\" and (escape := _ESCAPE_LETTERS.match(text, start, end)):
        return escape.end()
    return start


def line_before(text: str, at: int, longest: int = 200) -> str:
    """The part of the line before this place, cut to its last `longest` characters."""
    return text[max(0, at - longest) : at].rpartition("\n")[2]

"""Where in a text something was found.

Every pattern in this package begins with a literal, and does not fail once it has begun a run of unbounded length.
What it took is judged afterwards. That keeps time linear, whatever the text.
"""

import re
from typing import Literal, NamedTuple

SecretKind = Literal["key", "private_key", "jwt", "authorization", "password", "secret", "email", "user", "word"]
CREDENTIALS: tuple[SecretKind, ...] = ("key", "private_key", "jwt", "authorization", "password", "secret")

_ESCAPES = (r"\\[nrt]", r"\\u[0-9a-fA-F]{4}", r"%[0-9a-fA-F]{2}", r"[\[\d]m")
"""These end in a letter or digit, and are yet no part of the next word. The last is the end of a colour code."""


class Span(NamedTuple):
    start: int
    end: int
    kind: SecretKind
    secret: str
    """Equal for all places that get one placeholder."""
    spreads: bool = True
    """Whether its text is to be masked in other places too, where nothing around it gives it away."""


def at_word_start(literal: str) -> str:
    """A pattern for the literal where no ASCII word goes on into it. Chinese has no spaces, so it may come before."""
    text = re.escape(literal)
    after_escape = "|".join(f"(?<={escape}{text})" for escape in _ESCAPES)
    return f"{text}(?:(?<![A-Za-z0-9]{text})|{after_escape})"


_WORD_START = re.compile(at_word_start(""))
_WORD_END = re.compile(r"(?![A-Za-z0-9])")


def starts_word(text: str, at: int) -> bool:
    return _WORD_START.match(text, at) is not None


def ends_word(text: str, at: int) -> bool:
    return _WORD_END.match(text, at) is not None


def run_before(text: str, end: int, characters: str, longest: int) -> int:
    """Where the run of these characters begins that stops at `end`. An escape such as `\\n` is no part of it."""
    window = max(0, end - longest)
    start = window + len(text[window:end].rstrip(characters))
    if start and text[start - 1] == "\\" and (escape := re.match(r"[nrt]|u[0-9a-fA-F]{4}", text[start:end])):
        return start + escape.end()
    return start

"""The patterns by which the page marks a search's terms. The server decides what matches; the page only runs them."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from ..tools.kinds import MARKDOWN_TOOLS
from .query import Query
from .snippets import closeness_patterns

_SPECIAL = re.compile(r"[\\^$.*+?()[\]{}|/]")
_ANY_SPACE = r"(?:\s|\\[nrt])*"
"""A pattern for the gap between a phrase's words. Rendering may drop white space, and JSON escapes it."""


@dataclass(slots=True)
class Patterns:
    """Regular expressions for JavaScript's flags `su`, to be run on case-folded text as the page shows it."""

    each: list[str]
    """One pattern for each term."""
    any: str
    by_closeness: list[str]
    """Patterns that rank a match, best first: all terms together, two near each other, and any one alone."""
    markdown_tools: list[str]
    """The tools whose text is searched as Markdown, in which marks may stand inside a term."""


def patterns_for(terms: Sequence[str]) -> Patterns:
    """Raises QueryError."""
    each = [_term(term) for term in Query.of(terms).terms]
    _, _, any_term = ways = closeness_patterns(each, no_letter=r"[^\p{L}\p{N}]")
    return Patterns(each, any_term, list(ways), sorted(MARKDOWN_TOOLS))


def _term(term: str) -> str:
    """A pattern for the term in either of Unicode's normal forms."""
    spellings = [term, unicodedata.normalize("NFC", term).casefold(), unicodedata.normalize("NFD", term).casefold()]
    return "|".join(_spelling(spelling) for spelling in dict.fromkeys(spellings))


def _spelling(spelling: str) -> str:
    return _ANY_SPACE.join("".join(map(_character, word)) for word in spelling.split()) or r"\s+"


def _character(character: str) -> str:
    """A pattern for the character, also as JSON writes it in a tool's output."""
    literal = _SPECIAL.sub(r"\\\g<0>", character)
    if character in '\\"/':
        return rf"\\?{literal}"
    if character.isascii() and character.isalnum():
        return character
    escapes = dict.fromkeys(map(_as_escapes, [character, character.upper()]))
    return f"(?:{'|'.join([literal, *escapes])})"


def _as_escapes(text: str) -> str:
    units = text.encode("utf-16-be", "surrogatepass").hex(" ", 2)
    return "".join(rf"\\u{unit}" for unit in units.split())

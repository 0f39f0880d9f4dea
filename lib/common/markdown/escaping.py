"""Ways to put any text into Markdown without it being read as markup."""

import re

from ..rendered.terminal import without_codes
from .raw_html import without_html

# An underscore inside a word is no emphasis, so names in snake_case stay readable.
_MARKUP = re.compile(r"[\\`*\[\]<>]|(?<!\w)_|_(?!\w)")
_LINE_END = re.compile(r"\r+\n?")
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x84\x86-\x9f\u202d\u202e]")
"""U+0085 stays: it only ends a line, and without it two words would be joined."""
_END_OF_LIST = "[//]: #"
"""A link definition, which shows as nothing."""


def _printable(text: str) -> str:
    """The text without terminal codes. What a terminal would have overwritten stands on a line of its own."""
    return _CONTROLS.sub("", _LINE_END.sub("\n", without_codes(text)))


def plain(text: str) -> str:
    """The text on one line, with its markup escaped."""
    line = " ".join(_printable(text).split())
    return _MARKUP.sub(r"\\\g<0>", line)


def inline_code(text: str) -> str:
    line = " ".join(_printable(text).splitlines())
    if not line:
        return ""
    ticks = _backticks_around(line, at_least=1)
    padding = " " if "`" in line else ""  # keeps a backtick at either end apart from ours
    return f"{ticks}{padding}{line}{padding}{ticks}"


def code_block(text: str, language: str) -> str:
    text = _printable(text)
    ticks = _backticks_around(text, at_least=3)
    return f"{ticks}{language}\n{text}\n{ticks}"


def _backticks_around(text: str, at_least: int) -> str:
    """A run of backticks that is longer than any in the text."""
    longest = max((len(run) for run in re.findall("`+", text)), default=0)
    return "`" * max(at_least, longest + 1)


def quoted(text: str) -> str:
    """The text as a block quote, whose end also ends a code block that was left open in it."""
    text = _printable(text)
    if not text:
        return ""
    return without_html("\n".join(f"> {line}" if line else ">" for line in text.split("\n")))


def reply(markdown: str) -> str:
    """A model's Markdown as it is, but for its HTML and terminal codes."""
    text = without_html(_printable(markdown))
    # After a list, an indented line would be no code but part of the list's last item.
    return f"{_END_OF_LIST}\n\n{text}" if "<" in text and text.lstrip("\n").startswith((" ", "\t")) else text

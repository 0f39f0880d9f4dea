"""A log's text, shortened for rows."""

import re
from string import ascii_letters, digits, punctuation

PREVIEW_CHARACTERS = 200
_LEADING_THOUGHT = re.compile(r"\s*<think>.*?(?:</think>|\Z)\s*", re.DOTALL)


def preview(text: str) -> str:
    """The start of a text on one line: more than any row can show, so that the page can cut it to fit."""
    start = text.lstrip()[: 2 * PREVIEW_CHARACTERS]
    return " ".join(start.split())[:PREVIEW_CHARACTERS]


def without_cut_word(text: str) -> str:
    """A preview less the word at which it may have been cut. Half a credential would not be known as one."""
    return f"{text.rstrip(ascii_letters + digits + punctuation)}…" if len(text) == PREVIEW_CHARACTERS else text


def without_thought(reply: str) -> str:
    """A reply's text less the reasoning that some providers leave at its start."""
    thought = _LEADING_THOUGHT.match(reply)
    return reply[thought.end() :] if thought else reply


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"

"""Decodes JSON escapes anywhere in a text: a tool may print JSON among other text, or be cut off in the middle."""

import json
import re

_ESCAPES = re.compile(r'(?:\\(?:u[0-9a-fA-F]{4}|["\\/nrt]))++')
"""Matches a whole run of escapes, so that the two halves of a surrogate pair are decoded together."""
_HIDES_A_CHARACTER = re.compile(r'\\(?:u[0-9a-fA-F]{4}|["\\/])')


def unescaped(text: str) -> str:
    """The text with its JSON escapes decoded, unless all of them are white space: `C:\\temp` is a path."""
    if "\\" not in text or not _HIDES_A_CHARACTER.search(text):
        return text
    return _ESCAPES.sub(_decoded, text)


def _decoded(escapes: re.Match[str]) -> str:
    return str(json.loads(f'"{escapes[0]}"'))

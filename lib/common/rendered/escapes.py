"""JSON's escapes, wherever they stand: a tool may print JSON among other text, or be cut off in the middle of it."""

import json
import re

_ESCAPES = re.compile(r'(?:\\(?:u[0-9a-fA-F]{4}|["\\/nrt]))++')
"""A whole run, so that the two halves of a surrogate pair are decoded together."""
_HIDES_A_CHARACTER = re.compile(r'\\(?:u[0-9a-fA-F]{4}|["\\/])')


def unescaped(text: str) -> str:
    """Text whose only escapes are those of white space stays as it is: `C:\\temp` is a path."""
    if "\\" not in text or not _HIDES_A_CHARACTER.search(text):
        return text
    return _ESCAPES.sub(_decoded, text)


def _decoded(escapes: re.Match[str]) -> str:
    return str(json.loads(f'"{escapes[0]}"'))

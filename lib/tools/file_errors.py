"""What the error of one of DSH's file tools gives away about the file."""

import re
from dataclasses import dataclass

from ..common.values import Json, as_str

_CANNOT = re.compile(
    r'cannot \w+ "(?P<path>[^"\n]+)": (?:(?P<missing>not found|file no longer exists)|file changed since it was read)'
)
_MISCOUNTED = re.compile(r'old_string (?:was not found|matched (?P<count>\d{1,9}) times) in "(?P<path>[^"\n]+)"')


@dataclass(frozen=True, slots=True)
class Missing:
    """The file does not exist."""


@dataclass(frozen=True, slots=True)
class Touched:
    """Something has written to the file since this session last saw it, if only the same text."""


@dataclass(frozen=True, slots=True)
class Occurs:
    """The file holds a text just so many times."""

    text: str
    count: int


Hint = Missing | Touched | Occurs


def hints_in(error: str, arguments: Json) -> dict[str, Hint]:
    """The hint for each file that an error names. A rejected patch may name several."""
    hints: dict[str, Hint] = {}
    for match in _CANNOT.finditer(error):
        hints[match["path"]] = Missing() if match["missing"] else Touched()
    if (miscounted := _MISCOUNTED.search(error)) and (sought := as_str(arguments.get("old_string"))):
        hints[miscounted["path"]] = Occurs(sought, int(miscounted["count"] or 0))
    return hints

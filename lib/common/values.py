"""JSON from a log: parsed within limits, and read without trusting any field's type."""

import json
import math
import re
from typing import Any

Json = dict[str, Any]

MAX_DEPTH = 200
MAX_CONTAINERS = 1_000_000
"""The most arrays and objects in a row. Its size alone does not bound its memory: parsed, `[],` grows twentyfold."""
SAFE_INTEGER = 2**53
_SPACE = " \t\r\n"
_STRING_OR_OPENER = re.compile(rb'"(?:[^"\\]++|\\.)*+"?|(?P<opener>[\[{])')


class TooDeepError(ValueError):
    """JSON that nests beyond MAX_DEPTH."""


class TooLargeError(ValueError):
    """JSON with more than MAX_CONTAINERS arrays and objects."""


def _finite(text: str) -> float | None:
    number = float(text)
    return number if math.isfinite(number) else None


def _refuse_constant(name: str) -> None:
    raise ValueError(f"{name} is not JSON")


_decoder = json.JSONDecoder(parse_float=_finite, parse_constant=_refuse_constant)


def parse_json(raw: bytes) -> Any:
    """Parse JSON within the limits. Raises ValueError, or its UnicodeDecodeError, TooDeepError or TooLargeError."""
    # Counting brackets, those in strings too, is cheap and clears nearly every row of both limits.
    brackets = _count_openers(raw) if len(raw) > 2 * MAX_DEPTH else 0
    if brackets > MAX_CONTAINERS:
        _check_containers(raw)
    text = raw.decode("utf-8", "surrogatepass").removeprefix("\ufeff").lstrip(_SPACE)
    try:
        value, end = _decoder.raw_decode(text)
    except RecursionError:
        raise TooDeepError from None
    if text[end:].strip(_SPACE):
        raise ValueError("text follows the JSON value")
    if brackets > MAX_DEPTH:
        _check_depth(value)
    return value


def _count_openers(raw: bytes) -> int:
    """Count the opening brackets and braces. `replace` finds a rare byte several times as fast as `count` does."""
    return len(raw) - len(raw.replace(b"{", b"").replace(b"[", b""))


def _check_containers(raw: bytes) -> None:
    containers = 0
    for match in _STRING_OR_OPENER.finditer(raw):
        containers += match["opener"] is not None
        if containers > MAX_CONTAINERS:
            raise TooLargeError


def _check_depth(value: Any) -> None:
    level = _containers_among([value])
    for _ in range(MAX_DEPTH):
        children: list[Any] = []
        for container in level:
            children += container.values() if type(container) is dict else container
        level = _containers_among(children)
        if not level:
            return
    raise TooDeepError


def _containers_among(values: list[Any]) -> list[Any]:
    return [value for value in values if type(value) is dict or type(value) is list]


def embedded_json(text: str) -> Any:
    """The value of JSON that a log holds inside a string, or None if it is not JSON."""
    try:
        return parse_json(to_utf8(text))
    except ValueError:
        return None


def to_utf8(text: str) -> bytes:
    """Bytes that decode back to the same text, even if it holds a lone surrogate."""
    return text.encode("utf-8", "surrogatepass")


def _fields(value: Any) -> Json:
    return {name: getattr(value, name) for name in value.__dataclass_fields__}


def dump_json(value: Any, indent: int | None = None) -> bytes:
    """UTF-8 JSON of plain values and dataclasses. A lone surrogate becomes its JSON escape."""
    separators = (",", ": " if indent else ":")
    text = json.dumps(
        value, ensure_ascii=False, separators=separators, indent=indent, default=_fields, check_circular=False
    )
    return text.encode("utf-8", "backslashreplace")


def as_dict(value: Any) -> Json:
    return value if type(value) is dict else {}


def as_list(value: Any) -> list[Any]:
    return value if type(value) is list else []


def as_dicts(value: Any) -> list[Json]:
    return [item for item in value if type(item) is dict] if type(value) is list else []


def as_str(value: Any) -> str | None:
    return value if type(value) is str else None


def as_int(value: Any) -> int | None:
    """The value as an integer, less any fraction. None unless it is a number in JavaScript's safe range."""
    if type(value) is int:
        return value if -SAFE_INTEGER < value < SAFE_INTEGER else None
    return int(value) if type(value) is float and abs(value) < SAFE_INTEGER else None


def dig(value: Any, *path: str) -> Any:
    for key in path:
        value = value.get(key) if type(value) is dict else None
    return value


def sum_known(counts: list[int | None]) -> int | None:
    """The sum of the counts that are known; None if none is."""
    known = [count for count in counts if count is not None]
    return sum(known) if known else None

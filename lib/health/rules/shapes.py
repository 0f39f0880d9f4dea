"""A small language for what a JSON value must look like."""

from collections.abc import Callable, Mapping
from contextvars import ContextVar
from typing import Any

from ...common.values import SAFE_INTEGER

Shape = Callable[[Any], str | None]
"""A check of a value. It gives None if the value fits, or else the path to the flaw: "" for the value itself."""


_PASSES_NOVELTIES = ContextVar("passes_novelties", default=False)


def but_for_novelties(shape: Shape, value: Any) -> str | None:
    """A value's flaw if further fields, further choices and later versions are allowed, which a newer DSH may have."""
    token = _PASSES_NOVELTIES.set(True)
    try:
        return shape(value)
    finally:
        _PASSES_NOVELTIES.reset(token)


def such_that(fits: Callable[[Any], object]) -> Shape:
    return lambda value: None if fits(value) else ""


def is_integer(value: Any) -> bool:
    """Whether the value is a safe integer to JavaScript, for which 1.0 is one too."""
    return (type(value) is int or (type(value) is float and value.is_integer())) and abs(value) < SAFE_INTEGER


def _is_lenient() -> bool:
    return _PASSES_NOVELTIES.get()


ANY = such_that(lambda value: True)
NOVELTY = such_that(lambda value: _is_lenient())
"""Whatever only a newer DSH could have written."""
NEVER = such_that(lambda value: False)
TEXT = such_that(lambda value: type(value) is str)
NAME = such_that(lambda value: type(value) is str and value)
FLAG = such_that(lambda value: type(value) is bool)
TRUE = such_that(lambda value: value is True)
NULL = such_that(lambda value: value is None)
NUMBER = such_that(lambda value: type(value) in (int, float))
INTEGER = such_that(is_integer)
COUNT = such_that(lambda value: is_integer(value) and value >= 0)
POSITIVE = such_that(lambda value: is_integer(value) and value > 0)
OBJECT = such_that(lambda value: type(value) is dict)
LIST = such_that(lambda value: type(value) is list)
NOT_EMPTY = such_that(lambda value: value not in ([], {}))
CALL_ID = such_that(lambda value: True)
"""A call's id. Anything passes here, even none: wrong or missing ids can be repaired, so `pairing.py` judges them."""


def word(words: str) -> Shape:
    """A string that is one of these words, which are separated by spaces."""
    allowed = frozenset(words.split())
    return such_that(lambda value: type(value) is str and value in allowed)


def choice(words: str) -> Shape:
    """A string that is one of these words, to which a newer DSH may add."""
    return either(word(words), all_of(NAME, NOVELTY))


def version(*known: int) -> Shape:
    return either(number(*known), such_that(lambda value: is_integer(value) and value > max(known) and _is_lenient()))


def number(*allowed: int) -> Shape:
    return such_that(lambda value: is_integer(value) and value in allowed)


def list_of(shape: Shape) -> Shape:
    def flaw(value: Any) -> str | None:
        if type(value) is not list:
            return ""
        for index, item in enumerate(value):
            if (inner := shape(item)) is not None:
                return f"[{index}]{inner}"
        return None

    return flaw


def having(fields: Mapping[str, Shape]) -> Shape:
    """An object with these fields, and any others. A name that ends in `?` may be absent."""
    checks = [(name.removesuffix("?"), name.endswith("?") or shape is CALL_ID, shape) for name, shape in fields.items()]

    def flaw(value: Any) -> str | None:
        if type(value) is not dict:
            return ""
        for name, is_optional, shape in checks:
            if name in value:
                if (inner := shape(value[name])) is not None:
                    return f".{name}{inner}"
            elif not is_optional:
                return f".{name}"
        return None

    return flaw


def exactly(fields: Mapping[str, Shape]) -> Shape:
    """An object with these fields and no others. A name that ends in `?` may be absent."""
    allowed = frozenset(name.removesuffix("?") for name in fields)

    def other_field(value: Any) -> str | None:
        return None if allowed.issuperset(value) or _is_lenient() else f".{min(value.keys() - allowed)}"

    return all_of(having(fields), other_field)


def all_of(*shapes: Shape) -> Shape:
    """A value that fits all these shapes. They are checked in order, so each may rely on those before it."""

    def flaw(value: Any) -> str | None:
        for shape in shapes:
            if (found := shape(value)) is not None:
                return found
        return None

    return flaw


def either(usual: Shape, other: Shape) -> Shape:
    def flaw(value: Any) -> str | None:
        found = usual(value)
        return None if found is None or other(value) is None else found

    return flaw


def by(key: str, shapes: Mapping[str, Shape], otherwise: Shape | None = None) -> Shape:
    """An object whose shape one of its fields chooses. Several words, separated by spaces, may share a shape."""
    table = {each: shape for words, shape in shapes.items() for each in words.split()}

    def flaw(value: Any) -> str | None:
        if type(value) is not dict:
            return ""
        chosen = value.get(key)
        shape = table.get(chosen, otherwise) if type(chosen) is str else otherwise
        return shape(value) if shape else f".{key}"

    return flaw


def where(name: str, fits: Callable[[Any], object]) -> Shape:
    """A condition on an object as a whole, for which the field `name` is blamed."""
    return lambda value: None if fits(value) else f".{name}"

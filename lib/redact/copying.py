"""A copy of dataclasses and JSON values in which every text has gone through one function."""

from collections.abc import Callable
from copy import copy
from typing import Any

from ..common.values import dump_json
from .names import Meaning, meaning_of

Change = Callable[[str, str], str]
"""Takes a text, and the key that JSON holds it under, if any."""

_OUR_OWN_WORDS = {"kind", "status", "state", "end", "outcome", "calls_revision"}
"""Fields that are never changed, since they hold our own words and the renderers depend on them."""
_NAMES_A_VALUE = ("name", "key", "selector")
_JSON_OF = {"arguments_text": "arguments", "meta_text": "meta"}


def with_texts_changed(value: Any, change: Change, key: str = "") -> Any:
    if type(value) is str:
        return change(value, key)
    if type(value) is list or type(value) is tuple:
        return type(value)([with_texts_changed(item, change, key) for item in value])
    if type(value) is dict:
        return {change(name, ""): _member(value, name, change) for name in value}
    if hasattr(value, "__dataclass_fields__"):
        return _dataclass(value, change)
    return value


def _member(members: dict[str, Any], name: str, change: Change) -> Any:
    value = members[name]
    if name == "value":  # as in {"name": "DB_PASSWORD", "value": …}
        name = next((members[key] for key in _NAMES_A_VALUE if type(members.get(key)) is str), name)
    if type(value) is int and meaning_of(name[-80:]) == Meaning("password"):
        changed = change(str(value), name)
        return value if changed == str(value) else changed
    return with_texts_changed(value, change, name)


def _dataclass(original: Any, change: Change) -> Any:
    changed = copy(original)
    for name in original.__dataclass_fields__:
        value = getattr(original, name)
        if not value or type(value) in (int, bool) or name in _OUR_OWN_WORDS:
            continue
        if name == "hunks":
            value = [_hunk(lines, change) for lines in value]
        elif name in _JSON_OF and type(getattr(original, _JSON_OF[name])) in (dict, list):
            # JSON's escapes could hide a secret, so it is written anew from the parsed value.
            parsed = getattr(changed, _JSON_OF[name])
            if parsed != getattr(original, _JSON_OF[name]):
                value = dump_json(parsed).decode()
        else:
            value = with_texts_changed(value, change)
        object.__setattr__(changed, name, value)  # some are frozen
    return changed


def _hunk(lines: list[str], change: Change) -> list[str]:
    """A hunk with its text changed. The lines are joined without their diff marks, since a private key spans many."""
    texts = change("\n".join(line[1:] for line in lines), "").split("\n")
    if len(texts) != len(lines):  # terminal codes were taken out, and some of those end a line
        texts = [change(line[1:], "") for line in lines]
    return [line[:1] + text for line, text in zip(lines, texts, strict=True)]

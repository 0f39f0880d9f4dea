"""Turns a call's arguments into a one-line summary, and into text to search."""

from collections.abc import Iterator
from typing import Any

from ..common.previews import preview
from ..common.values import Json, as_dict, as_dicts, as_list, as_str, dig, embedded_json
from .kinds import ToolKind, kind_of

_PATH_KEYS = ("file_path", "path", "filePath", "file", "filename")
_SUMMARY_KEYS = ("command", "pattern", "url", "query", "description", "name", "title", "objective", "plan", "message")
_BULKY_KEYS = ("patch", "diff", "input")


def first_text(arguments: Json, keys: tuple[str, ...]) -> str | None:
    """The first of these arguments that is text and not empty."""
    for key in keys:
        if text := as_str(arguments.get(key)):
            return text
    return None


def path_in(arguments: Json) -> str | None:
    return first_text(arguments, _PATH_KEYS)


class ParsedArguments:
    """A call's arguments, which the model may not have written as valid JSON."""

    def __init__(self, name: str | None, text: str) -> None:
        parsed = embedded_json(text)
        self.value: Any = text if parsed is None else parsed
        self.fields = as_dict(parsed)
        self.path = path_in(self.fields)
        self.summary = preview(text) if parsed is None else _summary_of(name, self.fields)


def _summary_of(name: str | None, arguments: Json) -> str:
    """One line that says what a call is about."""
    if todos := as_dicts(arguments.get("todos")):
        return preview(_progress(todos))
    for candidate in _candidates(name, arguments):
        if text := as_str(candidate):
            return preview(text)
    return ""


def _progress(todos: list[Json]) -> str:
    done = sum(todo.get("status") == "completed" for todo in todos)
    active = [as_str(todo.get("content")) or "" for todo in todos if todo.get("status") == "in_progress"]
    return f"{done}/{len(todos)} {active[0] if active else ''}"


def _candidates(name: str | None, arguments: Json) -> Iterator[Any]:
    """The values that might describe a call, the most informative first."""
    listed = [
        *as_list(arguments.get("queries")),
        *(question.get("question") for question in as_dicts(arguments.get("questions"))),
        *(file.get("path") for file in as_dicts(arguments.get("files"))),
    ]
    yield " · ".join(entry for entry in listed if type(entry) is str and entry)
    yield dig(arguments, "meta", "name")
    if kind_of(name) is ToolKind.TERMINAL:
        yield arguments.get("text")
    if kind_of(name) not in (ToolKind.SHELL, ToolKind.FILE_SEARCH):  # their path only says where they work
        yield path_in(arguments)
    yield first_text(arguments, _SUMMARY_KEYS)
    yield from (value for key, value in arguments.items() if key not in _BULKY_KEYS)


def command_in(name: str | None, arguments: Any) -> str | None:
    """What a call runs: a shell command, or the program of a `run_code`. A plugin's tool may run commands too."""
    kind = kind_of(name)
    if kind is ToolKind.CODE:
        return as_str(dig(arguments, "code"))
    if kind is ToolKind.TERMINAL:
        return as_str(dig(arguments, "text"))
    return as_str(dig(arguments, "command")) if kind in (ToolKind.SHELL, ToolKind.OTHER) else None


def searchable_text(name: str | None, arguments: Any) -> str:
    """A call's name and the values of its arguments, so that `C:\\Users` is found without JSON's escapes."""
    lines = [name or ""]
    _collect_values(arguments, lines)
    return "\n".join(lines)


def _collect_values(value: Any, found: list[str]) -> None:
    if type(value) is str:
        found.append(value)
    elif type(value) is dict or type(value) is list:
        for item in value.values() if type(value) is dict else value:
            _collect_values(item, found)
    elif value is not None:
        found.append(str(value))

"""Writes static/types.d.ts: the API's types for the page, from the return annotations of the routes.

python -m scripts.api_types
"""

import json
import types
from collections import abc
from dataclasses import fields, is_dataclass
from enum import Enum
from typing import Any, Literal, NewType, Union, get_args, get_origin, get_type_hints

from lib.common.assets import STATIC
from lib.export.transcript import HtmlExport
from lib.web.messages import HttpResponse
from lib.web.replies import ErrorReply
from lib.web.routes import ROUTES

TARGET = STATIC / "types.d.ts"
OTHER_DATA = (ErrorReply, HtmlExport)
"""The types that the page reads although no route returns them."""

_HEADER = "// Generated from the server's dataclasses by `python -m scripts.api_types`. Do not edit."
_SCALARS = {
    str: "string",
    int: "number",
    float: "number",
    bool: "boolean",
    None: "null",
    types.NoneType: "null",
    Any: "unknown",
    object: "unknown",
}


class Translator:
    """Turns Python annotations into TypeScript, and collects the dataclasses that they name.

    Interfaces and the members of unions are sorted, so that the output depends neither on Python's version nor on
    where a class is defined.
    """

    def __init__(self) -> None:
        self._classes: dict[str, type] = {}
        self._fields: dict[str, dict[str, str]] = {}

    def type_of(self, annotation: Any) -> str:
        alternatives = self._alternatives(annotation)
        return " | ".join(sorted(alternatives, key=lambda name: (name == "null", name)))

    def interfaces(self) -> dict[str, dict[str, str]]:
        """The fields, inherited ones included, of each dataclass that has been named so far."""
        return dict(sorted(self._fields.items()))

    def _alternatives(self, annotation: Any) -> set[str]:
        """The members of the union that an annotation stands for. Most have only one."""
        origin = get_origin(annotation)
        if origin in (Union, types.UnionType):
            return {name for member in get_args(annotation) for name in self._alternatives(member)}
        if origin is Literal:
            return {_literal(value) for value in get_args(annotation)}
        if isinstance(annotation, NewType):
            return self._alternatives(annotation.__supertype__)
        if isinstance(annotation, type) and issubclass(annotation, Enum):
            return {_literal(member) for member in annotation}
        return {self._single(annotation)}

    def _single(self, annotation: Any) -> str:
        origin = get_origin(annotation)
        arguments = get_args(annotation)
        if annotation in _SCALARS:
            return _SCALARS[annotation]
        if isinstance(annotation, type) and is_dataclass(annotation):
            return self._interface(annotation)
        if origin in (list, abc.Sequence):
            return self._array(arguments[0])
        if origin is tuple and arguments[1:] == (...,):
            return self._array(arguments[0])
        if origin is tuple:
            return f"[{', '.join(self.type_of(argument) for argument in arguments)}]"
        if origin in (dict, abc.Mapping):
            return f"{{ [key: string]: {self.type_of(arguments[1])} }}"  # JSON has no other keys than strings
        raise TypeError(f"{annotation!r} has no JSON form that is known here.")

    def _array(self, item: Any) -> str:
        is_union = len(self._alternatives(item)) > 1
        return f"({self.type_of(item)})[]" if is_union else f"{self.type_of(item)}[]"

    def _interface(self, cls: type) -> str:
        name = cls.__name__
        if name not in self._classes:
            self._classes[name] = cls  # before its fields, which may name the class itself
            hints = get_type_hints(cls)
            self._fields[name] = {field.name: self.type_of(hints[field.name]) for field in fields(cls)}
        elif self._classes[name] is not cls:
            raise TypeError(f"Both {self._classes[name].__module__} and {cls.__module__} define {name}. Rename one.")
        return name


def _literal(value: object) -> str:
    return json.dumps(value.value if isinstance(value, Enum) else value)


def reply_types() -> dict[str, Any]:
    """The return annotation of each route that replies with JSON, by method and path."""
    annotations = {f"{route.method} {route.path}": get_type_hints(route.handler)["return"] for route in ROUTES}
    return {name: annotation for name, annotation in annotations.items() if annotation is not HttpResponse}


def _declare(name: str, members: dict[str, str]) -> str:
    lines = [f"    {member}: {member_type};" for member, member_type in members.items()]
    return "\n".join([f"  interface {name} {{", *lines, "  }"])


def declarations() -> str:
    """The text of types.d.ts. Its namespace keeps names such as Request and Image apart from the DOM's."""
    translator = Translator()
    routes = {json.dumps(name): translator.type_of(reply) for name, reply in reply_types().items()}
    for cls in OTHER_DATA:
        translator.type_of(cls)
    blocks = [_declare("Routes", routes)]
    blocks += [_declare(name, members) for name, members in translator.interfaces().items()]
    body = "\n\n".join(blocks)
    return f"{_HEADER}\n\ndeclare namespace Api {{\n{body}\n}}\n"


def main() -> None:
    TARGET.write_text(declarations(), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()

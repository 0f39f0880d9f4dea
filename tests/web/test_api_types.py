"""The page's types are generated from the routes, and are up to date."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, is_dataclass, make_dataclass
from enum import StrEnum
from typing import Any, ClassVar, Literal, NewType, Optional

import pytest

from scripts.api_types import TARGET, Translator, declarations, reply_types

Ended = Literal["ok", "failed"]


class Colour(StrEnum):
    RED = "red"
    BLUE = "blue"


@dataclass
class Base:
    LIMIT: ClassVar[int] = 3
    name: str


@dataclass
class Tree(Base):
    children: list["Tree"]
    leaf: "Leaf | None"


@dataclass
class Leaf:
    weight: float


def test_the_generated_file_is_up_to_date():
    assert TARGET.read_text(encoding="utf-8") == declarations(), "Run `python -m scripts.api_types`."


def test_every_json_route_returns_a_dataclass():
    assert [route for route, reply in reply_types().items() if not is_dataclass(reply)] == []


@pytest.mark.parametrize(
    ("annotation", "expected"),
    [
        (bool, "boolean"),
        (Any, "unknown"),
        (None | str | int | float, "number | string | null"),
        (Optional[str], "string | null"),  # noqa: UP045
        (Ended | None, '"failed" | "ok" | null'),
        (Literal[Ended, "running", 1, True], '"failed" | "ok" | "running" | 1 | true'),
        (Colour, '"blue" | "red"'),
        (Literal[Colour.RED], '"red"'),
        (NewType("Id", str), "string"),
        (list[list[str]], "string[][]"),
        (Sequence[Ended], '("failed" | "ok")[]'),
        (tuple[int | None, ...], "(number | null)[]"),
        (list[tuple[int, str]], "[number, string][]"),
        (dict[str, Any], "{ [key: string]: unknown }"),
        (Mapping[int, list[int]] | None, "{ [key: string]: number[] } | null"),
    ],
)
def test_an_annotation_becomes_typescript(annotation, expected):
    assert Translator().type_of(annotation) == expected


def test_a_dataclass_brings_its_inherited_fields_and_the_classes_that_it_names():
    translator = Translator()
    assert translator.type_of(Tree) == "Tree"
    assert translator.interfaces() == {
        "Leaf": {"weight": "number"},
        "Tree": {"name": "string", "children": "Tree[]", "leaf": "Leaf | null"},
    }


@pytest.mark.parametrize("annotation", [bytes, set[str], dict, list], ids=str)
def test_what_json_cannot_hold_or_says_too_little_is_refused(annotation):
    with pytest.raises(TypeError, match="no JSON form"):
        Translator().type_of(annotation)


def test_two_classes_of_one_name_are_refused():
    with pytest.raises(TypeError, match="define Leaf"):
        Translator().type_of(tuple[Leaf, make_dataclass("Leaf", [])])

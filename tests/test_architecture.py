"""Imports point one way, and the page has every word in every language."""

import ast
import re
import sys

import pytest

from lib.cli.health import WORDS

from .support import ROOT

LAYERS = [
    {"log", "assets"},
    {"cache", "views", "home"},
    {"sessions", "demo"},
    {"dsh"},
    {"search", "export", "health"},
    {"web"},
    {"cli"},
]
RANK = {name: rank for rank, names in enumerate(LAYERS) for name in names}
MODULES = [path for path in sorted((ROOT / "lib").rglob("*.py")) if path != ROOT / "lib" / "__init__.py"]
SCRIPTS = [path for path in (ROOT / "static").rglob("*.js") if "vendor" not in path.parts]


def imports(path):
    """Those within lib, by their top package, and the others."""
    package = path.relative_to(ROOT / "lib").parts[:-1]
    inner, outer = set(), set()
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.level:
            inner.add([*package[: len(package) - node.level + 1], *(node.module or "").split(".")][0])
        elif isinstance(node, (ast.Import, ast.ImportFrom)):
            names = [node.module] if isinstance(node, ast.ImportFrom) else [alias.name for alias in node.names]
            outer.update(name.split(".")[0] for name in names)
    return inner - {""}, outer


def test_imports_point_one_way_and_stay_in_the_standard_library():
    for path in MODULES:
        own = path.relative_to(ROOT / "lib").parts[0].removesuffix(".py")
        inner, outer = imports(path)
        assert all(RANK[name] < RANK[own] for name in inner - {own}), path
        assert outer <= sys.stdlib_module_names | {"compression", "backports"}, path
        if own == "views":
            assert not outer & {"os", "time", "socket", "pathlib", "datetime", "threading"}, path


def test_the_renderer_fetches_nothing_and_imports_only_by_bare_names():
    sources = {path.name: path.read_text(encoding="utf-8") for path in SCRIPTS if "render" in path.parts}
    assert [name for name, source in sources.items() if re.search(r'fetch\(|from "[./]', source)] == []


def words(code):
    text = (ROOT / "static" / "locales" / f"{code}.js").read_text(encoding="utf-8")
    return dict(re.findall(r"""^  "?([\w.-]+)"?:\s+["'](.*)["'],$""", text, re.MULTILINE))


@pytest.mark.parametrize("code", [path.stem for path in (ROOT / "static" / "locales").glob("*.js")])
def test_no_translation_is_missing(code):
    def placeholders(table):
        return {key: set(re.findall(r"\{(\w+)\}", value)) for key, value in table.items()}

    code_text = "\n".join(path.read_text(encoding="utf-8") for path in SCRIPTS if "locales" not in path.parts)
    used = set(re.findall(r'\b(?:t|count|link)\(\s*"([\w.-]+)"', code_text)) | {f"problem.{kind}" for kind in WORDS}
    assert used - words(code).keys() == set()
    assert placeholders(words(code)) == placeholders(words("en"))

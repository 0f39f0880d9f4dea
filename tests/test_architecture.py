"""Imports point one way."""

import ast
import sys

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

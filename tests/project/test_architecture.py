"""Which folders of `lib` may import which, and what must stay inside one of them."""

import ast
import re
import subprocess
import sys
from graphlib import TopologicalSorter

import pytest

from ..support import ROOT

LIB = ROOT / "lib"
MODULES = [path for path in sorted(LIB.rglob("*.py")) if path != LIB / "__init__.py"]

EDGES = {
    "common": "",
    "log": "common",
    "home": "common log",
    "tools": "common log",
    "fold": "common log tools",
    "replies": "common fold log tools",
    "index": "common fold home log replies tools",
    "sessions": "common fold home index log redact replies tools",
    "search": "common fold index replies sessions tools",
    "costs": "common fold home index log replies sessions",
    "files": "common fold index log sessions tools",
    "activity": "common costs files fold index log redact replies search sessions tools",
    "dsh": "activity common costs files fold home index log replies search sessions tools",
    "redact": "common",
    "export": "common dsh files fold home redact replies sessions tools",
    "health": "common dsh home log replies",
    "demo": "common home log",
    "web": "common dsh export health",
    "cli": "common demo dsh export health web",
}
PURE = ["tools", "fold", "replies"]
KNOW_FORMAT_VERSIONS = ["log", "health", "demo"]


def folder_of(path):
    return path.relative_to(LIB).parts[0].removesuffix(".py")


def modules_in(folder):
    return [path for path in MODULES if folder_of(path) == folder]


def imports_in(folder):
    nodes = [node for path in modules_in(folder) for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))]
    return [node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)]


def folders_imported_by(folder):
    folders = set()
    for path in modules_in(folder):
        level_of_lib = len(path.relative_to(LIB).parts)
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.level == level_of_lib and node.module:
                folders.add(node.module.split(".")[0])
    return folders


def packages_imported_by(folder):
    names = []
    for node in imports_in(folder):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif node.level == 0:
            names.append(node.module)
    return {name.split(".")[0] for name in names}


def test_every_folder_is_listed_and_none_depends_on_itself():
    assert {folder_of(path) for path in MODULES} == set(EDGES)
    order = TopologicalSorter({folder: allowed.split() for folder, allowed in EDGES.items()}).static_order()
    assert sorted(order) == sorted(EDGES)


@pytest.mark.parametrize("folder", EDGES)
def test_a_folder_imports_exactly_the_listed_ones_and_the_standard_library(folder):
    assert folders_imported_by(folder) == set(EDGES[folder].split())
    assert packages_imported_by(folder) <= sys.stdlib_module_names | {"compression", "backports"}


@pytest.mark.parametrize("folder", PURE)
def test_the_core_touches_no_file_clock_or_thread(folder):
    assert not packages_imported_by(folder) & {"os", "time", "socket", "pathlib", "datetime", "threading", "sqlite3"}


def test_what_differs_between_format_versions_stays_in_the_log_layer():
    names = r"""\bCHUNK\b|assistant/(chunk|attempt)|-chunks|steering/|code-dispatch|seed_?length|startSeq|"tool-result"
                |NEWEST_VERSION|\.version\ [<>=]"""
    elsewhere = [path for path in MODULES if folder_of(path) not in KNOW_FORMAT_VERSIONS]
    pattern = re.compile(names, re.VERBOSE)
    assert [path.name for path in elsewhere if pattern.search(path.read_text(encoding="utf-8"))] == []


@pytest.mark.parametrize("folder", ["web", "cli"])
def test_routes_and_commands_do_not_reach_behind_the_door(folder):
    assert [path.name for path in modules_in(folder) if ".library" in path.read_text(encoding="utf-8")] == []


def test_the_server_starts_without_loading_health_export_or_redaction():
    program = "import sys, lib.cli.program, lib.cli.serve; lib.cli.program.parse(['--port', '0']); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True, check=True)
    assert {"lib.dsh", "lib.health", "lib.export", "lib.redact"} & set(loaded.stdout.split()) == {"lib.dsh"}

"""The page's folders import each other only as listed here, and the page has every word in every language."""

import re
from graphlib import TopologicalSorter

import pytest

from lib.cli.findings import WORDS
from lib.common.assets import module_file

from ..support import ROOT

STATIC = ROOT / "static"
SCRIPTS = [path for path in sorted(STATIC.rglob("*.js")) if path.relative_to(STATIC).parts[0] != "vendor"]

# What each folder, or file at the top, may import. "vendor" stands for all the vendored libraries.
EDGES = {
    "app.js": {"panes", "core", "render", "i18n.js"},
    "panes": {
        "views/conversation",
        "views/workflow",
        "views/events",
        "views/subagents",
        "views/files",
        "views/overview",
        "views/health",
        "views/export",
        "core",
        "render",
        "i18n.js",
    },
    "views/conversation": {"views/export", "views/files", "views/health", "core", "render", "i18n.js"},
    "views/workflow": {"views/health", "core", "render", "i18n.js"},
    "views/events": {"core", "render", "i18n.js"},
    "views/subagents": {"core", "render", "i18n.js"},
    "views/overview": {"core", "render", "i18n.js"},
    "views/files": {"core", "render", "i18n.js"},
    "views/export": {"views/files", "core", "render", "i18n.js"},
    "views/health": {"core", "render", "i18n.js"},
    "core": {"render", "i18n.js"},
    "render": {"i18n.js", "vendor"},
    "i18n.js": {"locales"},
    "locales": set(),
}

# Static and dynamic imports, and those of types in comments.
IMPORT = re.compile(r'(?:\bfrom |^import |\bimport\()"([^"]+)"', re.MULTILINE)
FETCH = re.compile(r"(?<![#\w])fetch\(")


def imported_names(script):
    return IMPORT.findall(script.read_text(encoding="utf-8"))


def resolve(script, name):
    """The file that an import names. Bare names go through the page's import map."""
    if name.startswith("."):
        return (script.parent / name).resolve()
    return module_file(name)


def imported_files(script):
    return {resolve(script, name) for name in imported_names(script)}


def folder_of(path):
    parts = path.relative_to(STATIC).parts
    return "/".join(parts[:2]) if parts[0] == "views" else parts[0]


def actual_edges():
    edges = {folder_of(script): set() for script in SCRIPTS}
    for script in SCRIPTS:
        own = folder_of(script)
        edges[own] |= {folder_of(path) for path in imported_files(script)} - {own}
    return edges


def test_every_import_names_a_file():
    assert [path for script in SCRIPTS for path in imported_files(script) if not path.is_file()] == []


def test_folders_import_along_the_listed_edges_and_use_each_of_them():
    assert actual_edges() == EDGES


def test_neither_folders_nor_files_import_in_a_cycle():
    # prepare() raises CycleError, which names the cycle.
    TopologicalSorter(EDGES).prepare()
    TopologicalSorter({script: imported_files(script) for script in SCRIPTS}).prepare()


def test_only_the_api_module_fetches():
    fetching = [script for script in SCRIPTS if FETCH.search(script.read_text(encoding="utf-8"))]
    assert fetching == [STATIC / "core" / "api.js"]


def test_the_renderer_imports_only_by_bare_names():
    """The HTML export inlines it as `data:` URLs, from which a relative name leads nowhere."""
    renderer = [script for script in SCRIPTS if folder_of(script) == "render"]
    assert [name for script in renderer for name in imported_names(script) if name.startswith((".", "/"))] == []


def words(code):
    text = (STATIC / "locales" / f"{code}.js").read_text(encoding="utf-8")
    return dict(re.findall(r"""^  "?([\w.-]+)"?:\s+["'](.*)["'],$""", text, re.MULTILINE))


@pytest.mark.parametrize("code", [path.stem for path in sorted(STATIC.glob("locales/*.js"))])
def test_no_translation_is_missing(code):
    def placeholders(table):
        return {key: set(re.findall(r"\{(\w+)\}", value)) for key, value in table.items()}

    code_text = "\n".join(path.read_text(encoding="utf-8") for path in SCRIPTS if "locales" not in path.parts)
    used = set(re.findall(r'\b(?:t|count|link)\(\s*"([\w.-]+)"', code_text))
    used |= {f"problem.{kind}" for kind in WORDS.keys() - {"loose_log", "unreadable_folder"}}  # only `check` has those
    assert used - words(code).keys() == set()
    assert placeholders(words(code)) == placeholders(words("en"))

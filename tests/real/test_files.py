"""File history against what the real DSH leaves on disk, and against recorded logs."""

import subprocess
import sys

import pytest

from lib.dsh import Home

from ..files.test_patch import applied, patch_of
from ..support import ROOT
from .edit_files import EXISTING
from .shared import CORPORA, SHARED, isolated


def test_the_last_version_and_the_patch_give_the_files_that_the_real_dsh_left(tmp_path, real_dsh):
    project = tmp_path.resolve() / "project"
    applied(project, EXISTING, b"")
    command = isolated(sys.executable, "-m", "tests.real.edit_files", tmp_path)
    subprocess.run(command, cwd=ROOT, capture_output=True, timeout=300, check=True)
    on_disk = {path.relative_to(project).as_posix(): path.read_bytes().decode() for path in project.rglob("*.*")}

    home = Home(tmp_path / "home")
    rebuilt = {}
    for file in home.files().files:
        history = home.file_history(file.path)
        assert not history.changed_since
        assert not any(version.gap for version in history.versions)
        if history.versions[-1].known:
            rebuilt[file.name] = home.file_version(file.path, file.changes)
    # DSH's read stops at 50 KiB, so that file has no anchor.
    assert rebuilt == {name: text for name, text in on_disk.items() if name != "huge.txt"}
    assert home.file_version(str(project / "overwritten.txt"), "before-1") == EXISTING["overwritten.txt"]
    assert home.file_history(str(project / "文档/季度 报告.txt")).versions[-1].number == 2

    patch = patch_of(home, "files")
    assert patch.warnings[0].startswith("Left out huge.txt")
    assert applied(tmp_path / "copy", EXISTING, patch.data) == on_disk | {"huge.txt": EXISTING["huge.txt"]}


@pytest.mark.parametrize("name", CORPORA)
def test_every_recorded_edit_fits_the_text_before_it(name):
    home = Home(SHARED / "corpus" / name / "home")
    versions = [version for file in home.files().files for version in home.file_history(file.path).versions]
    assert [version for version in versions if not version.known] == []
    assert versions or name in ("v4-sdk", "upgraded")


@pytest.mark.parametrize(
    ("case", "files"),
    [("changed-directory", [("README.md", 1), ("web/README.md", 1)]), ("mcp-files", [("notes.txt", 1)])],
)
def test_cases(case, files):
    (log,) = (SHARED / "cases" / case).rglob("session*.jsonl*")
    assert [(file.path, file.added) for file in Home(log).session(case).files()] == files

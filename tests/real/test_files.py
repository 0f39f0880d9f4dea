"""File history against what the real DSH leaves on disk, and against recorded logs."""

import subprocess
import sys

import pytest

from lib.dsh import Home

from ..files.git import applied, check_patch, files_in
from ..files.random_work import RandomWork
from ..files.test_patch import patch_of
from ..support import ROOT
from .edit_files import EXISTING
from .shared import CORPORA, SHARED, isolated

SEEDS = range(8)


def test_the_last_version_and_the_patch_give_the_files_that_the_real_dsh_left(tmp_path, real_dsh):
    project = tmp_path.resolve() / "project"
    applied(project, EXISTING, b"")
    command = isolated(sys.executable, "-m", "tests.real.edit_files", tmp_path)
    subprocess.run(command, cwd=ROOT, capture_output=True, timeout=300, check=True)
    on_disk = files_in(project)

    home = Home(tmp_path / "home")
    rebuilt = {}
    for file in home.files().files:
        history = home.file_history(file.path)
        assert history.changed_since == (file.name in ("formatted.txt", "removed.txt"))
        assert not any(version.gap for version in history.versions)
        if history.versions[-1].known:
            rebuilt[file.name] = home.file_version(file.path, file.changes)
    # DSH's read stops at 50 KiB, and only one page of that file was read.
    expected = on_disk | {"formatted.txt": "a\n", "removed.txt": "a\n"}
    assert rebuilt == {name: text for name, text in expected.items() if name != "huge.txt"}
    assert home.file_version(str(project / "overwritten.txt"), "before-1") == EXISTING["overwritten.txt"]
    assert home.file_history(str(project / "文档/季度 报告.txt")).versions[-1].number == 2

    patch = patch_of(home, "files")
    notes = "\n".join(patch.warnings)
    assert "Left out huge.txt" in notes
    assert "Check formatted.txt: something else wrote to it afterwards" in notes
    assert "Check removed.txt: something else removed it afterwards" in notes
    assert applied(tmp_path / "copy", EXISTING, patch.data, prefix="sub/") == expected | {
        "huge.txt": EXISTING["huge.txt"]
    }


def test_git_takes_the_patch_of_random_work_by_the_real_dsh(tmp_path, real_dsh):
    befores = {
        seed: {f"{seed}/{name}": text for name, text in RandomWork(seed, with_patches=False).before.items()}
        for seed in SEEDS
    }
    project = tmp_path.resolve() / "project"
    applied(project, {name: text for before in befores.values() for name, text in before.items()}, b"")
    command = isolated(sys.executable, "-m", "tests.real.work_at_random", tmp_path, SEEDS.start, SEEDS.stop)
    subprocess.run(command, cwd=ROOT, capture_output=True, timeout=600, check=True)
    home, on_disk = Home(tmp_path / "home"), files_in(project)
    for seed, before in befores.items():
        after = {name: text for name, text in on_disk.items() if name.startswith(f"{seed}/")}
        change, patch = home.net_change(f"seed-{seed}"), patch_of(home, f"seed-{seed}")
        check_patch(tmp_path / str(seed), before, after, change, patch.data, ["", "sub/"][seed % 2])


@pytest.mark.parametrize("name", CORPORA)
def test_every_recorded_edit_fits_the_text_before_it(name):
    home = Home(SHARED / "corpus" / name / "home")
    versions = [version for file in home.files().files for version in home.file_history(file.path).versions]
    assert [version for version in versions if not version.known] == []
    assert versions or name in ("v4-sdk", "upgraded")


@pytest.mark.parametrize(
    ("case", "files"),
    [
        ("changed-directory", [("README.md", 1), ("web/README.md", 1)]),
        ("mcp-files", [("notes.txt", 1)]),
        ("large-overwrite", [("sales.csv", 1)]),
        ("linked-folder", [("CHANGELOG.md", 1)]),
        ("patch-stopped", [("first.txt", 1)]),
        ("worktree-move", [(".agents/worktrees/fix-login/login.md", 1)]),
        ("apply-patch", [("src/greet.py", 1), ("CHANGES.md", 1), ("TODO.txt", 0), ("util.py", 0), ("src/util.py", 2)]),
    ],
)
def test_cases(case, files):
    (log,) = (SHARED / "cases" / case).rglob("session*.jsonl*")
    assert [(file.path, file.added) for file in Home(log).session(case).files()] == files

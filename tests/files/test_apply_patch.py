"""What `apply_patch` changes, and the versions that it leaves."""

import pytest

from lib.demo.builder import Tool
from lib.tools.patch_input import operations_in, patched

from ..support import run_cli
from .git import applied, needs_git
from .patching_disk import PatchingDisk
from .test_file_history import COMMAND, LINES, PATH, log_of, opened, outline
from .test_patch import patch_of

BEFORE = {"a.py": LINES, "todo": "soon\n", "util.py": "A = 1\nB = 2\nC = 3\n"}


@pytest.fixture
def disk():
    return PatchingDisk("/code/app", BEFORE)


def all_four(disk):
    return disk.read("a.py"), disk.patch(
        ("update", "a.py", ["line 9"], ["nine"]),
        ("add", "new", "hello\n"),
        ("delete", "todo"),
        ("update", "util.py", ["B = 2"], ["B = 3"], "src/util.py"),
    )


def test_each_file_of_a_patch_has_its_diff_and_its_history(home, disk):
    viewer = opened(home, log_of(*all_four(disk)))
    assert [(file.path, file.added, file.removed) for file in viewer.session("s").files()] == [
        ("a.py", 1, 1),
        ("new", 1, 0),
        ("todo", 0, 1),
        ("util.py", 0, 3),
        ("src/util.py", 3, 0),
    ]
    todo, source, moved = (
        viewer.file_history(disk.path(name)).versions[0] for name in ("todo", "util.py", "src/util.py")
    )
    assert (todo.deleted, viewer.file_version(disk.path("todo"), "before-1")) == (True, "soon\n")
    assert (source.deleted, source.moved_to) == (True, disk.path("src/util.py"))
    assert (moved.created, moved.moved_from) == (True, disk.path("util.py"))
    lines = run_cli("history", disk.path("util.py"), "--home", home, "--no-cache").stdout.splitlines()
    assert (lines[1].split()[5], lines[2].strip()) == ("deleted", "(moved to /code/app/src/util.py)")


@needs_git
def test_git_does_and_undoes_all_four_operations(home, tmp_path, disk):
    patch = patch_of(opened(home, log_of(*all_four(disk)))).data
    assert applied(tmp_path / "forwards", BEFORE, patch, prefix="sub/") == disk.files
    assert applied(tmp_path / "backwards", disk.files, patch, "-R", prefix="sub/") == BEFORE


@pytest.mark.parametrize(
    ("hunks", "after"),
    [
        ("-b\n+B", "a\nB\n  c \nb\n“d”\n"),
        ("@@ c\n-b\n+B", "a\nb\n  c \nB\n“d”\n"),
        (" c\n+x", "a\nb\nc\nx\nb\n“d”\n"),
        ('-"d"\n+D\n*** End of File', "a\nb\n  c \nb\nD\n"),
        ("+z\n@@\n-a", "b\n  c \nb\n“d”\nz\n"),
        ("-“d”\n+D\n", "a\nb\n  c \nb\nD\n"),
        ("-b\n*** End of File", None),
        ("-c\n@@\n-a", None),
    ],
)
def test_hunks_are_sought_as_dsh_seeks_them(hunks, after):
    (update,) = operations_in(f"*** Begin Patch\n*** Update File: f\n{hunks}\n*** End Patch")
    assert patched("a\nb\n  c \nb\n“d”", update.hunks) == after


def test_a_file_that_a_patch_names_twice_gets_one_version(home, disk):
    twice = [("update", "a.py", ["line 2"], ["two"]), ("update", "a.py", ["line 20"], ["twenty"])]
    anew = [("delete", "todo"), ("add", "todo", "later\n")]
    moved_on = [("add", "x", "1\n"), ("update", "x", ["1"], ["2"], "y")]
    viewer = opened(home, log_of(disk.read("a.py"), disk.patch(*twice, *anew, *moved_on)))
    assert {name: viewer.file_version(disk.path(name), 1) for name in ("a.py", "todo", "y")} == {
        name: disk.files[name] for name in ("a.py", "todo", "y")
    }
    assert {file.name: (file.created, file.deleted, file.diff.removed) for file in viewer.net_change("s").files} == {
        "a.py": (False, False, 2),
        "todo": (False, False, 1),
        "x": (True, True, 0),
        "y": (True, False, 0),
    }


def stopped(*lines):
    patch = "*** Add File: first\n+1\n*** Update File: a.py\n*** Move to: b.py\n-a\n+b\n*** Add File: third\n+3"
    output = ["Patch stopped after 1 of 3 operations.", "Completed:", "A /code/app/first", *lines]
    output += ["Not executed:", "- operation 3 (add /code/app/third)"]
    arguments = {"input": f"*** Begin Patch\n{patch}\n*** End Patch"}
    return Tool("apply_patch", arguments, "\n".join(output), meta={"diffs": [], "stopped": True})


MOVE = "- operation 2 (move /code/app/a.py -> /code/app/b.py, patch line 4): denied"
HALF_MOVED = "  destination /code/app/b.py was written; source /code/app/a.py remains"


@pytest.mark.parametrize(
    ("lines", "changed", "versions"),
    [
        (["Failed:", MOVE], ["a.py", "first"], "known known"),
        (["Failed:", MOVE, HALF_MOVED], ["a.py", "first", "b.py"], "known known"),
        (["Outcome unknown:", MOVE], ["a.py", "first"], "known no_anchor"),
    ],
)
def test_of_a_stopped_patch_only_what_it_completed_counts(home, disk, lines, changed, versions):
    viewer = opened(home, log_of(disk.write("a.py", "a\n"), stopped(*lines), disk.edit("a.py", "a", "c")))
    assert [file.path for file in viewer.session("s").files()] == changed
    assert (viewer.session("s").questions()[0].failure_count, outline(viewer)) == (1, versions)


def test_a_file_is_added_over_one_that_is_there_or_anew(home, disk):
    tools = [disk.patch(("add", "a.py", text)) for text in (LINES + "more\n", LINES + "more\n")]
    del disk.files["a.py"]
    viewer = opened(home, log_of(*tools, COMMAND, disk.patch(("add", "a.py", "new\n"))))
    versions = viewer.file_history(PATH).versions
    assert [(each.created, each.gap, each.diff.added) for each in versions] == [
        (False, False, 1),
        (False, False, 0),
        (True, True, 1),
    ]


def test_a_plugins_patch_counts_but_gives_no_text(home, disk):
    tool = disk.patch(("add", "a.py", "x\n"))
    tool.meta = None
    assert outline(opened(home, log_of(tool))) == "other_tool"

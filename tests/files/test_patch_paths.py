"""The folder that a patch's paths start from, and the paths that git takes."""

import pytest

from lib.demo.builder import Tool
from lib.demo.disk import Disk
from lib.export import Options, export

from .git import applied, needs_git
from .patching_disk import PatchingDisk
from .test_file_history import log_of, opened
from .test_patch import patch_of

WORKTREE = "/code/app/.agents/worktrees/fix"


def move(folder):
    return Tool("working_directory", {}, during=[("working-directory/change", {"cwd": folder})])


def writes(folder, *names):
    return [Disk(folder).write(name, "x\n") for name in names]


def in_patch(viewer):
    change = viewer.net_change("s")
    return change.folder, [file.name for file in change.files if file.in_patch]


@pytest.mark.parametrize(
    ("tools", "folder", "names"),
    [
        ([move("/code/app/web"), *writes("/code/app/web", "a")], "/code/app", ["web/a"]),
        ([move(WORKTREE), *writes(WORKTREE, "a"), move("/code/app")], WORKTREE, ["a"]),
        ([move(f"{WORKTREE}/web"), *writes(f"{WORKTREE}/web", "a")], WORKTREE, ["web/a"]),
        ([*writes("/code/app", "plan"), move(WORKTREE), *writes(WORKTREE, "a")], WORKTREE, ["a"]),
        ([*writes("/code/app", "a", "b"), move(WORKTREE), *writes(WORKTREE, "c")], "/code/app", ["a", "b"]),
        ([move("/code/fix"), *writes("/code/fix", "a")], "/code/fix", ["a"]),
        ([*writes("/code/app", "a"), move("/tmp"), *writes("/tmp", "b")], "/code/app", ["a"]),
        (writes("/code/app", "src/worktrees/x/a"), "/code/app", ["src/worktrees/x/a"]),
    ],
)
def test_paths_start_from_the_folder_in_which_the_work_was_done(home, tools, folder, names):
    viewer = opened(home, log_of(*tools))
    assert in_patch(viewer) == (folder, names)
    assert (f"# The patch's paths start from {folder}," in patch_of(viewer).data.decode()) == (folder != "/code/app")


def test_a_working_folder_that_is_a_link_has_one_history_for_each_file(home):
    real, linked = PatchingDisk("/mnt/app", {"a": "1\n"}), PatchingDisk("/code/app", {"a": "1\n"})
    patch = linked.patch(("update", "a", ["1"], ["2"]), ("add", "b", "b\n"))
    patch.meta["diffs"][0]["path"] = "/mnt/app/a"
    gone = Tool("read", {"file_path": "b"}, 'Error: cannot read "/code/app/b": not found', is_error=True)
    viewer = opened(home, log_of(real.read("a"), patch, real.write("c", "c\n"), gone))
    assert in_patch(viewer) == ("/mnt/app", ["a", "b", "c"])
    assert [file.path for file in viewer.session("s").files()] == ["a", "b", "c"]
    assert sorted(file.name for file in viewer.files().files) == ["a", "b", "c"]
    assert (viewer.file_version("/mnt/app/a", 1), viewer.file_history("/mnt/app/b").removed_since) == ("2\n", True)


def test_a_link_inside_the_working_folder_leads_outside(home):
    viewer = opened(home, log_of(*writes("/mnt", "shared/a", "shared/b"), *writes("/code/app", "c")))
    assert in_patch(viewer) == ("/code/app", ["c"])


@needs_git
@pytest.mark.parametrize(
    "name", ["git~1/config", ".git./config", "a/.GIT /x", ".git::$INDEX_ALLOCATION/x", "a\\.git\\x", ".g\u200cit/x"]
)
def test_a_path_that_git_refuses_is_left_out(home, tmp_path, name):
    patch = patch_of(opened(home, log_of(*writes("/code/app", name, ".gitignore", "git~2"))))
    assert patch.warnings == [f"Left out {name}: it lies outside the working folder, or git refuses its path."]
    assert applied(tmp_path / "work", {}, patch.data) == {".gitignore": "x\n", "git~2": "x\n"}


def test_names_that_git_for_windows_refuses_are_left_out(home):
    viewer = opened(home, log_of(*writes("C:\\app", "nul", "a/aux.c", "b./c", "auxiliary.c"), cwd="C:\\app"))
    assert in_patch(viewer) == ("C:\\app", ["auxiliary.c"])


@needs_git
def test_a_name_in_the_head_adds_no_file_and_is_masked(home, tmp_path):
    tools = [*writes("/code/app", "a"), *writes("/home/quentin", "x")]
    forged = "/x\n--- /dev/null\n+++ b/forged\n@@ -0,0 +1 @@\n+x\n"
    viewer = opened(home, log_of(*tools, Tool("write", {"file_path": forged, "content": ""})))
    patch = export(viewer, viewer.session("s"), Options("patch", redact=True)).data
    assert (applied(tmp_path / "work", {}, patch), b"quentin" in patch) == ({"a": "x\n"}, False)

"""What a patch says of what it cannot know, and of what happened to a file afterwards."""

import pytest

from lib.demo.builder import Tool

from .git import Checkout, applied, needs_git
from .patching_disk import BOM, PatchingDisk
from .test_file_history import COMMAND, LINES, by_command, edit, log_of, opened, outline
from .test_patch import patch_of


@pytest.fixture
def disk():
    return PatchingDisk("/code/app")


def failed(tool, error):
    return Tool(tool, {"file_path": "a.py", "old_string": "line 7\n", "content": ""}, f"Error: {error}", is_error=True)


GONE = failed("read", 'cannot read "/code/app/a.py": not found')
STALE = failed("write", 'cannot write "/code/app/a.py": file changed since it was read — re-read the file, then retry')
NOT_FOUND = failed("edit", 'old_string was not found in "/code/app/a.py"')
AFTERWARDS = {
    "nothing": ([], False, lambda disk: []),
    "a command": ([], True, lambda disk: [COMMAND]),
    "a read that agrees": ([], False, lambda disk: [COMMAND, disk.read("a.py")]),
    "a page that agrees": ([], True, lambda disk: [COMMAND, disk.read("a.py", 1, 3)]),
    "a read that differs": (["changed_since"], True, lambda disk: [by_command(disk, "line", "x"), disk.read("a.py")]),
    "a failed read": (["removed_since"], True, lambda disk: [COMMAND, GONE]),
    "it is put back": ([], False, lambda disk: [COMMAND, GONE, COMMAND, disk.read("a.py")]),
    "a stale write": (["changed_since"], True, lambda disk: [COMMAND, STALE]),
    "it was only touched": ([], False, lambda disk: [COMMAND, STALE, disk.read("a.py")]),
    "it is edited unseen": (["in_doubt"], False, lambda disk: [STALE, disk.read("a.py", 1, 3), edit(disk, 2)]),
    "an edit misses a line": (["changed_since"], False, lambda disk: [NOT_FOUND]),
    "an edit is mistaken": ([], False, lambda disk: [edit(disk, 7), NOT_FOUND]),
}


@pytest.mark.parametrize("story", AFTERWARDS)
def test_what_later_calls_show_is_said_by_the_file(home, disk, story):
    shortfalls, commands_after, tools = AFTERWARDS[story]
    viewer = opened(home, log_of(disk.write("a.py", LINES), *tools(disk)))
    (file,) = viewer.net_change("s").files
    assert (file.in_patch, file.shortfalls, file.commands_after) == (True, shortfalls, commands_after)
    patch = patch_of(viewer).data.decode()
    assert ("# Check a.py: " in patch, "# Commands ran after" in patch) == (bool(shortfalls), commands_after)


def test_a_file_that_another_session_changed_is_stale_for_that_reason(home, disk):
    first = log_of(disk.write("a.py", LINES))
    other = log_of(disk.read("a.py"), edit(disk, 3), sid="other", time=first.time)
    first.time = other.time
    assert outline(opened(home, first.ask("q").reply(tools=[STALE]).end(), other)) == "known known"


@pytest.mark.parametrize("commands", [0, 1])
def test_what_another_session_finds_is_said_only_if_a_command_of_this_one_may_have_done_it(home, disk, commands):
    log = log_of(disk.write("a.py", LINES), *[COMMAND] * commands)
    viewer = opened(home, log, log_of(GONE, sid="other", time=log.time))
    assert viewer.net_change("s").files[0].shortfalls == ["removed_since"] * commands


def test_a_patch_that_starts_from_another_text_than_was_first_read_says_so(home, disk):
    disk.files["a.py"] = LINES
    tools = [disk.read("a.py"), by_command(disk, "line 8", "x"), disk.read("a.py"), edit(disk, 9)]
    assert opened(home, log_of(*tools)).net_change("s").files[0].shortfalls == ["changed_before", "guessed_endings"]


def test_a_file_that_a_command_made_or_removed_before_its_first_change_is_named(home, disk):
    disk.files["a.py"] = LINES
    log = log_of(GONE, COMMAND, disk.read("a.py"), edit(disk, 9))
    log.ask("q").reply(tools=[disk.files.clear() or COMMAND, disk.write("a.py", "new\n")]).end()
    viewer = opened(home, log)
    first, second = (viewer.net_change("s", each.seq).files[0] for each in viewer.session("s").questions())
    assert ("made_before" in first.shortfalls, second.shortfalls) == (True, ["removed_before"])
    assert "it was missing until something else made it" in patch_of(viewer).data.decode()


def test_a_write_that_only_changes_the_line_endings_is_a_version(home, disk):
    texts = [LINES, LINES.replace("\n", "\r\n"), LINES.replace("\n", "\r\n"), LINES]
    viewer = opened(home, log_of(*(disk.write("a.py", text) for text in texts)))
    versions = viewer.file_history("/code/app/a.py").versions
    assert [viewer.file_version("/code/app/a.py", each.number) for each in versions] == [*texts[:2], LINES]


def test_a_last_version_is_outdated_once_another_session_has_written_it_with_other_endings(home, disk):
    log = log_of(disk.write("a.py", LINES.replace("\n", "\r\n")))
    other = log_of(disk.read("a.py"), disk.write("a.py", LINES), sid="other", time=log.time)
    assert opened(home, log, other).file_history("/code/app/a.py").changed_since


def test_a_question_is_not_told_of_a_later_questions_commands(home, disk):
    viewer = opened(home, log_of(disk.write("a.py", LINES)).ask("q").reply(tools=[COMMAND]).end())
    seqs = [None, viewer.session("s").questions()[0].seq]
    assert [viewer.net_change("s", seq).files[0].commands_after for seq in seqs] == [True, False]


@needs_git
def test_a_file_that_was_read_removed_and_written_anew_is_not_new(home, tmp_path, disk):
    disk.files["a.py"] = LINES
    tools = [disk.read("a.py"), disk.files.clear() or COMMAND, GONE, disk.write("a.py", "new\n")]
    assert applied(tmp_path / "work", {"a.py": LINES}, patch_of(opened(home, log_of(*tools))).data) == disk.files


@needs_git
@pytest.mark.parametrize(
    ("number", "guess"),
    [(1, "guessed_bom"), (2, None), (4, None), (27, None), (29, None), (30, "guessed_last_newline")],
)
def test_only_a_change_of_the_first_or_last_line_depends_on_how_the_file_is_spelled(home, tmp_path, number, guess):
    before = {"a.py": BOM + LINES.removesuffix("\n")}
    old = f"line {number}\n" if number < 30 else "line 30"
    disk = PatchingDisk("/code/app", before)
    viewer = opened(home, log_of(disk.read("a.py"), disk.edit("a.py", old, old.upper())))
    assert viewer.net_change("s").files[0].shortfalls == [guess] * bool(guess) + ["guessed_endings"]
    checkout = Checkout(tmp_path / "work", before)
    assert checkout.apply(patch_of(viewer).data) == ({"a.py"} if guess else set())
    assert checkout.files() == (before if guess else {"a.py": BOM + disk.files["a.py"]})

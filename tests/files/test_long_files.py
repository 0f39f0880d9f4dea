"""Files that are read in pages, or are too large for DSH to log hunks."""

import pytest

from lib.demo.disk import Disk
from lib.dsh import Home
from lib.tools import file_uses

from .test_file_history import COMMAND, LINES, PATH, by_command, by_hand, edit, log_of, opened, outline


@pytest.fixture
def disk():
    return Disk("/code/app", {"a.py": LINES})


def head(disk):
    return disk.read("a.py", 1, 20)


def tail(disk, first=21):
    return disk.read("a.py", first)


PAGED = {
    "in order": ("known", lambda disk: [head(disk), tail(disk), edit(disk, 9)]),
    "overlapping": ("known", lambda disk: [tail(disk, 15), head(disk), edit(disk, 9)]),
    "a line is missing": ("no_anchor", lambda disk: [head(disk), tail(disk, 22), edit(disk, 9)]),
    "an edit between": ("no_anchor no_anchor", lambda disk: [head(disk), edit(disk, 3), tail(disk), edit(disk, 9)]),
    "another length": (
        "no_anchor",
        lambda disk: [head(disk), by_hand(disk, "line 2\n", ""), tail(disk, 20), edit(disk, 9)],
    ),
    "another overlap": (
        "no_anchor",
        lambda disk: [head(disk), by_hand(disk, "line 20", "x"), tail(disk, 20), edit(disk, 9)],
    ),
    "a command between": ("doubted", lambda disk: [head(disk), COMMAND, tail(disk), edit(disk, 9)]),
    "doubt is cleared": (
        "known",
        lambda disk: [head(disk), COMMAND, tail(disk), edit(disk, 9), head(disk), tail(disk)],
    ),
    "anchored again": (
        "known gap known",
        lambda disk: [disk.write("a.py", LINES * 2), by_command(disk, LINES * 2, LINES), *PAGED["in order"][1](disk)],
    ),
}


@pytest.mark.parametrize("story", PAGED)
def test_pages_that_cover_a_file_are_an_anchor(home, disk, story):
    expected, tools = PAGED[story]
    viewer = opened(home, log_of(*tools(disk)))
    assert outline(viewer) == expected
    if expected.endswith("known"):
        assert viewer.file_version(PATH, len(viewer.file_history(PATH).versions)) == disk.files["a.py"]


def overwrite_with_no_hunks(disk, text):
    tool = disk.write("a.py", text)
    tool.meta["diffs"] = []
    return tool


@pytest.mark.parametrize(
    ("limit", "text", "changes"),
    [(3, "one line\n", 1), (3, LINES, 0), (2000, LINES, 0)],
    ids=["large", "paged", "whole"],
)
def test_an_overwrite_with_no_hunks_is_a_change_if_the_file_read_had_another_length(home, disk, limit, text, changes):
    log = log_of(disk.read("a.py", 1, limit)).ask("later").reply(tools=[overwrite_with_no_hunks(disk, text)]).end()
    viewer = opened(home, log)
    assert [file.shortfalls for file in viewer.net_change("s").files] == [["unknown_start"]] * changes
    assert viewer.session("s").questions()[1].changed_files == changes


def test_overwriting_a_very_long_line_is_a_change(home, disk):
    disk.files["a.py"] = "x... (line truncated to 2000 chars)\n"
    assert outline(opened(home, log_of(disk.read("a.py"), overwrite_with_no_hunks(disk, "a\n")))) == "known"


def test_overwriting_a_large_text_of_ones_own_is_a_change(home, disk, monkeypatch):
    monkeypatch.setattr(file_uses, "_LEAST_UNDIFFED_BYTES", 1000)
    tools = [overwrite_with_no_hunks(disk, text) for text in ("x" * 1000, "a\n", "a\n")]
    assert outline(opened(home, log_of(*tools))) == "known known"


def test_a_resumed_reading_still_knows_how_long_the_file_was(home, tmp_path, disk):
    log = log_of(disk.read("a.py", 1, 3)).exchange("x" * 600_000, "Long.").exchange("Again?", "Yes.")
    log.write(home)
    with Home(home, cache_dir=tmp_path / "cache") as viewer:
        viewer.read_all()
    log.ask("later").reply(tools=[overwrite_with_no_hunks(disk, "one line\n")]).end().write(home)
    with Home(home, cache_dir=tmp_path / "cache") as viewer:
        assert outline(viewer) == "known"

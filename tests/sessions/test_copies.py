"""An event counts once in usage, files and search, however many logs or frames hold it, and as long as any does."""

import copy
import random

import pytest

from lib.demo.builder import LogBuilder, Tool
from lib.dsh import Home
from lib.health.salvage import salvage

from .. import readings
from ..readings import write_old
from ..support import BUSY, put, rows_of, talk

read = readings.read
LIST = "/code/app/list.md"


def spent(tokens):
    return {"inputTokens": tokens, "outputTokens": 0}


def write_list(log):
    """A turn of 1,000 tokens."""
    tool = Tool("write", {"file_path": "list.md", "content": "tea\n"}, "Created file")
    return log.ask("Start a list.").reply(tools=[tool], usage=spent(600)).reply("Started.", usage=spent(400)).end()


def edit_list(log, old="tea", new="green tea"):
    """A turn of 30 tokens."""
    tool = Tool("edit", {"file_path": "list.md", "old_string": old, "new_string": new})
    return log.ask("Change it.").reply(tools=[tool], usage=spent(20)).reply("Changed.", usage=spent(10)).end()


def tokens(home):
    return {row.key: row.tokens for row in home.usage("session").rows}


def versions(home, path=LIST):
    return [(version.sid, version.known, version.gap) for version in home.file_history(path).versions]


def found(home, text):
    return [hit.sid for hit in home.search(text).hits]


@pytest.mark.parametrize("seed", range(8))
def test_frames_that_stand_twice_are_read_once(home, version, seed):
    log = edit_list(write_list(LogBuilder("s", version=version)))
    log.ask("Again.").attempt("", dict(BUSY), retry=1, usage=spent(5)).reply("No.", usage=spent(2)).end()
    frames, rng = log.chunks(), random.Random(seed)
    first = rng.randrange(1, len(frames))
    end = rng.randint(first + 1, len(frames))
    at = rng.randint(end, len(frames))
    put(log, home, b"".join(frames[:at] + frames[first:end] + frames[at:]))
    viewer = Home(home)
    assert tokens(viewer) == {"s": 1037}
    assert versions(viewer) == [("s", True, False)] * 2
    assert talk(viewer.session("s")) == [("Start a list.", "Started."), ("Change it.", "Changed."), ("Again.", "No.")]
    assert [(each.kind, each.count) for each in viewer.session("s").question_list().notices] == [("seq_duplicate", 1)]


def test_what_a_fork_inherited_counts_under_its_parent(read, version):
    parent = write_list(LogBuilder("parent", version=version))
    home = read(parent, edit_list(parent.fork("fork")))
    assert tokens(home) == {"parent": 1000, "fork": 30}
    assert versions(home) == [("parent", True, False), ("fork", True, False)]
    assert found(home, "Started") == ["parent"]


def test_what_only_forks_still_hold_counts_under_the_oldest(read, version):
    parent = write_list(LogBuilder("deleted", version=version))
    older = edit_list(parent.fork("older"))
    parent.time += 60_000
    home = read(older, parent.fork("later").ask("And?").reply("Nothing.", usage=spent(7)).end())
    assert tokens(home) == {"older": 1030, "later": 7}
    assert versions(home) == [("older", True, False)] * 2
    assert found(home, "Started") == ["older"]
    assert home.session("older").chat().tokens == 30


def test_a_question_that_has_lost_its_prompt_is_found_once_beside_a_whole_copy(read):
    parent = edit_list(write_list(LogBuilder("parent")))
    fork, lost = copy.deepcopy(parent).fork("fork"), rows_of(parent, "user/message")[1]
    parent.batches = [[row for row in batch if row is not lost] for batch in parent.batches]
    home = read(parent, fork)
    assert (found(home, "Changed"), found(home, "Started")) == (["fork"], ["parent"])


def test_a_fork_in_another_folder_does_not_change_a_second_file(read):
    parent = write_list(LogBuilder("parent"))
    fork = parent.fork("fork")
    fork.header["cwd"] = fork.cwd = "/code/elsewhere"
    assert [row.path for row in read(parent, fork).files().files] == [LIST]


@pytest.mark.parametrize("has_marker", [True, False])
def test_a_plugins_unmarked_copy_of_its_parent_counts_once(read, has_marker):
    parent = write_list(LogBuilder("parent"))
    side = parent.fork("side", origin="subagent")
    side.header["isSeeded"] = False
    side.rows[-1].update({"data": {}} if has_marker else {"type": "plan/mode", "data": {"active": False}})
    home = read(parent, edit_list(side))
    assert tokens(home) == {"parent": 1000, "side": 30}
    assert versions(home) == [("parent", True, False), ("side", True, False)]
    assert found(home, "Started") == ["parent"]
    if has_marker:
        assert home.subagents("parent").total.tokens == 30


def test_a_resumed_subagent_keeps_its_earlier_turns(read):
    child = write_list(LogBuilder("child", parentSession="parent", origin="subagent"))
    child.event("session/end-seed", {})
    assert read(edit_list(child)).session("child").chat().tokens == 1030


@pytest.mark.parametrize("order", [1, -1])
def test_of_two_homes_the_newer_copy_is_not_hidden(tmp_path, order):
    log = write_list(LogBuilder("s"))
    child = LogBuilder("child", parentSession="s", origin="subagent").ask("Go.").reply("Gone.", usage=spent(3)).end()
    write_old(tmp_path / "older", log, child)
    write_old(tmp_path / "newer", edit_list(log), child.ask("More.").reply("Done.", usage=spent(4)).end())
    home = Home([tmp_path / "older", tmp_path / "newer"][::order])
    ids = {(chat.home, chat.subagent): chat.id for chat in home.chats()}
    older, newer = ids[str(tmp_path / "older"), False], ids[str(tmp_path / "newer"), False]
    assert tokens(home) == {newer: 1030, ids[str(tmp_path / "newer"), True]: 7}
    assert versions(home) == [(newer, True, False)] * 2
    assert found(home, "Started") == [newer]
    assert [home.subagents(sid).total.tokens for sid in (older, newer)] == [3, 7]
    assert [[file.diff.added for file in home.net_change(sid).files] for sid in (older, newer)] == [[1], [1]]


def test_copies_that_part_within_a_question_count_each_call_once(tmp_path):
    one = LogBuilder("s").ask("Look.").reply(tools=[Tool("bash", {"command": "ls"})], usage=spent(100))
    other = copy.deepcopy(one)
    other.new_id()
    write_old(tmp_path / "one", one.reply("Here.", usage=spent(20)).end())
    write_old(tmp_path / "other", other.reply("There, and later.", usage=spent(3)).end())
    home = Home([tmp_path / "one", tmp_path / "other"])
    assert sorted(tokens(home).values()) == [20, 103]
    assert len(found(home, "Look")) == len(found(home, "later")) == 1


def test_a_salvaged_session_adds_only_what_it_does_afterwards(home, version):
    log = write_list(LogBuilder("s", version=version)).ask("Lost?").reply("Yes.", usage=spent(9)).end()
    lost = rows_of(log, "assistant/message")[-1]
    edit_list(log)
    log.batches = [[row for row in batch if row is not lost] for batch in log.batches]
    path = log.write(home)
    salvaged = salvage(str(path))
    viewer = Home(home)
    assert tokens(viewer) == {"s": 1030}
    assert versions(viewer) == [("s", True, False)] * 2
    assert found(viewer, "Changed") == ["s"]
    assert [file.diff.added for file in viewer.net_change(salvaged.id).files] == [1]
    path.unlink()
    assert tokens(Home(home)) == {salvaged.id: 1030}


def test_two_sessions_that_did_the_same_at_the_same_time_both_count(read):
    logs = [write_list(LogBuilder(sid)) for sid in ("one", "two")]
    for log in logs:
        log.ask("Again.").attempt("", dict(BUSY), usage=spent(5)).end("error")
        log.compact("Short.", 2, 2)
    assert logs[0].time == logs[1].time
    home = read(*logs)
    each = 1000 + 5 + rows_of(logs[0], "compaction/summary")[0]["data"]["usage"]["inputTokens"] + len("Short.")
    assert tokens(home) == {"one": each, "two": each}
    assert len(versions(home)) == len(found(home, "Started")) == 2

import json
import shutil

import pytest

from lib.demo.builder import LogBuilder, Tool
from lib.log.codec import zstd

from ..support import put, run_cli, simple_log


@pytest.fixture
def viewer(home, serve):
    log = LogBuilder("old", time=1000).exchange("缓存命中率为什么低", "Look in C:\\Users\\a_b: 100% STRASSE", "a hunch")
    log.ask("second one").reply(tools=[Tool("bash", {"command": "type C:\\Temp\\x"}, "Ärger 输出")]).reply(
        "one second"
    ).end()
    log.write(home)
    LogBuilder("new", time=9_000_000).exchange('print("x")', "axb 1000 Привет second").write(home)
    return serve(home)


def places(found):
    return [(hit["sid"], hit["number"]) for hit in found["hits"]]


@pytest.mark.parametrize(
    "text", ["率", "命中", "c:\\users", "100%", "a_b", "straße", "缓存 look", '"look in"', "“look in”"]
)
def test_any_substring_is_found_whatever_its_case(viewer, text):
    assert places(viewer.search(text)) == [("old", 1)]


@pytest.mark.parametrize(
    ("text", "scope", "expected"),
    [
        ("second", "all", [("new", 1), ("old", 2)]),
        ("second", "q", [("old", 2)]),
        ("缓存", "a", []),
        ("привет", "a", [("new", 1)]),
        ('print("x")', "q", [("new", 1)]),
        ('"in look"', "all", []),
        ("缓存 second", "all", []),
        ("hunch", "all", []),
        ("hunch", "reasoning", [("old", 1)]),
        ("c:\\temp ärger", "tools", [("old", 2)]),
        ("command", "tools", []),
        ("  ", "all", []),
    ],
)
def test_scopes_phrases_and_order(viewer, text, scope, expected):
    assert places(viewer.search(text, scope=scope)) == expected


def test_a_capped_search_gives_the_true_total(viewer):
    found = viewer.search("second", limit=1)
    assert (len(found["hits"]), found["total"], found["capped"]) == (1, 2, True)


def test_one_session_can_be_searched_or_its_questions_filtered(viewer):
    assert places(viewer.search("second", sid="old")) == [("old", 2)]
    for text, scope in ("second", "all"), ("输出", "tools"):
        assert [q["number"] for q in viewer.get("chats", "old", "questions", q=text, scope=scope)["questions"]] == [2]


def test_marks_point_at_the_match_even_where_folding_changes_lengths(home, serve):
    LogBuilder("s").exchange("q", "ß" * 300 + " 😀 Maße here").write(home)
    (hit,) = serve(home).search("MASSE")["hits"]
    assert [hit["snippet"][start:end] for start, end in hit["marks"]] == ["Maße"]


@pytest.mark.parametrize(("text", "scope"), [("answer 1", "all"), ("echo", "tools")])
def test_inherited_text_is_found_once(home, serve, text, scope):
    parent = simple_log("parent", questions=1)
    folder = parent.write(home).parent
    for name in "a", "b":
        parent.fork(name).exchange("own", "yes").write(home)
    viewer = serve(home)
    assert places(viewer.search(text, scope=scope)) == [("parent", 1)]
    shutil.rmtree(folder)
    assert places(viewer.search(text, scope=scope)) in ([("a", 1)], [("b", 1)])


@pytest.mark.parametrize("scope", ["all", "tools"])
def test_a_log_that_grows_is_searched_as_it_is_now(home, serve, scope):
    log = simple_log()
    log.write(home)
    viewer = serve(home)
    assert viewer.search("饕餮", scope=scope)["total"] == 0
    log.ask("饕餮").reply(tools=[Tool("x", {}, "饕餮")]).end().write(home)
    assert viewer.search("饕餮", scope=scope)["total"] == 1


def test_a_fork_s_copy_is_found_when_the_parent_s_is_damaged(home, serve):
    parent = simple_log("parent", questions=2)
    parent.fork("fork").write(home)
    frames = [b"junk" if b"answer 1" in zstd.decompress(frame) else frame for frame in parent.chunks()]
    put(parent, home, b"".join(frames))
    assert places(serve(home).search("answer")) == [("fork", 1), ("parent", 2)]


def test_a_fork_that_is_searched_alone_has_what_it_inherited(home):
    parent = simple_log("parent", questions=1)
    parent.write(home)
    parent.fork("fork").exchange("own", "answer 2").write(home)
    found = json.loads(run_cli("search", "answer", "--session", "fork", "--json", "--home", home).stdout)
    assert places(found) == [("fork", 1), ("fork", 2)]

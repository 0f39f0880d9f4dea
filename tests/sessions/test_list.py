"""The list of sessions: which log counts, and what is known before it is read."""

import json
import shutil

import pytest

from lib.demo.builder import LogBuilder
from lib.dsh import Home
from lib.home import storages

from ..support import simple_log, talk


def write_json(path, value):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(value), encoding="utf-8")


def record(log, **identity):
    rows = {"title": "Hinted", "titleInput": {"count": 4}, "sessionStats": {"turns": 9}, "turnOutline": {"turns": [1]}}
    identity = {"createdAt": log.header["createdAt"], "cwd": log.cwd} | identity
    return {"identity": identity, "rows": {name: {"val": value} for name, value in rows.items()}}


def test_the_highest_generation_wins_and_the_compressed_file_on_a_tie(home):
    for version, compressed in (0, True), (9, True), (10, False), (10, True):
        path = (
            LogBuilder("s", version=version).exchange(f"{version} {compressed}", "a").write(home, compressed=compressed)
        )
    path.with_name("session.v11.jsonl.zstd.0123456789ab.tmp").write_bytes(b"junk")
    (path.parent.parent / "no-log-yet").mkdir()
    assert [chat.id for chat in Home(home).chats()] == ["s"]
    assert talk(Home(home).session("s")) == [("10 True", "a")]


@pytest.mark.parametrize("layout", ["files", "single"])
def test_dshs_cache_is_a_hint_until_the_log_is_read(home, layout):
    log = simple_log().title("Real")
    log.write(home)
    if layout == "files":
        write_json(home / "storages/session_projcache/sessions/s.json", {"record": record(log)})
    else:
        write_json(home / "storages/session_projcache.json", {"tables": {"sessions": {"s": record(log)}}})
    viewer = Home(home)
    assert [(c.title, c.question_count, c.loaded) for c in viewer.chats()] == [("Hinted", 9, False)]
    viewer.session("s").questions()
    assert [(c.title, c.question_count, c.loaded) for c in viewer.chats()] == [("Real", 3, True)]


@pytest.mark.parametrize("fault", ["another session's", "broken", "huge"])
def test_a_hint_that_cannot_be_trusted_leaves_the_count_unknown(home, fault, monkeypatch):
    log, cache = simple_log(), home / "storages/session_projcache.json"
    log.write(home)
    write_json(cache, {"tables": {"sessions": {"s": record(log, **({"createdAt": 1} if "'" in fault else {}))}}})
    if fault == "broken":
        cache.write_bytes(cache.read_bytes()[:-9])
    monkeypatch.setattr(storages, "MAX_HINT_BYTES", 10 if fault == "huge" else 10_000)
    assert [(chat.title, chat.question_count) for chat in Home(home).chats()] == [(None, None)]


def test_workspaces_pins_and_the_archive(home):
    for sid, cwd in ("a", "/code/app/sub"), ("b", "/other"), ("c", None):
        simple_log(sid, cwd=cwd).write(home)
    viewer = Home(home)
    before = viewer.listing()
    table = {"w": {"path": "/code/app", "title": "App", "sessionIds": ["a", "gone"]}}
    marks = {"pinnedSessionIds": ["a"], "archivedSessionIds": ["b"]}
    write_json(home / "storages/workspace.json", {"global": marks, "tables": {"workspaces": table}})
    listing = viewer.listing()
    rows = {chat.id: (chat.workspace, chat.pinned, chat.archived) for chat in listing.chats}
    assert rows == {"a": ("/code/app", True, False), "b": ("/other", False, True), "c": (None, False, False)}
    assert [(w.path, w.title) for w in listing.workspaces] == [("/code/app", "App"), ("/other", None)]
    assert listing.revision != before.revision


def test_since_gives_the_sessions_that_came_and_went(home):
    gone = simple_log("gone").write(home)
    simple_log("same").write(home)
    viewer = Home(home)
    revision = viewer.listing().revision
    shutil.rmtree(gone.parent)
    simple_log("new").write(home)
    listing = viewer.listing(revision)
    assert ([chat.id for chat in listing.chats], listing.removed, listing.partial) == (["new"], ["gone"], True)


@pytest.mark.parametrize("sid", ["a/b c?#%", "会话", "..", "\ud83d", ""], ids=ascii)
def test_any_id_has_an_address(home, serve, sid):
    simple_log(sid).write(home)
    viewer = serve(home)
    (chat,) = viewer.get("chats")["chats"]
    assert chat["id"].strip(".")
    assert len(viewer.get("chats", chat["id"], "questions")["questions"]) == 3

"""Several homes at once, and the things that people send."""

import gzip
import json
import os
import shutil
import signal
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from lib.cli.arguments import files_as_homes
from lib.demo.builder import LogBuilder, store_image, text_block
from lib.demo.report import bar_chart
from lib.dsh import Home, NotAHomeError
from lib.health import check_all

from ..faults import mislabelled_log
from ..support import ROOT, run_cli, simple_log

PNG = bar_chart((10,))


def with_image_and_pin(home, sid):
    image = store_image(home, PNG, "a.png")
    LogBuilder(sid).ask([text_block("walrus"), image]).reply("a").end().write(home)
    (home / "storages").mkdir()
    marks = {"global": {"pinnedSessionIds": [sid], "archivedSessionIds": [sid]}}
    (home / "storages" / "workspace.json").write_text(json.dumps(marks))
    return image["attachment"]["attachmentId"]


def test_two_homes_are_one_list_search_and_overview(home, tmp_path, serve):
    LogBuilder("a").exchange("walrus", "x").write(home)
    image = with_image_and_pin(other := tmp_path / "other", "b")
    viewer = serve([home, other], cache_dir=tmp_path / "cache")
    assert {hit["sid"] for hit in viewer.search("walrus")["hits"]} == {"a", "b"}
    chats = {chat["id"]: (chat["home"], chat["pinned"]) for chat in viewer.get("chats")["chats"]}
    assert chats == {"a": (str(home), False), "b": (str(other), True)}
    assert {row["key"] for row in viewer.get("usage", by="session")["rows"]} == {"a", "b"}
    statuses = [viewer.request(f"/attachment?id={image}{sid}").status for sid in ("&sid=b", "&sid=a", "")]
    assert statuses == [200, 404, 200]
    simple_log("late").write(other)
    assert len(viewer.get("chats")["chats"]) == 3


def test_a_session_in_both_homes_is_listed_twice_counted_once_and_sound(home, tmp_path):
    simple_log().write(home)
    simple_log().write(tmp_path / "a", compressed=False)
    with Home([home, tmp_path / "a"]) as both:
        assert [(chat.home, chat.copy) for chat in both.chats() if chat.id == "s"] == [(str(home), False)]
        assert [row.key for row in both.usage("session").rows] == ["s"]
        assert [health.notes for health in check_all(both)] == [[], []]


def test_a_place_that_another_covers_is_read_once(home):
    log = simple_log().write(home)
    with Home([log, home, log.parent, home / "sessions", home]) as viewer:
        assert ([chat.id for chat in viewer.chats()], [row.path for row in viewer.homes()]) == (["s"], [str(home)])


def test_a_home_that_fails_is_named_and_the_others_open(home, tmp_path):
    simple_log().write(home)
    (tmp_path / "notes.txt").write_text("hello")
    result = run_cli("--home", tmp_path / "gone", "list", "--json", "--home", home, "--home", tmp_path / "notes.txt")
    assert (result.returncode, [chat["id"] for chat in json.loads(result.stdout)["chats"]]) == (0, ["s"])
    assert f"No sessions in {tmp_path / 'gone'}." in result.stderr
    assert "notes.txt does not begin with a session header" in result.stderr


def test_a_home_that_may_not_be_listed_is_unreadable(home, tmp_path, monkeypatch):
    scandir = os.scandir

    def refusing(path):
        if Path(path) == home / "sessions":
            raise PermissionError
        return scandir(path)

    with monkeypatch.context() as patch, Home([home, tmp_path / "gone"]) as viewer:
        patch.setattr(os, "scandir", refusing)
        assert [row.state for row in viewer.homes()] == ["unreadable", "missing"]


def test_only_the_session_from_a_zip_is_beyond_repair(home, tmp_path):
    mislabelled_log(simple_log("mine")).write(home)
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as bundle:
        bundle.writestr("session.v4.jsonl.zstd", b"".join(mislabelled_log(simple_log("sent")).chunks()))
    homes = ["--home", tmp_path / "a.zip", "--home", home]
    assert run_cli("repair", "sent", *homes).returncode == 2
    assert [each["id"] for each in json.loads(run_cli("repair", "--all", "--json", *homes).stdout)["sessions"]] == [
        "mine"
    ]


@pytest.mark.skipif(sys.platform == "darwin", reason="there the folder cannot be chosen")
def test_an_empty_default_home_points_to_the_desktop_apps(tmp_path, serve, home, monkeypatch):
    monkeypatch.setenv("APPDATA", os.environ["XDG_CONFIG_HOME"])
    desktop = tmp_path / "user-config" / "dsh-desktop" / "harness"
    assert serve(None).get("meta")["desktop_home"] is None
    simple_log().write(desktop)
    meta = serve(None).get("meta")
    assert (meta["desktop_home"], "--home" in meta["desktop_command"]) == (str(desktop), True)
    assert serve(home).get("meta")["desktop_home"] is None
    assert "DSH Desktop has sessions" in run_cli("list").stderr


def test_a_zip_of_a_whole_home_keeps_images_and_marks(tmp_path):
    image = with_image_and_pin(home := tmp_path / "packed" / ".dsh", "s")
    log = next(home.rglob("*.zstd"))
    shutil.copy(log, f"{log}.bak-repair")
    with Home(shutil.make_archive(str(tmp_path / "all"), "zip", home.parent)) as viewer:
        assert [(chat.id, chat.pinned, chat.archived) for chat in viewer.chats()] == [("s", True, True)]
        assert viewer.attachment(image, "s").data == PNG


def test_logs_in_a_zip_may_have_any_name(tmp_path, version):
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as bundle:
        bundle.writestr("日志 (1).txt", b"".join(simple_log("a", version=version).chunks(compressed=False)))
        bundle.writestr("bug.zstd", b"".join(simple_log("b", version=version).chunks()))
        bundle.writestr("readme.txt", 'about a "session"')
    with Home(tmp_path / "a.zip") as viewer:
        assert {chat.id: len(viewer.session(chat.id).questions()) for chat in viewer.chats()} == {"a": 3, "b": 3}
        assert [health.findings for health in check_all(viewer)] == [[], []]


def test_a_file_that_is_no_log_is_called_what_it_is(tmp_path):
    text = b"".join(simple_log().chunks(compressed=False))
    with zipfile.ZipFile(tmp_path / "whole.zip", "w") as bundle:
        bundle.writestr("session.v4.jsonl", text)
    half = (tmp_path / "whole.zip").read_bytes()[:3000]
    for content, cause in (gzip.compress(text), "is a gzip file"), (half, "is an incomplete zip"), (b"", "is empty"):
        (tmp_path / "sent").write_bytes(content)
        with pytest.raises(NotAHomeError, match=cause):
            Home(tmp_path / "sent")


@pytest.mark.parametrize(("tail", "remark"), [('/.dsh"', "stray quote"), ("", "the folder above a DSH home")])
def test_a_common_slip_in_the_path_is_named_and_made_good(tmp_path, tail, remark):
    simple_log().write(tmp_path / "me" / ".dsh")
    result = run_cli("list", "--home", f"{tmp_path / 'me'}{tail}")
    assert ("question 1" in result.stdout, remark in result.stderr) == (True, True)


@pytest.mark.parametrize(
    ("given", "meant"),
    [
        ("a.zip --port 1 b/c", "--home=a.zip --port 1 --home=b/c"),
        ("--home a.zip --cache a/b export x.y", "--home a.zip --cache a/b export x.y"),
        ("serch a.b", "serch a.b"),
    ],
)
def test_a_path_may_stand_in_place_of_the_command(given, meant):
    assert files_as_homes(given.split()) == meant.split()


@pytest.mark.skipif(os.name == "nt", reason="needs SIGHUP")
def test_a_dropped_zip_is_served_and_a_closed_terminal_removes_its_copy(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as bundle:
        bundle.writestr("session.v4.jsonl.zstd", b"".join(simple_log().chunks()))
    (scratch := tmp_path / "scratch").mkdir()
    with subprocess.Popen(
        [sys.executable, ROOT / "server.py", tmp_path / "a.zip", "--port", "0", "--no-open"],
        stdout=subprocess.PIPE,
        env=os.environ | {"TMPDIR": str(scratch)},
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL),
    ) as server:
        assert b"http://127.0.0.1:" in server.stdout.readline()
        unpacked = [path.name for path in scratch.rglob("*.zstd")]
        server.send_signal(signal.SIGHUP)
    assert (unpacked, list(scratch.iterdir())) == (["session.v4.jsonl.zstd"], [])

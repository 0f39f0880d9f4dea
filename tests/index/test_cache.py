"""The cache speeds things up, and whatever happens to it changes no result."""

import os
import random
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from lib.common import workers
from lib.dsh import Home
from lib.index.open_log import OpenLog
from lib.search import Searcher

from ..support import age, run_cli, simple_log


@pytest.fixture
def cache(home, tmp_path):
    for number in range(4):
        age(simple_log(f"s{number}").title(f"Title {number}").exchange(f"secret{number}", "a").write(home))
    with Home(home, cache_dir=tmp_path / "cache") as first:
        first.read_all()
    (file,) = (tmp_path / "cache").glob("*.sqlite3")
    return file


def secrets(viewer):
    for _ in range(3):
        if (found := Searcher(viewer).search("secret")).complete:
            return sorted(hit.snippet for hit in found.hits)
        viewer.read_all()
    return "never complete"


ALL = [f"secret{number}" for number in range(4)]


def test_the_second_start_knows_everything_without_reading_a_log(home, cache, monkeypatch):
    monkeypatch.setattr(OpenLog, "_read", lambda log: pytest.fail("a log was read"))
    with Home(home, cache_dir=cache.parent) as viewer:
        assert sorted((c.title, c.question_count, c.loaded) for c in viewer.chats()) == [
            (f"Title {n}", 4, True) for n in range(4)
        ]
        assert secrets(viewer) == ALL


@pytest.mark.skipif(os.name == "nt", reason="the profile's own permissions guard it there")
def test_only_its_user_can_read_it(cache):
    assert [path.stat().st_mode & 0o077 for path in (cache.parent, *cache.parent.iterdir())] == [0, 0, 0]


@pytest.mark.parametrize("running", [False, True])
def test_a_changed_log_is_noticed_and_a_deleted_sessions_text_leaves_the_file(home, cache, running):
    viewer = Home(home, cache_dir=cache.parent)
    if running:
        viewer.chats()
    shutil.rmtree(next(home.glob("sessions/*/s0")))
    simple_log("s1").exchange("secret9", "a").write(home)
    assert secrets(viewer) == ["secret2", "secret3", "secret9"]
    viewer.close()
    assert not any(b"secret0" in file.read_bytes() for file in cache.parent.iterdir())


@pytest.mark.parametrize("when", ["running", "later", "whole home", "other version"])
def test_a_deleted_sessions_text_leaves_the_cache_of_every_set_of_homes(home, cache, tmp_path, when):
    age(simple_log("t").exchange("elsewhere", "a").write(other := tmp_path / "other"))
    with Home([home, other], cache_dir=cache.parent) as both:
        both.read_all()
    (shared,) = set(cache.parent.glob("*.sqlite3")) - {cache}
    assert b"secret0" in shared.read_bytes()
    if when == "other version":
        execute(shared, "PRAGMA user_version = 999")
    if when != "running":
        shutil.rmtree(home if when == "whole home" else next(home.glob("sessions/*/s0")))
    with Home(home, cache_dir=cache.parent) as viewer:
        viewer.chats()
        if when == "running":
            shutil.rmtree(next(home.glob("sessions/*/s0")))
            viewer.chats()
    assert not any(b"secret0" in file.read_bytes() for file in cache.parent.iterdir())
    assert when == "other version" or b"elsewhere" in shared.read_bytes()


def flip_bytes(file):
    data, rng = bytearray(file.read_bytes()), random.Random(1)
    for _ in range(len(data) // 50):
        data[rng.randrange(100, len(data))] ^= 0x55
    file.write_bytes(data)


def execute(file, statement):
    with closing(sqlite3.connect(file)) as db, db:
        db.execute(statement)


def killed_mid_write(file):
    script = "import os,sqlite3,sys; d=sqlite3.connect(sys.argv[1]); d.execute('pragma cache_size=1'); "
    script += "d.execute('update talk_text set body=zeroblob(900000)'); os._exit(0)"
    subprocess.run([sys.executable, "-c", script, str(file)], check=True)


SPOILERS = {
    "junk": lambda file: file.write_bytes(b"junk" * 9000),
    "truncated": lambda file: os.truncate(file, file.stat().st_size // 2),
    "flipped bytes": flip_bytes,
    "changed text": lambda file: file.write_bytes(file.read_bytes().replace(b"secret1", b"sacred1")),
    "other version": lambda file: execute(file, "PRAGMA user_version = 999"),
    "lost rows": lambda file: execute(file, "DELETE FROM talk_text"),
    "unwritable": lambda file: (file.unlink(), file.mkdir()),
    "killed": killed_mid_write,
}


@pytest.mark.parametrize("how", SPOILERS)
def test_a_spoilt_cache_gives_no_wrong_result(home, cache, how):
    SPOILERS[how](cache)
    with Home(home, cache_dir=cache.parent) as viewer:
        assert secrets(viewer) == ALL
        assert sorted(chat.title for chat in viewer.chats()) == [f"Title {n}" for n in range(4)]


def test_a_locked_cache_is_left_alone(home, cache):
    before = cache.read_bytes()
    with closing(sqlite3.connect(cache)) as other:
        other.execute("BEGIN EXCLUSIVE")
        with Home(home, cache_dir=cache.parent) as viewer:
            assert secrets(viewer) == ALL
    assert cache.read_bytes() == before


def test_two_viewers_share_one_cache(home, cache):
    with Home(home, cache_dir=cache.parent) as first, Home(home, cache_dir=cache.parent) as second:
        assert secrets(first) == secrets(second) == ALL
        simple_log("s3").exchange("secret7", "a").write(home)
        assert secrets(second) == secrets(first) == [*ALL[:3], "secret7"]


def test_workers_give_the_same_rows(home, cache, monkeypatch):
    monkeypatch.setattr(workers, "_WORTH_A_PROCESS_BYTES", 0)
    monkeypatch.setattr(OpenLog, "_read", lambda log: pytest.fail("read in this process"))
    with Home(home, parallel=True) as spread, Home(home, cache_dir=cache.parent) as cached:
        spread.read_all()
        assert (spread.chats(), secrets(spread)) == (cached.chats(), ALL)


def test_a_tilde_in_the_cache_folder_is_the_users_folder(home, tmp_path, monkeypatch):
    simple_log().write(home)
    monkeypatch.chdir(tmp_path)
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(tmp_path / "user"))
    Home(home, cache_dir="~/cache").close()
    assert [file.parent for file in tmp_path.rglob("*.sqlite3")] == [tmp_path / "user" / "cache"]


def test_no_cache_writes_nothing_and_gives_the_same_results(home, tmp_path):
    age(simple_log().write(home))
    without = run_cli("search", "answer", "--home", home, "--no-cache")
    assert not (tmp_path / "user-cache").exists()
    assert without.stdout == run_cli("search", "answer", "--home", home).stdout != ""
    assert list((tmp_path / "user-cache").rglob("*.sqlite3"))

"""Whatever other processes or the disk do to the cache, a reply is whole or says that it is not."""

import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from lib.demo.builder import LogBuilder, Tool
from lib.dsh import Filters, Home
from lib.index import database
from lib.index.index import Index
from lib.index.open_log import OpenLog
from lib.index.schema import delete_logs

from ..support import ROOT, age, eventually

SESSIONS = 150


@pytest.fixture(scope="module")
def logs(tmp_path_factory):
    """A home in which each session has written one file. The logs are large enough to be read by workers."""
    home = tmp_path_factory.mktemp("home")
    for number in range(SESSIONS):
        write = Tool("write", {"file_path": f"{number}.txt", "content": "x"}, "Created file", meta={"diffs": []})
        noise = Tool("bash", {"command": "noise"}, os.urandom(40_000).hex())
        age(LogBuilder(f"s{number}").ask("Write.").reply(tools=[write, noise]).reply("Done.").end().write(home))
    return home


def listing_files(logs, cache, *before):
    command = [*before, sys.executable, ROOT / "server.py", "files", "--json", "--home", logs, "--cache-dir", cache]
    return subprocess.Popen(command, stdout=subprocess.PIPE)


def outcome(process):
    listing = json.loads(process.communicate(timeout=120)[0])
    return process.returncode, len(listing["files"]), listing["complete"]


def test_commands_that_start_together_on_a_cold_cache_each_give_the_whole(logs, tmp_path):
    processes = [listing_files(logs, tmp_path) for _ in range(3)]
    assert list(map(outcome, processes)) == [(0, SESSIONS, True)] * 3


@pytest.mark.skipif(os.name == "nt", reason="needs a limit on the size of files")
def test_a_cache_that_runs_out_of_room_gives_the_whole(logs, tmp_path):
    limited = ["sh", "-c", 'ulimit -f 10000; exec "$@"', "sh"]  # 5 MB
    for _ in "cold", "as full as it gets":
        assert outcome(listing_files(logs, tmp_path, *limited)) == (0, SESSIONS, True)
    assert 0 < next(tmp_path.glob("*.sqlite3")).stat().st_size <= 5_120_000


def test_a_read_only_cache_is_still_read(logs, tmp_path, monkeypatch):
    def refuse(file):
        raise PermissionError

    with Home(logs, cache_dir=tmp_path) as first:
        first.read_all()
    monkeypatch.setattr(database, "_make_private", refuse)  # root could write to it whatever its mode
    monkeypatch.setattr(OpenLog, "_read", lambda log: pytest.fail("a log was read"))
    with Home(logs, cache_dir=tmp_path) as second:
        assert len(second.files().files) == SESSIONS


def delete_every_other_entry(cache):
    with closing(sqlite3.connect(next(cache.glob("*.sqlite3")))) as db, db:
        delete_logs(db, [log_id for (log_id,) in db.execute("SELECT id FROM logs").fetchall()[::2]])


def files_in(home, wait):
    listing = home.files(wait=wait)
    return len(listing.files), listing.complete


def hits_in(home, wait):
    results = home.search(filters=Filters(tool="write"), wait=wait)
    return results.total, results.complete


@pytest.mark.parametrize("ask", [files_in, hits_in])
def test_rows_that_another_process_has_deleted_are_missed_and_made_again(logs, tmp_path, ask):
    with Home(logs, cache_dir=tmp_path) as home:
        assert ask(home, wait=True) == (SESSIONS, True)
        delete_every_other_entry(tmp_path)
        count, complete = ask(home, wait=False)
        assert count == SESSIONS or not complete
        assert ask(home, wait=True) == (SESSIONS, True)


@pytest.mark.parametrize("ask", [files_in, hits_in])
def test_a_process_that_keeps_deleting_rows_cannot_keep_a_reply_from_being_whole(logs, tmp_path, monkeypatch, ask):
    select = Index.select

    def after_a_deletion(index, sql, *rest):
        if "_calls" in sql:
            delete_every_other_entry(tmp_path)
        return select(index, sql, *rest)

    monkeypatch.setattr(Index, "select", after_a_deletion)
    with Home(logs, cache_dir=tmp_path) as home:
        assert ask(home, wait=True) == (SESSIONS, True)


def test_a_locked_cache_gives_the_whole(logs, tmp_path):
    assert outcome(listing_files(logs, tmp_path)) == (0, SESSIONS, True)
    with closing(sqlite3.connect(next(tmp_path.glob("*.sqlite3")), isolation_level=None)) as db:
        db.execute("BEGIN EXCLUSIVE")
        assert outcome(listing_files(logs, tmp_path)) == (0, SESSIONS, True)


@pytest.mark.skipif(os.name == "nt", reason="an open file cannot be deleted")
def test_a_cache_that_is_deleted_while_it_is_written_gives_the_whole(logs, tmp_path):
    process = listing_files(logs, tmp_path)
    (file,) = eventually(lambda: [file for file in tmp_path.glob("*.sqlite3") if file.stat().st_size > 500_000])
    file.unlink()
    assert outcome(process) == (0, SESSIONS, True)


@pytest.mark.parametrize("refused", ["multiprocessing.process.BaseProcess.start", "multiprocessing.connection.Pipe"])
def test_where_no_worker_can_start_the_work_goes_on_in_one_process(logs, monkeypatch, refused):
    tries = []

    def refuse(*arguments):
        tries.append(arguments)
        raise BlockingIOError

    monkeypatch.setattr(refused, refuse)
    with Home(logs, parallel=True) as home:
        assert files_in(home, wait=True) == (SESSIONS, True)
    assert tries

"""Each reason for which repair or undo refuses, and that a refusal leaves the log as it was."""

import errno
import importlib
import json
import os
from contextlib import contextmanager
from pathlib import Path

import pytest

from lib.health import RepairRefusedError, exclusion, repair, undo
from lib.health.lock import session_lock

from ..faults import mislabelled_log
from ..support import age, framed, run_cli, simple_log

repair_module = importlib.import_module("lib.health.repair")

ONE_MORE_EVENT = framed(b'{"type":"session/end-seed","seq":30,"time":1,"data":{}}\n')


def write_damaged(home, version=4):
    return age(mislabelled_log(simple_log(version=version)).write(home))


def files_beside(log):
    """All but the lock file, which is never deleted."""
    return {path.name: path.read_bytes() for path in log.parent.iterdir() if path.name != "session.lock"}


def refusal_of(action, log):
    with pytest.raises(RepairRefusedError) as raised:
        action(str(log))
    return raised.value.code


@contextmanager
def nothing_changes(log):
    before = files_beside(log)
    yield
    assert files_beside(log) == before


@pytest.fixture(params=[repair, undo])
def action(request):
    return request.param


def log_ready_for(action, home, version=4):
    """A log that the action would change, were it not refused."""
    log = write_damaged(home, version)
    if action is undo:
        repair(str(log))
    return log


def test_a_generation_that_dsh_no_longer_reads_is_left_alone(home, action):
    log = log_ready_for(action, home, version=3)
    simple_log(version=4).write(home)
    with nothing_changes(log):
        assert refusal_of(action, log) == "superseded"


def test_the_newest_generation_is_repaired_beside_an_older_one(home):
    older, newest = write_damaged(home, version=3), write_damaged(home, version=4)
    original = older.read_bytes()
    assert [finding.kind for finding in repair(str(newest)).repaired] == ["id_mismatch"]
    assert older.read_bytes() == original


def test_a_session_that_dsh_has_open_is_left_alone(home, action):
    log = log_ready_for(action, home)
    with nothing_changes(log), session_lock(str(log)):
        assert refusal_of(action, log) == "locked"


@pytest.mark.parametrize("version", [0, 2])
def test_a_log_before_v3_must_have_rested_for_ten_seconds(home, action, version):
    log = age(log_ready_for(action, home, version), seconds=1)
    with nothing_changes(log):
        assert refusal_of(action, log) == "recent"
    assert action(str(age(log, seconds=11))).backup


@pytest.mark.parametrize("version", [3, 4])
def test_a_log_from_v3_on_need_not_have_rested(home, action, version):
    log = age(log_ready_for(action, home, version), seconds=0)
    assert action(str(log)).backup


def test_a_log_that_grows_before_the_lock_is_taken_is_left_alone(home, action, monkeypatch):
    log = log_ready_for(action, home)
    grown = log.read_bytes() + ONE_MORE_EVENT
    expected = files_beside(log) | {log.name: grown}

    def lock_after_a_write(path):
        log.write_bytes(grown)
        return session_lock(path)

    monkeypatch.setattr(exclusion, "session_lock", lock_after_a_write)
    assert refusal_of(action, log) == "changed"
    assert files_beside(log) == expected


def test_a_log_that_grows_while_its_copy_is_written_is_left_alone(home, monkeypatch):
    log = write_damaged(home)
    original, repaired_bytes = log.read_bytes(), repair_module.repaired_bytes

    def copy_then_grow(source, diagnosis):
        yield from repaired_bytes(source, diagnosis)
        with log.open("ab") as file:
            file.write(ONE_MORE_EVENT)

    monkeypatch.setattr(repair_module, "repaired_bytes", copy_then_grow)
    assert refusal_of(repair, log) == "changed"
    assert files_beside(log) == {log.name: original + ONE_MORE_EVENT}


BAD_COPIES = {
    "still damaged": lambda: mislabelled_log(simple_log()).chunks(),
    "newly damaged": lambda: [*simple_log().chunks(), bytes(100)],
    "an event short": lambda: simple_log().chunks()[:-1],
    "an event over": lambda: [*simple_log().chunks(), ONE_MORE_EVENT],
}


@pytest.mark.parametrize("flaw", BAD_COPIES)
def test_a_copy_that_fails_its_check_never_replaces_the_log(home, monkeypatch, flaw):
    log = write_damaged(home)
    monkeypatch.setattr(repair_module, "repaired_bytes", lambda source, diagnosis: BAD_COPIES[flaw]())
    with nothing_changes(log):
        assert refusal_of(repair, log) == "unverified"


def test_a_disk_that_cannot_be_written_is_a_refusal(home, action, monkeypatch):
    def read_only(source, target):
        raise OSError(errno.EROFS, "Read-only file system", target)

    log = log_ready_for(action, home)
    monkeypatch.setattr(os, "replace", read_only)
    with nothing_changes(log):
        assert refusal_of(action, log) == "cannot_write"


def test_undo_needs_a_backup(home):
    log = write_damaged(home)
    with nothing_changes(log):
        assert refusal_of(undo, log) == "no_backup"


def test_undo_would_lose_what_dsh_has_added(home):
    log = log_ready_for(undo, home)
    log.write_bytes(log.read_bytes() + ONE_MORE_EVENT)
    with nothing_changes(log):
        assert refusal_of(undo, log) == "grown"


def test_undo_takes_no_backup_of_another_session(home):
    log = log_ready_for(undo, home)
    Path(f"{log}.bak-repair").write_bytes(b"".join(simple_log("other").chunks()))
    with nothing_changes(log):
        assert refusal_of(undo, log) == "other_session"


def test_the_route_and_the_command_pass_the_code_on(home, serve):
    log = write_damaged(home)
    viewer = serve(home, allow_repair=True)
    with nothing_changes(log), session_lock(str(log)):
        reply = viewer.request("/api/chats/s/repair", "POST", {"Origin": viewer.origin})
        command = run_cli("repair", "s", "--json", "--home", home)
    assert (reply.status, json.loads(reply.body)["error"]["code"]) == (409, "locked")
    (report,) = json.loads(command.stdout)["sessions"]
    assert (command.returncode, report["refused"]["code"]) == (1, "locked")

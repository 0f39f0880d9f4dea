"""What a DSH that takes no lock appends around the rename of a repair or an undo is kept."""

import errno
import os
from pathlib import Path

import pytest

from lib.health import repair, undo

from .test_repair_refusals import files_beside, log_ready_for, refusal_of, write_damaged

pytestmark = pytest.mark.parametrize("action", [repair, undo])
renames_open_files = pytest.mark.skipif(os.name == "nt", reason="Windows renames nothing over an open file")


def append(log, data):
    with log.open("ab") as file:
        file.write(data)


def around_the_rename(monkeypatch, log, before=lambda: None, after=lambda: None):
    replace = os.replace

    def once(source, target):
        if Path(target) != log:
            replace(source, target)
            return
        monkeypatch.setattr(os, "replace", replace)
        before()
        replace(source, target)
        after()

    monkeypatch.setattr(os, "replace", once)


class Killed(BaseException):
    pass


def kill():
    raise Killed


@pytest.mark.parametrize("later", [b"", b"second"])
def test_a_log_that_grew_just_before_the_rename_is_put_back(home, action, monkeypatch, later):
    log = log_ready_for(action, home, version=0)
    before = files_beside(log)
    around_the_rename(monkeypatch, log, lambda: append(log, b"first"), lambda: append(log, later))
    assert refusal_of(action, log) == "changed"
    after = files_beside(log)
    assert after[log.name] == before[log.name] + b"first" + later
    assert all(after[name].startswith(data) for name, data in before.items())


def test_what_is_appended_just_after_the_rename_is_in_the_new_log(home, action, monkeypatch):
    log = log_ready_for(action, home, version=0)
    around_the_rename(monkeypatch, log, after=lambda: append(log, b"later"))
    action(str(log))
    assert log.read_bytes().endswith(b"later")


def test_a_kill_just_after_the_rename_leaves_the_appended_bytes_in_a_backup(home, action, monkeypatch):
    log = log_ready_for(action, home, version=0)
    grown = log.read_bytes() + b"first"
    around_the_rename(monkeypatch, log, lambda: append(log, b"first"), kill)
    with pytest.raises(Killed):
        action(str(log))
    assert grown in files_beside(log).values()


@pytest.mark.parametrize("killed", [repair, undo])
def test_a_kill_just_before_the_rename_is_made_good_by_the_next_run(home, action, killed, monkeypatch):
    original = write_damaged(home / "other", version=0).read_bytes()
    log = log_ready_for(killed, home, version=0)
    around_the_rename(monkeypatch, log, kill)
    with pytest.raises(Killed):
        killed(str(log))
    action(str(log))
    assert (log.read_bytes() == original) is (action is undo)
    assert sum(name.endswith(".2") for name in files_beside(log)) == 0


@renames_open_files
def test_a_writer_that_holds_the_log_open_keeps_it_if_it_writes_before_the_rename(home, action, monkeypatch):
    log = log_ready_for(action, home, version=0)
    before = log.read_bytes()
    with log.open("ab", buffering=0) as writer:
        around_the_rename(monkeypatch, log, lambda: writer.write(b"first"))
        assert refusal_of(action, log) == "changed"
        writer.write(b"second")
    assert log.read_bytes() == before + b"firstsecond"


@renames_open_files
def test_a_writer_that_holds_the_log_open_and_writes_afterwards_writes_to_a_backup(home, action):
    log = log_ready_for(action, home, version=0)
    before = log.read_bytes()
    with log.open("ab") as writer:
        action(str(log))
        writer.write(b"late")
    assert Path(f"{log}.bak-{action.__name__}").read_bytes() == before + b"late"


@pytest.mark.skipif(os.name != "nt", reason="needs Windows")
def test_on_windows_a_writer_that_holds_the_log_open_stops_the_rename(home, action):
    log = log_ready_for(action, home, version=0)
    before = log.read_bytes()
    with log.open("ab") as writer:
        assert refusal_of(action, log) == "cannot_write"
        writer.write(b"late")
    assert log.read_bytes() == before + b"late"


def test_a_disk_without_hard_links_gets_a_copy(home, action, monkeypatch):
    def no_links(source, target):
        raise OSError(errno.EPERM, "Operation not permitted")

    log = log_ready_for(action, home, version=0)
    before = log.read_bytes()
    monkeypatch.setattr(os, "link", no_links)
    action(str(log))
    assert Path(f"{log}.bak-{action.__name__}").read_bytes() == before != log.read_bytes()

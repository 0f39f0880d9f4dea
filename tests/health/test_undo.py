"""Neither repair nor undo loses a byte, however the log is reached and whatever has happened to it since."""

import importlib
import json
import os
from pathlib import Path

import pytest

from lib.demo.builder import LogBuilder
from lib.health import repair, undo
from lib.health.diagnosis import diagnose
from lib.health.lock import session_lock

from ..faults import beyond_reading
from ..support import age, fingerprint, framed, run_cli, simple_log
from .test_repair_refusals import ONE_MORE_EVENT, nothing_changes, refusal_of, write_damaged

repair_module = importlib.import_module("lib.health.repair")
needs_links = pytest.mark.skipif(os.name == "nt", reason="needs symbolic links")


@pytest.mark.parametrize(
    "appended",
    [beyond_reading(ONE_MORE_EVENT), ONE_MORE_EVENT[:-4] + b"oops", ONE_MORE_EVENT[:20], framed(b"[" * 999 + b"\n")],
    ids=["junk", "checksum", "torn", "no row"],
)
def test_undo_refuses_to_drop_what_the_viewer_cannot_read(home, appended):
    log = write_damaged(home)
    repair(str(log))
    log.write_bytes(log.read_bytes() + appended)
    with nothing_changes(log):
        assert refusal_of(undo, log) == "grown"


def test_a_log_that_shrank_is_refused_for_that(home):
    log = write_damaged(home)
    repair(str(log))
    log.write_bytes(b"".join(simple_log(questions=1).chunks()))
    with nothing_changes(log):
        assert refusal_of(undo, log) == "shrunk"


def test_a_log_that_was_edited_since_is_kept_when_it_is_undone(home):
    log = write_damaged(home)
    original = log.read_bytes()
    repair(str(log))
    edited = framed(*(text.replace(b"question", b"Question") for text in simple_log().chunks(compressed=False)))
    log.write_bytes(edited)
    undo(str(log))
    assert (log.read_bytes(), Path(f"{log}.bak-undo").read_bytes()) == (original, edited)


def test_backups_count_on_when_the_first_is_deleted(home):
    log = write_damaged(home)
    repair(str(log))
    states = []
    for zeros in 100, 200:
        states.append(log.read_bytes() + bytes(zeros))
        log.write_bytes(states[-1])
        backup = repair(str(log)).backup
        Path(f"{log}.bak-repair").unlink(missing_ok=True)
    assert backup == f"{log}.bak-repair.3"
    undo(str(log))
    assert log.read_bytes() == states[1]
    undo(str(log))
    assert log.read_bytes() == states[0]


def test_two_repairs_of_a_loose_file_exclude_each_other(home, tmp_path, monkeypatch):
    loose = write_damaged(home).rename(tmp_path / "sent.zstd")
    original, swap, second = loose.read_bytes(), repair_module.swap, []

    def with_a_rival(*arguments, **names):
        second.append(json.loads(run_cli("repair", "s", "--json", "--home", loose).stdout)["sessions"][0]["refused"])
        swap(*arguments, **names)

    monkeypatch.setattr(repair_module, "swap", with_a_rival)
    assert Path(repair(str(loose)).backup).read_bytes() == original
    assert second[0]["code"] == "locked"


@needs_links
def test_a_link_does_not_get_round_the_lock_and_nothing_is_renamed_across_folders(home, tmp_path, monkeypatch):
    log, link, replace = write_damaged(home), tmp_path / "link", os.replace
    link.symlink_to(log)
    original = log.read_bytes()
    with nothing_changes(log), session_lock(str(log)):
        assert refusal_of(repair, link) == "locked"

    def on_one_disk(source, target):
        assert os.path.dirname(source) == os.path.dirname(target)
        replace(source, target)

    monkeypatch.setattr(os, "replace", on_one_disk)
    backup = Path(repair(str(link)).backup)
    assert (link.is_symlink(), diagnose(str(log)).report.findings()) == (True, [])
    backup.rename(f"{link}.bak-repair")  # where release 1.0.0 put it
    undo(str(link))
    assert (link.is_symlink(), log.read_bytes()) == (True, original)


@pytest.mark.skipif(os.name == "nt" or os.geteuid() != 0, reason="needs root")
def test_what_root_leaves_behind_belongs_to_the_owner(home):
    log = write_damaged(home)
    for path in log, log.parent:
        os.chown(path, 1234, 1234)
    repair(str(log))
    assert {path.name: path.stat().st_uid for path in log.parent.iterdir()} == {
        log.name: 1234,
        f"{log.name}.bak-repair": 1234,
        "session.lock": 1234,
    }


def test_for_upgrade_mends_children_first_says_its_cost_and_can_be_undone(home):
    parent = simple_log("parent", version=0)
    parent.event("some/plugin", {"kept": "only in the backup"})
    child = LogBuilder("child", version=0, parentSession="parent", origin="subagent", time=1)
    child.event("subagent/descriptor", {"version": 2, "mode": "one-shot", "provider": "spawn"})
    paths = [age(log.write(home)) for log in (parent.exchange("q", "a"), child.exchange("q", "a"))]
    before = fingerprint(home)
    plain = run_cli("repair", "--all", "--home", home)
    assert (fingerprint(home), "--for-upgrade" in plain.stdout) == (before, True)

    result = run_cli("repair", "parent", "--for-upgrade", "--home", home)
    assert [line for line in result.stdout.splitlines() if not line.startswith(" ")] == ["child", "parent"]
    assert ("stays only in the backup" in result.stdout, "0.1.1 may no longer" in result.stdout) == (True, True)
    assert run_cli("check", "--home", home).stdout == "2 sessions checked, no findings.\n"

    assert run_cli("repair", "--for-upgrade", "--undo", "--home", home).returncode == 0
    assert [path.read_bytes() for path in paths] == [before[path] for path in paths]

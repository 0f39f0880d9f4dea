import errno
import importlib
import json
import os
import random
from pathlib import Path

import pytest

from lib.demo.builder import LogBuilder, Tool
from lib.dsh import Home
from lib.health import RepairRefusedError, check_session, repair, undo, writing
from lib.health.lock import session_lock
from lib.log.codec import compress_frame, zstd

from ..faults import empty_the_ids, mislabel, mislabelled_log, rename_everywhere
from ..support import age, fingerprint, framed, put, random_log, rows_of, simple_log, talk

repair_module = importlib.import_module("lib.health.repair")


def rows_in(path):
    return [json.loads(line) for line in zstd.decompress(path.read_bytes()).split(b"\n")[:-1]]


@pytest.fixture
def damaged(home):
    return age(mislabelled_log(simple_log()).write(home))


@pytest.mark.parametrize("seed", range(10))
def test_a_log_damaged_at_random_reads_as_before_once_repaired(home, version, seed):
    rng, log, compressed = random.Random(seed), random_log(seed, version), seed % 5 != 4
    age(log.write(home, compressed=compressed))
    before = talk(Home(home).session("s"))
    for index in rng.sample(range(len(rows_of(log, "tool/call"))), 2):
        call = rows_of(log, "tool/call")[index]
        rng.choice([empty_the_ids, mislabel, lambda *a: mislabel(*a, ("tool/call", "tool/result", "job/registered"))])(
            log, call
        )
    if version >= 3:
        log.event("brand/new", {})
    seqs = [row.get("seq", row.get("seq0")) for row in log.rows]
    chunks = log.chunks(compressed=compressed)
    if compressed and rng.random() < 0.4:
        chunks = [framed(b"".join(log.chunks(compressed=False)))]
    path = put(
        log,
        home,
        b"".join(chunks) + rng.choice([b"", bytes(700), log.chunks(compressed=compressed)[2][:30]]),
        compressed,
    )
    outcome = repair(str(path))
    session = Home(home).session("s")
    assert outcome.repaired
    assert outcome.remaining == check_session(Home(home), "s").findings == []
    assert talk(session) == before
    assert [None, *(row.get("seq", row.get("seq0")) for row in session.events(limit=5000, slim=False).events)] == seqs


def test_empty_ids_get_their_name_in_every_place(home, version):
    inner = {"rootCallId": "$call", "parentCallId": "$call", "subCallId": "$call:ptc:1", "name": "x", "arguments": {}}
    nested = "tool/ptc-dispatch" if version >= 3 else "tool/code-dispatch"
    tools = [
        Tool(
            "bash", {}, call_id="ID-A", during=[("approval/asked", {"id": "a", "toolName": "bash", "callId": "$call"})]
        ),
        Tool(
            "run_code",
            {},
            call_id="ID-B",
            during=[(f"{nested}-start", inner), (nested, inner | {"isError": False, "content": []})],
        ),
    ]
    log, expected = (LogBuilder("s", version=version).ask("q").reply("a", "r", tools).end() for _ in range(2))
    for index, name in enumerate(["ID-A", "ID-B"]):
        rename_everywhere(expected, name, f"repaired-call-{rows_of(log, 'assistant/message')[0]['seq']}-{index}")
        rename_everywhere(log, name, "")
    path = age(log.write(home))
    repair(str(path))
    assert rows_in(path) == expected.rows


def test_a_pruned_copy_follows_its_original(home):
    log = simple_log(questions=1)
    (result,) = rows_of(log, "tool/result")
    log.event(
        "tool/result", json.loads(json.dumps(result["data"])), surfaceOp=log.replacing(result["seq"], result["seq"])
    )
    healthy = json.loads(json.dumps(log.rows))
    path = mislabelled_log(log).write(home)
    repair(str(path))
    assert rows_in(path) == healthy


def test_a_late_answer_and_a_late_job_follow_their_renamed_calls(home):
    def build():
        job = {"jobId": "j1", "toolCall": {"callId": "ID-B", "rootCallId": "ID-B"}}
        ask = Tool("ask_user_question", {}, call_id="ID-A")
        background = Tool("bash", {}, call_id="ID-B", during=[("job/registered", job)])
        log = LogBuilder("s").ask("q").reply(tools=[ask, background]).end()
        log.event("job/settled", job)
        return log.ask("{}", "user-question-reply", callId="ID-A").reply("a").end()

    log, expected = build(), build()
    for index, name in enumerate(["ID-A", "ID-B"]):
        rename_everywhere(expected, name, f"repaired-call-3-{index}")
        rename_everywhere(log, name, "")
    path = log.write(home)
    repair(str(path))
    assert rows_in(path) == expected.rows


def test_untouched_frames_stay_byte_for_byte_and_the_mode_is_kept(home):
    log = mislabelled_log(simple_log())
    texts = log.chunks(compressed=False)
    unusual = [zstd.compress(text, 19) for text in texts]
    path = put(log, home, b"".join(unusual))
    path.chmod(0o640)
    mode = path.stat().st_mode
    repair(str(path))
    assert [frame in path.read_bytes() for frame in unusual] == [b"wrong_" not in text for text in texts]
    assert path.stat().st_mode == mode


def test_rows_may_run_across_frames_as_they_may_for_dsh(home):
    def recut(log):
        header, *rest = log.chunks(compressed=False)
        body = b"".join(rest)
        return put(log, home, framed(header, *(body[at : at + 300] for at in range(0, len(body), 300))))

    recut(simple_log())
    assert check_session(Home(home), "s").findings == []
    path = recut(mislabelled_log(simple_log()))
    repair(str(path))
    assert rows_in(path) == simple_log().rows


def test_a_torn_frames_whole_lines_are_kept(home):
    log = simple_log()
    *texts, last = log.chunks(compressed=False)
    compressor = zstd.ZstdCompressor()
    path = put(log, home, framed(*texts) + compressor.compress(last + b'{"type":"tu', compressor.FLUSH_BLOCK))
    assert [finding.kind for finding in repair(str(path)).repaired] == ["torn_tail"]
    assert rows_in(path) == log.rows


def test_a_log_saved_by_an_editor_is_written_cleanly(home):
    log = simple_log()
    path = put(log, home, b"\xef\xbb\xbf" + b"\n".join(log.chunks(compressed=False)).rstrip(), compressed=False)
    repair(str(path))
    assert path.read_bytes() == b"".join(log.chunks(compressed=False))


def test_a_repair_keeps_the_logs_time(damaged):
    modified = damaged.stat().st_mtime
    repair(str(damaged))
    assert damaged.stat().st_mtime == pytest.approx(modified, abs=0.001)


def test_a_dry_run_and_a_second_run_change_nothing(home, damaged):
    before = fingerprint(home)
    assert repair(str(damaged), dry_run=True).repaired
    assert fingerprint(home) == before
    assert Path(repair(str(damaged)).backup).read_bytes() == before[damaged]
    after = fingerprint(home)
    assert (repair(str(damaged)).repaired, fingerprint(home)) == ([], after)


def test_an_earlier_backup_is_never_overwritten(damaged):
    earlier = Path(f"{damaged}.bak-repair")
    earlier.write_bytes(b"earlier")
    assert (repair(str(damaged)).backup, earlier.read_bytes()) == (f"{earlier}.2", b"earlier")


def test_undo_goes_back_one_repair_at_a_time(damaged):
    first = damaged.read_bytes()
    repair(str(damaged))
    second = damaged.read_bytes() + bytes(100)
    damaged.write_bytes(second)
    repair(str(damaged))
    undo(str(damaged))
    assert damaged.read_bytes() == second
    undo(str(damaged))
    assert damaged.read_bytes() == first


def test_undo_restores_the_backup_unless_dsh_has_added_events(damaged):
    original = damaged.read_bytes()
    repair(str(damaged))
    undo(str(damaged))
    assert damaged.read_bytes() == original
    repair(str(damaged))
    with damaged.open("ab") as file:
        file.write(compress_frame(b'{"type":"session/end-seed","seq":30,"time":1,"data":{}}\n'))
    with pytest.raises(RepairRefusedError, match="added events"):
        undo(str(damaged))


def test_it_refuses_while_the_lock_is_held(damaged):
    original = damaged.read_bytes()
    with session_lock(str(damaged)), pytest.raises(RepairRefusedError, match="has this session open"):
        repair(str(damaged))
    assert damaged.read_bytes() == original


def test_a_log_of_a_release_without_locks_must_be_at_rest(home, monkeypatch):
    path = mislabelled_log(simple_log(version=0)).write(home)
    with pytest.raises(RepairRefusedError, match="moments ago"):
        repair(str(path))
    grown, name_of = age(path).read_bytes() + b"more", repair_module.next_backup
    monkeypatch.setattr(repair_module, "next_backup", lambda *log: (name_of(*log), path.write_bytes(grown))[0])
    with pytest.raises(RepairRefusedError, match="changed meanwhile"):
        repair(str(path))
    assert path.read_bytes() == grown


class Killed(BaseException):
    pass


@pytest.mark.parametrize(
    "fault", [OSError(errno.ENOSPC, "No space left on device"), Killed()], ids=["full disk", "kill"]
)
def test_a_fault_at_any_write_step_leaves_the_old_log_or_the_repaired_one(home, damaged, monkeypatch, fault):
    original, healthy = damaged.read_bytes(), simple_log().rows
    steps_left, outcomes = [0], set()

    def step():
        steps_left[0] -= 1
        if steps_left[0] == 0:
            raise fault

    def failing(function):
        return lambda *args, **options: (step(), function(*args, **options))[1]

    def failing_pieces(function):
        return lambda *args: ((step(), piece)[1] for piece in function(*args))

    for countdown in range(1, 200):
        damaged.write_bytes(original)
        steps_left[0] = countdown
        with monkeypatch.context() as patch:
            for name in "open", "fsync", "utime", "replace":
                patch.setattr(os, name, failing(getattr(os, name)))
            for module, name in (writing, "file_pieces"), (repair_module, "repaired_bytes"):
                patch.setattr(module, name, failing_pieces(getattr(module, name)))
            if isinstance(fault, Killed):
                patch.setattr(writing, "discard", lambda path: None)  # a killed process tidies nothing
            try:
                repair(str(damaged))
            except (RepairRefusedError, Killed):
                outcomes.add("stopped")
        assert damaged.read_bytes() == original or rows_in(damaged) == healthy
        assert damaged.read_bytes() == original or Path(f"{damaged}.bak-repair").read_bytes() == original
        repair(str(damaged))
        assert rows_in(damaged) == healthy
        if steps_left[0] > 0:
            break
        for backup in damaged.parent.glob("*.bak-repair*"):
            backup.unlink()
    assert 15 < countdown < 199
    assert outcomes == {"stopped"}


def test_the_route_repairs_only_when_allowed_and_from_its_own_page(home, damaged, serve):
    def post(viewer, origin=True):
        return viewer.request("/api/chats/s/repair", "POST", {"Origin": viewer.origin} if origin else {})

    original, allowed = damaged.read_bytes(), serve(home, allow_repair=True)
    assert (post(serve(home)).status, post(allowed, origin=False).status, damaged.read_bytes()) == (403, 403, original)
    assert json.loads(post(allowed).body)["repaired"][0]["count"] == 1
    assert allowed.get("chats", "s", "health")["findings"] == allowed.get("chats", "s", "questions")["notices"] == []

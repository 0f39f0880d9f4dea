"""Salvage, and what the viewer shows of the same kinds of damage."""

import copy
import json
import os
import random
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from lib.demo.builder import LogBuilder, Tool
from lib.dsh import Home
from lib.health import RepairRefusedError, check_session, repair, salvage
from lib.health.diagnosis import diagnose
from lib.health.salvage.outline import outline_of
from lib.health.salvage.plans import whole_turns
from lib.log.codec import compress_frame
from lib.sessions import catalog

from ..faults import beyond_reading, mislabelled_log
from ..support import BUSY, ROOT, fingerprint, framed, put, random_log, rows_of, run_cli, simple_log, talk
from .random_damage import check_salvage, rows_in

WHOLE = [(f"question {n}", f"answer {n}") for n in (1, 2, 3)]


def frame_with(log, text):
    return next(n for n, rows in enumerate(log.chunks(compressed=False)) if text.encode() in rows)


def without_frame(log, text):
    frames = log.chunks()
    del frames[frame_with(log, text)]
    return b"".join(frames)


def salvaged(log, home, data):
    """The report and the new session, which must be sound, while all that was there is as it was."""
    path = put(log, home, data)
    before = fingerprint(home)
    report = salvage(str(path))
    assert before.items() <= fingerprint(home).items()
    health = check_session(Home(home), report.id)
    assert (health.findings, health.notes) == ([], [])
    return report, Home(home).session(report.id)


def turns(notes):
    return [(note.turn, note.prompt) for note in notes]


def losses(report):
    return [(note.turn, note.prompt, note.reason) for note in report.lost]


def test_a_gap_costs_its_turn_alone(home, version):
    log = simple_log(version=version).title("Walrus")
    report, session = salvaged(log, home, without_frame(log, "echo 2"))
    assert (turns(report.kept), turns(report.lost)) == ([(1, "question 1"), (3, "question 3")], [(2, "question 2")])
    assert (talk(session), session.chat().title) == ([WHOLE[0], WHOLE[2]], "Salvaged: Walrus")


def test_a_frame_that_is_there_twice_costs_nothing(home, version):
    log = simple_log(version=version)
    frames = log.chunks()
    report, session = salvaged(log, home, b"".join([*frames[:5], *frames[3:]]))
    assert (report.method, report.lost, talk(session)) == ("last_writer", [], WHOLE)


@pytest.mark.parametrize(("unverified", "kept"), [(False, ["sandbox/mode"]), (True, [])])
def test_a_lost_turns_setting_is_kept_only_if_its_frame_is_sound(home, unverified, kept):
    log = LogBuilder("s").ask("q")
    log.event("sandbox/mode", {"mode": "danger-full-access"})
    rows = outline_of(str(log.reply("a").end().write(home))).rows
    with_gap = [replace(row, unverified=unverified) for row in rows if row.type != "assistant/message"]
    assert [row.type for row in whole_turns(with_gap, refused={}).rows] == kept


def test_of_two_writers_the_last_wins(home, version):
    first, second = (simple_log(version=version, questions=2).exchange(name, "done") for name in ("first", "second"))
    common = len(simple_log(version=version, questions=2).chunks())
    report, session = salvaged(first, home, b"".join(first.chunks() + second.chunks()[common:]))
    assert (losses(report), talk(session)) == ([(3, "first", "overwritten")], [*WHOLE[:2], ("second", "done")])


def test_an_old_frame_at_the_end_overwrites_nothing(home, version):
    log = simple_log(version=version)
    frames = log.chunks()
    report, session = salvaged(log, home, b"".join([*frames, frames[frame_with(log, "answer 2")]]))
    assert (report.lost, talk(session)) == ([], WHOLE)


def test_a_wrong_seq_in_the_last_row_is_no_second_writer(home):
    log = simple_log().title("Walrus")
    log.rows[-1]["seq"] = rows_of(log, "turn/start")[2]["seq"]
    report, session = salvaged(log, home, b"".join(log.chunks()))
    assert (report.lost, talk(session)) == ([], WHOLE)


def log_that_prunes(version):
    """Four turns, of which the second prunes a result of the first."""
    log = simple_log(version=version, questions=1).ask("question 2")
    result = rows_of(log, "tool/result")[0]
    seq = result["seq"]
    shadowed = {"shadowedRange": {"start": seq, "end": seq}, "shadowedSeqs": [seq], "shadowedTokenCount": 1}
    log.event("compaction/prune", shadowed)
    log.event("tool/result", copy.deepcopy(result["data"]), sourceEventSeqs=[seq], surfaceOp=log.replacing(seq, seq))
    return log.reply("answer 2").end().exchange("question 3", "answer 3").exchange("question 4", "answer 4")


@pytest.mark.parametrize(("lost", "pruned_turns"), [(1, []), (3, [1])])
def test_a_turn_that_pruned_an_earlier_result_is_kept(home, version, lost, pruned_turns):
    log = log_that_prunes(version)
    report, _ = salvaged(log, home, without_frame(log, f"answer {lost}"))
    copies = [row for row in rows_in(Path(report.path)) if type(row.get("surfaceOp")) is dict]
    assert [note.turn for note in report.kept] == [turn for turn in (1, 2, 3, 4) if turn != lost]
    assert [row["data"]["turn"] for row in copies] == pruned_turns


def test_a_turn_does_without_a_pruned_copy_that_dsh_would_refuse(home):
    log = log_that_prunes(4)
    rows_of(log, "tool/result")[1]["data"]["step"] = 9
    report, _ = salvaged(log, home, b"".join(log.chunks()))
    assert (len(report.kept), report.lost) == (4, [])


def test_a_retry_after_a_loss_is_kept(home, version):
    tools = [{"name": "bash", "description": "", "parameters": {}}]
    log = LogBuilder("s", version=version).start_turn().configure("system", tools)
    log.reply("answer 1").end().exchange("question 2", "answer 2")
    log.ask("question 3").attempt("half", dict(BUSY), retry=1).reply("answer 3").end()
    report, _ = salvaged(log, home, without_frame(log, "answer 2"))
    assert [row["type"] for row in rows_in(Path(report.path)) if "retry" in row["type"]] == [
        "llm/retry",
        "llm/retry-started",
    ]


def test_a_needless_event_that_breaks_a_rule_in_every_turn_costs_none(home):
    log = LogBuilder("s")
    for number in range(40):
        log.ask(f"question {number}")
        call = {"rootCallId": "a", "parentCallId": "a", "subCallId": "b", "name": "read", "arguments": {}}
        log.event("tool/ptc-dispatch", call | {"isError": False, "content": []})
        log.reply("answer").end()
    report, _ = salvaged(log, home, b"".join(log.chunks()))
    assert (len(report.kept), report.lost) == (40, [])


def test_each_turn_that_one_gap_reaches_is_listed(home):
    log = simple_log(questions=4)
    first, last = rows_of(log, "tool/call")[1]["seq"], rows_of(log, "step/start")[6]["seq"]
    log.batches = [[row for row in batch if not first <= row.get("seq", 0) <= last] for batch in log.batches]
    report, _ = salvaged(log, home, b"".join(log.chunks()))
    assert losses(report) == [(2, "question 2", "gap"), (3, None, "missing"), (4, "question 4", "gap")]


@pytest.mark.parametrize(("cause", "is_renumbered"), [("forked", True), ("interrupted", False)])
def test_a_made_up_results_id_follows_its_seq_only_where_dsh_demands_it(home, cause, is_renumbered):
    log = log_with_a_call_that_never_started(4, cause)
    old = rows_of(log, "tool/result")[-1]
    report, _ = salvaged(log, home, without_frame(log, "echo 2"))
    new = [row for row in rows_in(Path(report.path)) if row["type"] == "tool/result"][-1]
    assert new["data"]["message"]["id"] == f"{cause}-tool-result-c-{(new if is_renumbered else old)['seq']}"


def log_with_a_call_that_never_started(version, cause):
    log = simple_log(version=version).ask("question 4").reply("", "", [Tool("bash", {}, None, call_id="c")])
    log.batches[-2].pop()  # the call
    log.seq -= 1
    advice = "The tool call was interrupted before the Harness recorded it as started. Retry it if it is still needed."
    result = log.result(Tool("bash", {}, advice, is_error=True), "c", 0).rows[-1]
    del result["sourceEventSeqs"]
    result["data"]["error"] = {"name": "ToolNotStartedError", "code": "TOOL_NOT_STARTED"}
    result["data"]["message"]["id"] = f"{cause}-tool-result-c-{result['seq']}"
    return log.end(cause)


@pytest.mark.parametrize("seed", range(20))
def test_random_damage_costs_only_the_turns_that_it_touches(home, version, seed):
    log = random_log(seed, version) if seed % 4 else log_that_prunes(version)
    check_salvage(log.rows, log.path_in(home, compressed=seed % 3 > 0), random.Random(f"{version} {seed}"))


def test_a_turn_that_breaks_a_rule_is_left_out_and_the_rest_is_repaired(home, version):
    log = mislabelled_log(simple_log(version=version))
    rows_of(log, "step/start")[3]["data"]["step"] = 7
    report, session = salvaged(log, home, b"".join(log.chunks()))
    assert (talk(session), losses(report)) == ([WHOLE[0], WHOLE[2]], [(2, "question 2", "broken_rule")])
    assert report.lost[0].detail.endswith("step/start should open step 2")


def test_a_fork_becomes_a_session_of_its_own(home, version):
    log = simple_log("parent", version=version).fork("s").flush().exchange("own", "yes")
    _, session = salvaged(log, home, without_frame(log, '"own"'))
    assert (talk(session), session.chat().parent) == (WHOLE, None)


def as_migrated_with_a_bad_checksum(log):
    header, *rest = log.chunks(compressed=False)
    return compress_frame(header) + compress_frame(b"".join(rest))[:-4] + b"oops"


def test_the_rows_of_a_bad_frame_are_shown_and_salvaged_as_unverified(home):
    log = simple_log()
    report, session = salvaged(log, home, as_migrated_with_a_bad_checksum(log))
    assert (talk(session), [note.unverified for note in report.kept]) == (WHOLE, [True] * 3)
    damaged = Home(home).session("s")
    assert (talk(damaged), [row.unverified for row in damaged.questions()]) == (WHOLE, [True] * 3)
    assert [notice.kind for notice in damaged.question_list().notices] == ["bad_frame"]
    assert damaged.calls(damaged.questions()[2].seq)[0].output == "3"


@pytest.mark.parametrize("seed", range(6))
def test_one_flipped_bit_in_a_long_frame_leaves_at_least_what_came_before_it(home, seed):
    log = simple_log(questions=400)
    header, *rest = log.chunks(compressed=False)
    body = bytearray(compress_frame(b"".join(rest)))
    body[random.Random(seed).randrange(len(body) // 2, len(body))] ^= 1 << seed
    put(log, home, compress_frame(header) + body)
    assert talk(Home(home).session("s"))[:100] == [(f"question {n}", f"answer {n}") for n in range(1, 101)]


@pytest.mark.parametrize(("is_queued", "expected"), [(True, ("two", "recovered")), (False, ("", "lost"))])
def test_a_prompt_in_a_bad_frame_is_recovered_or_called_lost(home, version, is_queued, expected):
    log = LogBuilder("s", version=version).exchange("one", "a")
    queued = {"id": "m", "role": "user", "source": {"kind": "user"}, "content": [{"type": "text", "text": "two"}]}
    log.event("agent/inbox/spliced", {"target": "next-turn", "start": 0, "inserted": [queued] * is_queued})
    lost = len(log.flush().chunks())
    frames = log.exchange("two", "b").chunks()
    frames[lost] = beyond_reading(frames[lost])
    put(log, home, b"".join(frames))
    session = Home(home).session("s")
    answer = session.answer(session.questions()[1].seq)
    assert (answer.kind, answer.answer, answer.question, answer.prompt_damage) == ("user", "b", *expected)
    requests = [session.step(turn.steps[0].seq).request for turn in session.workflow().turns]
    assert [(each.incomplete, each.recovered_prompts) for each in requests] == [
        (False, []),
        (True, ["two"] * is_queued),
    ]


def test_an_answer_does_not_join_the_turn_whose_end_is_lost(home, version):
    log = LogBuilder("s", version=version).exchange("one", "a").exchange("two", "b")
    frames, lost = log.chunks(), frame_with(log, "turn/end")
    put(log, home, b"".join(frames[:lost] + frames[lost + 2 :]))
    assert talk(Home(home).session("s")) == [("one", "a"), ("", "b")]


@pytest.mark.parametrize("seed", range(8))
def test_random_damage_gives_a_sound_session_of_true_turns_or_a_refusal(home, version, seed):
    rng, log = random.Random(seed), random_log(seed, version)
    log.write(home)
    truth, frames = talk(Home(home).session("s")), log.chunks()
    for _ in range(2):
        at = rng.randrange(1, len(frames))
        frames[at] = rng.choice([b"", frames[at] * 2, beyond_reading(frames[at]), frames[rng.randrange(1, at + 1)]])
    frames.append(framed(b"{oops\n"))
    try:
        report, session = salvaged(log, home, b"".join(frames))
        finished = talk(session)[: None if not report.kept[-1].unfinished else -1]
    except RepairRefusedError as error:
        report, finished = error, []
    assert [each for each in finished if each not in truth] == [], report


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (lambda log: b"".join(log.chunks()), "not_needed"),
        (lambda log: b"".join(log.chunks()[1:]), "beyond_salvage"),
        (lambda log: without_frame(log, "echo 1"), "beyond_salvage"),
    ],
)
def test_a_refusal_writes_nothing(home, data, code):
    log = simple_log(questions=1)
    put(log, home, data(log))
    before = fingerprint(home)
    result = run_cli("salvage", "s", "--json", "--home", home)
    assert (result.returncode, json.loads(result.stdout)["refused"]["code"], fingerprint(home)) == (1, code, before)


def test_the_command_and_the_route(home, serve):
    log = simple_log()
    put(log, home, without_frame(log, "echo 2"))
    before = fingerprint(home)
    plan = run_cli("salvage", "s", "--dry-run", "--home", home).stdout
    assert "Lost: 1 turn\n     2  question 2\n        Some of its events are missing" in plan
    refused = serve(home).request("/api/chats/s/salvage", "POST", {"Sec-Fetch-Site": "same-origin"})
    assert (refused.status, fingerprint(home)) == (403, before)
    new_id = json.loads(run_cli("salvage", "s", "--json", "--home", home).stdout)["id"]
    assert {chat.id for chat in Home(home).chats()} == {"s", new_id}


def test_the_salvaged_session_is_listed_at_once(home, serve, monkeypatch):
    monkeypatch.setattr(catalog, "_POLL_SECONDS", 600)
    log = simple_log()
    put(log, home, without_frame(log, "echo 2"))
    viewer = serve(home, allow_repair=True)
    revision = viewer.get("chats", since="")["revision"]
    reply = viewer.request("/api/chats/s/salvage", "POST", {"Sec-Fetch-Site": "same-origin"})
    assert json.loads(reply.body)["id"] in [chat["id"] for chat in viewer.get("chats", since=revision)["chats"]]


KILLED_AT_A_WRITE = """
import os, sys
from lib.health import repair, salvage, undo
steps_left = int(sys.argv[3])
def kill_at(event, arguments):
    global steps_left
    changes = event in ("os.rename", "os.link", "os.mkdir", "os.rmdir", "os.remove", "os.chmod", "os.utime", "os.chown")
    if (changes or (event == "open" and arguments[2] & os.O_CREAT)) and "sessions" in str(arguments[0]):
        steps_left -= 1
        if steps_left == 0:
            os._exit(9)
sys.addaudithook(kill_at)
globals()[sys.argv[1]](sys.argv[2])
"""


@pytest.mark.parametrize("action", ["repair", "undo", "salvage"])
def test_a_kill_at_any_write_loses_nothing(tmp_path, action):
    log = mislabelled_log(simple_log())
    original = b"".join(log.chunks())
    for step in range(1, 40):
        path = log.write(home := tmp_path / str(step))
        if action == "undo":
            repair(str(path))
        command = [sys.executable, "-c", KILLED_AT_A_WRITE, action, path, str(step)]
        status = subprocess.run(command, cwd=ROOT, env=os.environ | {"TMPDIR": str(tmp_path)}, check=False).returncode
        assert original in fingerprint(home).values()
        for each in home.glob("sessions/*/*/*.zstd"):
            assert each.read_bytes() == original or diagnose(str(each)).report.findings() == []
        assert [talk(Home(home).session(chat.id)) for chat in Home(home).chats()] in ([WHOLE], [WHOLE, WHOLE])
        assert all(folder.joinpath(path.name).is_file() for folder in home.glob("sessions/*/*"))
        if status != 9:
            break
        if action == "salvage":
            salvage(str(path))
            assert list(path.parent.iterdir()) == [path]
    assert (status, step > 1) == (0, True)

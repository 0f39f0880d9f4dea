"""Logs that DSH refuses for their content, and some that only look as if it did. `real/` asks DSH itself."""

import json
import os
import shutil
from argparse import Namespace
from pathlib import Path

import pytest

from lib.cli.commands.check import check
from lib.demo.builder import LogBuilder, Tool
from lib.dsh import Home
from lib.health import check_session

from ..faults import empty_the_ids, mislabel
from ..support import BUSY, framed, put, rows_of, run_cli, simple_log


def findings_of(log, home):
    log.write(home)
    return check_session(Home(home), log.id).findings


def rich_log():
    log = LogBuilder("s").start_turn().configure("Be brief.", [{"name": "bash"}])
    log.say("one")
    inner = {"rootCallId": "$call", "parentCallId": "$call", "subCallId": "$call:ptc:1", "name": "read"}
    nested = [("tool/ptc-dispatch-start", inner), ("tool/ptc-dispatch", inner)]
    log.attempt("x", dict(BUSY), retry=1).reply("", "", [Tool("run_code", {}, during=nested)]).reply("a").end()
    log.event("command/run", {"commandId": "c"})
    log.compact("summary", rows_of(log, "user/message")[0]["seq"], rows_of(log, "assistant/message")[-1]["seq"])
    log.event("command/done", {"commandId": "c"})
    log.event("agent/inbox/spliced", {"target": "next-turn", "start": 0, "inserted": []})
    return log.exchange("two", "b").title("Title")


def test_the_log_that_the_others_spoil_is_sound(home):
    assert findings_of(rich_log(), home) == []


@pytest.mark.parametrize(
    ("kind", "index", "change", "detail"),
    [
        ("turn/start", 1, {"turn": 1}, "turn/start should open turn 2"),
        ("step/start", 1, {"step": 5}, "step/start should open step 2"),
        ("tool/call", 0, {"step": 2}, "tool/call names a step that is not open"),
        ("llm/retry", 0, {"retry": 2}, "llm/retry should be retry 1"),
        ("llm/retry-started", 0, {"retryId": "x"}, "llm/retry-started matches no retry that was scheduled"),
        ("tool/ptc-dispatch", 0, {"name": "x"}, "tool/ptc-dispatch matches no start"),
        ("command/done", 0, {"commandId": "x"}, "command/done follows no command/run"),
        (
            "compaction/summary",
            0,
            {"shadowedSeqs": [4]},
            "compaction/summary lists other messages than its range holds",
        ),
        ("compaction/end", 0, {"compactionId": "x"}, "compaction/end belongs to another compaction"),
        ("agent/inbox/spliced", 0, {"removedCount": 1}, "agent/inbox/spliced reaches beyond its queue"),
        ("session/title", 0, {"messageSeqs": [0]}, "session/title cites what is no earlier prompt"),
        ("request/header", 0, {"reason": "x"}, "request/header: data.reason"),
        ("tool/result", 0, {"error": {"code": "X"}}, "tool/result: data.error"),
        ("user/message", 0, {"content": [{"type": "text"}]}, "user/message: data.content[0].text"),
    ],
)
def test_a_breach_is_named_at_its_event_and_its_effects_are_not(home, kind, index, change, detail):
    log = rich_log()
    row = rows_of(log, kind)[index]
    row["data"] |= change
    assert [(f.seq, f.details, f.effect) for f in findings_of(log, home)] == [(row["seq"], [detail], "refuses")]


@pytest.mark.parametrize(
    ("change", "detail"),
    [
        ({"delegationDepth": -1}, "session: delegationDepth"),
        ({"seedLength": 0}, "session: seedLength"),
        ({"isSeeded": True}, "The session is a fork that lacks its marker"),
    ],
)
def test_the_header_is_checked(home, change, detail):
    log = simple_log()
    log.header |= change
    assert [finding.details for finding in findings_of(log, home)] == [[detail]]


@pytest.mark.parametrize(("version", "details"), [(0, [["step/end: data.extra"]]), (3, []), (4, [])])
def test_only_old_formats_allow_no_further_field(home, version, details):
    log = simple_log(version=version)
    rows_of(log, "step/end")[0]["data"]["extra"] = 1
    assert [finding.details for finding in findings_of(log, home) if finding.only_newer] == details


def test_a_reply_must_equal_its_stream_if_dsh_is_to_migrate_it(home, version):
    log = simple_log(version=version)
    rows_of(log, "assistant/message")[1]["data"]["message"]["content"][0]["text"] = "edited"
    expected = [] if version == 4 else [["assistant/message differs from what was streamed"]]
    assert [finding.details for finding in findings_of(log, home)] == expected


def test_what_dsh_does_not_mind_is_no_finding(home):
    log = simple_log()
    rows_of(log, "tool/result")[0]["sourceEventSeqs"] = [0]
    log.event("approval/asked", None)
    log.event("subagent-name/bound", {"version": 1, "childId": "c", "name": "n"})
    assert findings_of(log, home) == []


def test_the_viewers_own_limit_is_not_laid_at_dshs_door(home):
    log = simple_log()
    put(log, home, b"".join(log.chunks()) + framed(b'{"type":"x","data":' + b"[" * 300 + b"]" * 300 + b"}\n"))
    assert [(f.kind, f.effect) for f in check_session(Home(home), "s").findings] == [("too_deep", "unknown")]
    assert "DSH refuses" not in run_cli("check", "--home", home).stdout


def test_notices_count_as_health_does(home, version):
    log = LogBuilder("s", version=version).ask("q").reply(tools=[Tool("bash", {}), Tool("read", {})])
    log.reply(tools=[Tool("bash", {})]).reply(tools=[Tool("bash", {}, None)]).end()
    empty_the_ids(log, rows_of(log, "tool/call")[0])
    mislabel(log, rows_of(log, "tool/call")[2], ("tool/call", "tool/result"))
    expected = {"empty_call_id": 2, "id_mismatch": 1, "unbalanced_calls": 1}
    assert {finding.kind: finding.count for finding in findings_of(log, home)} == expected
    assert {notice.kind: notice.count for notice in Home(home).session("s").question_list().notices} == expected


@pytest.mark.parametrize(("version", "is_marked"), [(0, False), (4, True), (5, False)])
def test_an_unknown_event_marks_only_a_log_whose_own_dsh_minds_it(home, version, is_marked):
    log = simple_log(version=version)
    log.event("some/plugin", {})
    log.write(home)
    assert Home(home).session("s").chat().damaged is is_marked


def test_one_misplaced_log_stops_every_old_session(home):
    simple_log("old", version=3).write(home)
    simple_log("new").write(home)
    stray = simple_log("stray").write(home).parent
    shutil.move(stray, stray.with_name("elsewhere"))
    result = run_cli("check", "--json", "--home", home)
    kinds = {each["id"]: [f["kind"] for f in each["findings"]] for each in json.loads(result.stdout)["sessions"]}
    assert (result.returncode, kinds) == (1, {"old": ["blocked_by_neighbour"], "new": [], "stray": []})


@pytest.mark.parametrize("levels_up", [1, 2])
def test_a_folder_that_cannot_be_read_is_a_problem(home, monkeypatch, capsys, levels_up):
    closed, scandir = simple_log().write(home).parents[levels_up], os.scandir

    def refusing(path):
        if Path(path) == closed:
            raise PermissionError
        return scandir(path)

    with monkeypatch.context() as patch:
        patch.setattr(os, "scandir", refusing)
        assert check(Home(home), Namespace(id=None, json=False)) == 1
    printed = capsys.readouterr().out
    assert (str(closed) in printed, "no findings" in printed) == (True, False)


def test_equal_notes_are_printed_once(home):
    for number in range(8):
        log = simple_log(f"s{number}", version=0)
        log.event("subagent/descriptor", {"version": 2, "mode": "one-shot", "provider": "spawn"})
        log.write(home)
    printed = run_cli("check", "--home", home).stdout
    assert (printed.count("old_descriptor"), "and 3 more" in printed, "--for-upgrade" in printed) == (1, True, True)

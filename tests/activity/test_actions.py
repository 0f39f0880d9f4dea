"""Actions in the index, in a question's row and answer, and as a filter."""

import json
from datetime import date, datetime
from itertools import zip_longest

import pytest

from lib.common import periods
from lib.common.periods import Period
from lib.demo.builder import LogBuilder, Tool, text_block
from lib.demo.disk import Disk
from lib.dsh import Filters, Home

from ..readings import READINGS, open_home
from ..support import rows_of, run_cli

REJECTED = "! [rejected] main -> main (fetch first)"


def bash(command, output="(no output)", description="Do it", **options):
    return Tool("bash", {"command": command, "description": description}, output, **options)


def escalating(command, outcome, output="(no output)"):
    asked = {"id": "a", "callId": "$call", "reason": "escalate sandbox to danger-full-access: It needs the network."}
    during = [("approval/asked", asked), *([("approval/decided", {"id": "a", "outcome": outcome})] * bool(outcome))]
    return bash(command, output, during=during, is_error=outcome == "rejected")


def in_code(*commands, outputs=()):
    during = []
    for number, (command, output) in enumerate(zip_longest(commands, outputs, fillvalue="")):
        call = {
            "rootCallId": "$call",
            "subCallId": f"$call:{number}",
            "name": "bash",
            "arguments": {"command": command},
        }
        during += [("tool/ptc-dispatch-start", call), ("tool/ptc-dispatch", call | {"content": [text_block(output)]})]
    return Tool("run_code", {"code": "rows.push(x); // git push"}, during=during)


def family(**options):
    """A session that commits and pushes, with a subagent that deletes outside the project."""
    log = LogBuilder("s", **options).title("Totals").ask("Fix the totals.")
    log.reply(
        tools=[Disk("/code/app").write("cart.py", "x"), bash("git commit -am 'Fix totals'", description="Commit")]
    )
    child = LogBuilder("child", **options | {"time": log.time, "parentSession": "s", "origin": "subagent"})
    child.ask("Tidy.").reply(tools=[bash("rm -rf /tmp/old")]).reply("Tidy.").end()
    log.time = child.time
    log.reply(tools=[bash("git push origin main 2>&1; echo done", f" {REJECTED}\ndone")]).reply("Pushed.\nAll.").end()
    log.ask("continue").reply(tools=[bash("git push -f origin main")]).reply("## Forced\nIt is up.").end()
    return log, child


def outline(actions):
    return [(each.sid, each.kind, each.call, each.text, each.outcome) for each in actions]


@pytest.mark.parametrize("reading", READINGS)
def test_a_sessions_actions_include_its_subagents(home, tmp_path, version, reading):
    for log in family(version=version):
        log.write(home)
    with open_home(home, reading, tmp_path / "cache") as viewer:
        first = [
            ("s", "commit", 2, "Fix totals", "done"),
            ("child", "delete", 1, "/tmp/old", "done"),
            ("s", "push", 3, "origin main", "failed"),
        ]
        rows = viewer.session("s").questions()
        assert outline(viewer.actions("s").actions) == [("s", "force_push", 1, "origin main", "done"), *first[::-1]]
        assert outline(viewer.actions("child").actions) == [first[1]]
        assert [row.actions for row in viewer.session("s").questions()] == [
            {"commit": 1, "push": 1, "delete": 1},
            {"force_push": 1},
        ]
        assert rows[0].unconfirmed_actions == {"push": 1}
        assert [row.deleted_outside for row in rows] == [True, False]
        answer = viewer.session("s").answer(rows[0].seq)
        assert (outline(answer.ran), answer.ran) == (first, viewer.actions().actions[:0:-1])
        commit, delete, push = answer.ran
        assert (commit.description, delete.outside, push.failed, push.error) == ("Commit", True, True, REJECTED)
        assert viewer.session("s").chat().last_reply == "## Forced"


@pytest.mark.parametrize(
    ("tool", "expected"),
    [
        (
            escalating("git push", "allowed-once"),
            [("escalated", "It needs the network.", "done"), ("push", "", "done")],
        ),
        (escalating("git push", "rejected", "Error: the user rejected"), []),
        (escalating("git push", None, None), []),
        (bash("rm -rf x", None), [("delete", "x", "unknown")]),
        (in_code("rm -r a", "ls", "rm -r b"), [("delete", "a, b", "done")]),
        (
            Tool("write", {"file_path": "../../etc/hosts", "content": "x"}, "<path>/etc/hosts</path>\n"),
            [("outside", "/etc/hosts", "done")],
        ),
        (Tool("write", {"file_path": "/etc/hosts", "content": "x"}, "Error: denied", is_error=True), []),
        (Tool("write", {"file_path": "a", "content": "x"}, "<path>/mnt/app/a</path>\n"), []),
        (
            Tool("terminal_send", {"text": "pkill node"}, "[wait: idle]\n[session: running]"),
            [("kill", "pkill node", "unknown")],
        ),
    ],
    ids="allowed rejected waiting running nested outside refused linked terminal".split(),
)
def test_only_what_ran_is_an_action(home, tool, expected):
    LogBuilder("s").ask("Go.").reply(tools=[tool]).write(home)
    with Home(home) as viewer:
        assert [(each.kind, each.text, each.outcome) for each in viewer.actions().actions] == expected


@pytest.mark.parametrize(("code", "outcome"), [(0, "done"), (1, "failed")])
def test_a_background_command_has_its_jobs_outcome(home, tmp_path, code, outcome):
    log = LogBuilder("s").ask("Go.").reply(tools=[bash("npm ci", "started background job bash-1")]).reply("Ok.").end()
    log.write(home)
    with Home(home, cache_dir=tmp_path / "cache") as viewer:
        assert viewer.actions().actions[0].outcome == "unknown"
        log.event("job/settled", {"jobId": "bash-1", "status": "completed", "detail": f"exit code: {code}"})
        log.write(home)
        assert viewer.actions().actions[0].outcome == outcome


def test_a_forks_copy_counts_once_and_only_without_its_parent(home):
    log, _ = family()
    path = log.write(home)
    log.fork("fork").ask("Own.").reply(tools=[bash("pkill node")]).end().write(home)
    with Home(home) as viewer:
        assert [each.sid for each in viewer.actions().actions] == ["fork", "s", "s", "s"]
        assert [each.kind for each in viewer.actions("fork").actions] == ["kill"]
        path.unlink()
        assert [each.sid for each in viewer.actions().actions] == ["fork"] * 4


def test_the_route_the_command_and_the_search_filter(home, serve):
    for log in family():
        log.write(home)
    viewer = serve(home)
    printed = json.loads(run_cli("actions", "--home", home, "--kind", "push", "--json").stdout)
    assert viewer.get("actions", sid="s", kind="push") == printed
    assert [each["failed"] for each in printed["actions"]] == [True]
    assert viewer.get("actions", sid="s", project="/elsewhere")["actions"] == []
    assert viewer.get("actions", sid="s", until="2026-01-01")["actions"] == []
    assert [viewer.ask("actions", **query).status for query in ({"kind": "x"}, {"sid": "x"})] == [400, 404]
    assert f"origin main  [failed: {REJECTED}]" in run_cli("actions", "s", "--home", home).stdout
    with Home(home) as reader:
        assert [(hit.number, hit.call) for hit in reader.search(filters=Filters(action="push")).hits] == [(1, 3)]
        assert reader.search(filters=Filters(action="any")).total == 3


def at(text):
    return int(datetime.fromisoformat(text).timestamp() * 1000)


@pytest.mark.parametrize(
    ("name", "first", "last"),
    [
        ("today", "2028-03-05", "2028-03-05"),
        ("Yesterday", "2028-03-04", "2028-03-04"),
        ("this-week", "2028-02-28", "2028-03-05"),
        ("last-week", "2028-02-21", "2028-02-27"),
        ("this-month", "2028-03-01", "2028-03-31"),
        ("last-month", "2028-02-01", "2028-02-29"),
    ],
)
def test_a_calendar_period_gives_its_first_day_and_its_last(monkeypatch, name, first, last):
    monkeypatch.setattr(periods, "now", lambda: at("2028-03-05T12:00"))
    assert date(2028, 3, 5).strftime("%A") == "Sunday"
    assert Period.parse(name, name) == Period.parse(first, last)


def test_days_go_by_a_given_zone_across_its_changes():
    berlin = f"60,{at('2026-03-29T01:00+00:00')}:120"
    period = Period.parse("2026-03-29", "2026-03-29", berlin)
    assert (period.start, period.end) == (at("2026-03-29T00:00+01:00"), at("2026-03-30T00:00+02:00"))
    assert [period.day_of(period.end + offset) for offset in (-1, 0)] == ["2026-03-29", "2026-03-30"]
    assert Period.parse(None, None, "-600").day_of(at("2026-12-24T09:59+00:00")) == "2026-12-23"


@pytest.mark.parametrize("form", ["json", "html", "md"])
def test_one_questions_export_has_neither_the_last_reply_nor_what_its_calls_ran(home, form):
    log, _ = family()
    log.write(home)
    exported = run_cli(
        "export", "s", "--home", home, "--format", form, "--no-tools", "--seq", rows_of(log, "user/message")[0]["seq"]
    )
    assert "Fix the totals" in exported.stdout
    assert "## Forced" not in exported.stdout
    assert "fetch first" not in exported.stdout


def test_a_command_whose_job_failed_is_no_success_whatever_its_result_says(home):
    job = {"jobId": "j", "toolCall": {"callId": "$call"}}
    during = [("job/registered", job), ("job/settled", job | {"status": "completed", "detail": "exit code: 2"})]
    push = bash("git push origin main", "[exit code: 2]\nA sentence that a later DSH adds.", during=during)
    LogBuilder("s").ask("Push.").reply(tools=[push]).end().write(home)
    with Home(home) as viewer:
        assert [action.outcome for action in viewer.actions().actions] == ["failed"]


def test_only_a_delete_that_worked_outside_the_project_marks_its_question(home):
    log = LogBuilder("s")
    refused = "rm: cannot remove '/srv/data': Permission denied"
    for call in bash("rm -rf build"), bash("rm -rf /srv/data; true", refused), bash("rm -rf /srv/data"):
        log.ask("Tidy.").reply(tools=[call]).end()
    log.write(home)
    assert [row.deleted_outside for row in Home(home).session("s").questions()] == [False, False, True]

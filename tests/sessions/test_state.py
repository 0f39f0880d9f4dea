"""Whether a session works, waits or has ended."""

import json
import os
import time

import pytest

from lib.demo.builder import LogBuilder, Tool, text_block
from lib.dsh import Home

from ..readings import READINGS, open_home
from ..support import ago, run_cli

QUESTIONS = {"questions": [{"id": "a", "question": "Which format?"}, {"id": "b", "question": "哪些地区？"}]}
ASKED = ("approval/asked", {"id": "1", "toolName": "bash", "callId": "$call", "reason": "Leaves the sandbox"})
DECIDED = ("approval/decided", {"id": "1", "outcome": "allowed-once"})
NESTED = {"rootCallId": "$call", "subCallId": "n", "name": "ask_user_question", "arguments": QUESTIONS}
STARTED = ("tool/ptc-dispatch-start", NESTED)
ANSWERED = ("tool/ptc-dispatch", NESTED | {"content": [text_block("{}")]})


def calling(*tools, sid="s", minutes=1, **options):
    return LogBuilder(sid, time=ago(minutes), **options).ask("q").reply(tools=tools)


def chat_of(viewer, sid="s"):
    viewer.read_all()
    return next(chat for chat in viewer.chats() if chat.id == sid)


@pytest.mark.parametrize("reading", READINGS)
@pytest.mark.parametrize(
    ("tool", "expected"),
    [
        (Tool("ask_user_question", QUESTIONS, None), ("question", "Which format?\n哪些地区？", QUESTIONS)),
        (Tool("exit_plan_mode", {"plan": "# Plan"}, None), ("plan", "# Plan", {"plan": "# Plan"})),
        (Tool("bash", {"command": "cp"}, None, during=[ASKED]), ("approval", "Leaves the sandbox", {"command": "cp"})),
        (Tool("run_code", {}, None, during=[STARTED]), ("question", "Which format?\n哪些地区？", QUESTIONS)),
        (Tool("exit_plan_mode", {}, None, during=[ASKED]), ("approval", "Leaves the sandbox", {})),
    ],
)
def test_what_a_session_waits_for(home, tmp_path, reading, tool, expected):
    log = calling(tool, minutes=23 * 60)
    log.write(home)
    with open_home(home, reading, tmp_path / "cache") as viewer:
        chat, session = chat_of(viewer), viewer.session("s")
        (row,) = session.questions()
        answer = session.answer(row.seq)
    assert (chat.state, chat.running, row.waiting, chat.waiting_for.since) == ("waiting", True, True, log.time)
    assert (chat.waiting_for.kind, chat.waiting_for.text, answer.waiting_arguments) == expected
    assert answer.waiting_for == chat.waiting_for


@pytest.mark.parametrize(
    ("log", "state"),
    [
        (lambda: calling(Tool("bash", {}, None, during=[ASKED, DECIDED])), "working"),
        (lambda: calling(Tool("run_code", {}, None, during=[STARTED, ANSWERED])), "working"),
        (lambda: calling(Tool("ask_user_question", QUESTIONS, "{}")), "working"),
        (lambda: calling(Tool("bash", {}, None, during=[ASKED])).end("interrupted").ask("Again"), "working"),
        (lambda: calling(Tool("bash", {}, None), minutes=31), "unfinished"),
        (lambda: calling(Tool("bash", {}, None), minutes=-24 * 60), "unfinished"),
        (lambda: calling(Tool("ask_user_question", QUESTIONS, None), minutes=25 * 60), "unfinished"),
        (lambda: calling(Tool("bash", {}, None, during=[ASKED])).end("aborted"), "stopped"),
        (lambda: calling().end("max-tokens"), "stopped"),
        (lambda: calling().end("error"), "failed"),
        (lambda: calling().end("blocked"), "failed"),
        (lambda: calling().end("interrupted"), "unfinished"),
        (lambda: calling().end("error").exchange("Again", "a"), "finished"),
        (lambda: LogBuilder("s"), "finished"),
        (lambda: calling(Tool("ask_user_question", QUESTIONS, None), sid="parent").fork("s"), "finished"),
    ],
)
def test_the_other_states(home, log, state):
    log().write(home)
    chat = chat_of(Home(home))
    assert (chat.state, chat.running, chat.waiting_for) == (state, state == "working", None)


def test_a_freshly_copied_old_session_neither_runs_nor_comes_first_even_before_it_is_read(home):
    yesterday = LogBuilder("yesterday", time=ago(24 * 60)).exchange("q", "a").write(home)
    os.utime(yesterday, (time.time() - 86_400,) * 2)
    calling(Tool("bash", {}, None), sid="august", minutes=130 * 24 * 60).write(home)
    viewer = Home(home)
    assert [(chat.id, chat.running, chat.state) for chat in viewer.chats()] == [
        ("yesterday", False, None),
        ("august", False, None),
    ]
    viewer.read_all()
    assert [(chat.id, chat.state) for chat in viewer.chats()] == [("yesterday", "finished"), ("august", "unfinished")]


def test_a_log_that_is_seen_to_grow_is_at_work_whatever_its_clock_says(home):
    log = LogBuilder("s", time=1000).ask("q")
    path = log.write(home)
    viewer = Home(home)
    assert chat_of(viewer).state == "unfinished"
    os.utime(path)
    assert chat_of(viewer).state == "unfinished"
    log.reply(tools=[Tool("bash", {}, None)]).write(home)
    assert (viewer.session("s").questions()[0].running, chat_of(viewer).state) == (True, "working")


def test_list_keeps_one_state_and_names_what_is_waited_for(home):
    calling(Tool("ask_user_question", QUESTIONS, None), sid="child", parentSession="s", origin="subagent").write(home)
    calling(Tool("subagent", {}, None)).write(home)
    (chat,) = json.loads(run_cli("list", "--state", "waiting", "--json", "--home", home).stdout)["chats"]
    assert (chat["id"], chat["waiting_for"]["kind"]) == ("child", "question")
    assert run_cli("list", "--state", "waiting", "--home", home).stdout.endswith("waiting (question) subagent\n")
    assert run_cli("list", "--state", "asleep", "--home", home).returncode == 2


RESUME = 'dsh --profile headless --session-id s "Go on."'


@pytest.mark.skipif(os.name == "nt", reason="names a POSIX home")
@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"cwd": "/code/it's $x"}, f"""cd '/code/it'"'"'s $x' && {RESUME}"""),
        ({"cwd": "D:\\it’s '$x"}, f"Set-Location -LiteralPath 'D:\\it’’s ''$x'; if ($?) {{ {RESUME} }}"),
        ({"cwd": "/code/a\nrm"}, None),
        ({"cwd": None}, None),
        ({"agentPreset": "standard"}, None),
        ({"parentSession": "other"}, None),
        ({"parentSession": "other", "origin": "subagent"}, None),
    ],
)
def test_the_command_to_resume_is_given_only_where_dsh_takes_it(home, serve, monkeypatch, options, expected):
    monkeypatch.setenv("DSH_HOME", str(home))
    LogBuilder("s", **options).exchange("q", "a").write(home)
    assert serve(home).get("chats", "s", "resume") == {"command": expected}


@pytest.mark.skipif(os.name == "nt", reason="names a POSIX home")
def test_the_command_names_another_home_and_heeds_a_preset_that_was_chosen_later(home):
    log = LogBuilder("s").exchange("q", "a")
    log.write(home)
    assert Home(home).resume_command("s") == f"cd /code/app && DSH_HOME={home} {RESUME}"
    log.event("agent-preset/selected", {})
    log.write(home)
    assert Home(home).resume_command("s") is None

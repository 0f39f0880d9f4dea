"""Counts, sums, durations and states, against values worked out from the log and not by the viewer."""

import shutil
import time

import pytest

from lib.demo.builder import LogBuilder, Tool
from lib.dsh import Home, Usage

from .. import readings
from ..readings import READINGS, complete_search, open_home, write_old
from ..support import BUSY, ago, eventually, rows_of

read = readings.read


def tokens(uncached_input, output):
    return {"inputTokens": uncached_input, "outputTokens": output}


def listed(viewer, sid):
    viewer.read_all()
    return next(chat for chat in viewer.chats() if chat.id == sid)


def subagent(sid, parent, usage):
    return LogBuilder(sid, parentSession=parent, origin="subagent").ask("task").reply("done", usage=usage).end()


def write_call(path, content="x\n"):
    return Tool("write", {"file_path": path, "content": content})


# Durations


def test_a_call_lasts_from_its_start_to_its_result(read, version):
    tools = [Tool("bash", {}, milliseconds=1500), Tool("read", {}, milliseconds=7), Tool("bash", {}, None)]
    session = read(LogBuilder("s", version=version).ask("q").reply(tools=tools)).session("s")
    (question,) = session.questions()
    assert [call.duration for call in session.calls(question.seq)] == [1500, 7, None]
    (step,) = session.workflow().turns[0].steps
    assert [span.ended - span.started for span in step.tools[:2]] == [1500, 7]


# Tokens


def test_the_token_total_has_every_kind_once(read, version):
    usage = {
        "inputTokens": 1,
        "cacheReadTokens": 20,
        "cacheWriteTokens": 300,
        "outputTokens": 4000,
        "reasoningTokens": 500,  # part of the output
    }
    log = LogBuilder("s", version=version).ask("q")
    log.reply(tools=[Tool("bash", {})], usage=usage).reply("a", usage=usage).end()
    viewer = read(log)
    assert listed(viewer, "s").tokens == 8642
    listing = viewer.session("s").question_list()
    assert listing.usage == Usage(uncached_input=2, cache_read=40, cache_write=600, output=8000, reasoning=1000)


def test_the_token_total_includes_failed_attempts_and_compactions_but_no_subagent(read, version):
    log = LogBuilder("s", version=version).ask("q")
    log.attempt("", BUSY, retry=1, usage=tokens(100, 200)).reply("a", usage=tokens(1, 2)).end()
    log.context = 40_000  # what the compaction reads; it writes a token for each character of its summary
    log.compact("12345", rows_of(log, "user/message")[0]["seq"], rows_of(log, "assistant/message")[0]["seq"])
    viewer = read(log, subagent("child", "s", tokens(7_000_000, 0)))
    assert listed(viewer, "s").tokens == 40_308


def test_a_forks_totals_leave_out_the_turns_that_it_inherited(read, version):
    parent = LogBuilder("parent", version=version).ask("inherited")
    parent.attempt("", BUSY, retry=1, usage=tokens(5000, 0))
    parent.reply(tools=[write_call("inherited.py")], usage=tokens(1000, 100)).reply("a", usage=tokens(1000, 100)).end()
    fork = parent.fork("fork").ask("own").reply(tools=[write_call("own.py")], usage=tokens(10, 1))
    fork.reply("b", usage=tokens(20, 2)).end()
    viewer = read(parent, fork)

    chat, session = listed(viewer, "fork"), viewer.session("fork")
    assert (chat.question_count, chat.first_question, chat.tokens) == (1, "own", 33)
    assert [file.path for file in session.files()] == ["own.py"]
    for spending in session.question_list(), session.workflow():
        assert (spending.usage, spending.retry_usage) == (Usage(uncached_input=30, output=3), Usage())
    totals = session.workflow().totals
    assert (totals.turns, totals.user_turns, totals.model_calls) == (1, 1, 2)
    assert (totals.tool_calls, totals.failed_attempts) == (1, 0)
    assert totals.duration == rows_of(fork, "turn/end")[1]["time"] - rows_of(fork, "turn/start")[1]["time"]


def test_a_forks_totals_leave_out_the_compactions_that_it_inherited(read, version):
    def compact(log, summary, context):
        log.context = context
        log.compact(summary, rows_of(log, "user/message")[-1]["seq"], rows_of(log, "assistant/message")[-1]["seq"])

    parent = LogBuilder("parent", version=version).ask("inherited").reply("a", usage=tokens(0, 0)).end()
    compact(parent, "1234567", context=9000)
    fork = parent.fork("fork").ask("own").reply("b", usage=tokens(0, 0)).end()
    compact(fork, "123", context=50)
    viewer = read(parent, fork)

    assert (listed(viewer, "parent").tokens, listed(viewer, "fork").tokens) == (9007, 53)
    session = viewer.session("fork")
    for spending in session.question_list(), session.workflow():
        assert spending.compaction_usage == Usage(uncached_input=50, output=3)


def test_subagents_count_once_at_any_depth_even_if_a_folder_was_copied(home, read):
    parent = LogBuilder("s").exchange("q", "a")
    (child,) = write_old(home, subagent("child", "s", tokens(100, 10)))
    shutil.copytree(child.parent, child.parent.with_name("child - Copy"))
    fork = parent.fork("fork").ask("a fork is no subagent").reply("a", usage=tokens(50_000, 0)).end()
    viewer = read(parent, subagent("grandchild", "child", tokens(2000, 200)), fork)
    viewer.read_all()

    assert len(viewer.chats()) == 5
    session = viewer.session("s")
    for spending in session.question_list(), session.workflow():
        assert spending.subagent_usage == Usage(uncached_input=2100, output=210)


# Calls


@pytest.mark.parametrize("call_id", ["", "same"], ids=["empty ids", "repeated ids"])
def test_a_result_goes_to_the_call_that_it_cites(read, version, call_id):
    tools = [Tool("bash", {"command": command}, None, call_id=call_id) for command in ("first", "second")]
    log = LogBuilder("s", version=version).ask("q").reply(tools=tools)
    first, second = (row["seq"] for row in rows_of(log, "tool/call"))
    log.result(Tool("bash", {}, "of the second"), call_id, second)
    log.result(Tool("bash", {}, "of the first"), call_id, first)
    session = read(log.end()).session("s")
    calls = session.calls(session.questions()[0].seq)
    assert [(call.summary, call.output) for call in calls] == [("first", "of the first"), ("second", "of the second")]


@pytest.mark.parametrize(
    ("output", "failed", "exit_code"),
    [
        ("fine", False, 0),
        ("oops\n[exit code: 2]", True, 2),
        ("slow\n[timed out after 60000ms]", True, None),
        ("gone\n[killed by signal: SIGKILL]", True, None),
        ("[still running after 60000ms; moved to background job j1]", False, None),
    ],
    ids=["success", "exit code", "timeout", "signal", "background"],
)
def test_a_command_fails_by_its_exit_code_a_timeout_or_a_signal(read, output, failed, exit_code):
    session = read(LogBuilder("s").ask("q").reply(tools=[Tool("bash", {}, output)]).end()).session("s")
    (question,) = session.questions()
    (call,) = session.calls(question.seq)
    assert (call.status, call.failed, call.exit_code) == ("ok", failed, exit_code)
    assert question.failure_count == session.answer(question.seq).failure_count == int(failed)
    assert session.workflow().turns[0].steps[0].tools[0].failed is failed


# Paths


@pytest.mark.parametrize(
    ("cwd", "spellings", "files"),
    [
        ("/code/app", ["Makefile", "makefile", "/code/app/./Makefile"], [("Makefile", 2), ("makefile", 1)]),
        ("/code/app", ["a.py", "/code/App/a.py"], [("a.py", 1), ("/code/App/a.py", 1)]),
        ("C:\\code\\app", ["Makefile", "makefile", "c:/CODE/app/MAKEFILE"], [("Makefile", 3)]),
    ],
    ids=["posix name", "posix folder", "windows"],
)
def test_letter_case_tells_files_apart_except_on_windows(read, cwd, spellings, files):
    log = LogBuilder("s", cwd=cwd).ask("q").reply(tools=[write_call(path) for path in spellings]).end()
    session = read(log).session("s")
    assert [(file.path, file.added) for file in session.files()] == files
    assert session.questions()[0].changed_files == len(files)


def test_letter_case_tells_workspaces_apart_except_on_windows(read):
    folders = {"a": "/code/app", "b": "/code/App", "c": "C:\\code\\app", "d": "c:/Code/App"}
    viewer = read(*(LogBuilder(sid, cwd=cwd).exchange("q", "a") for sid, cwd in folders.items()))
    workspace = {chat.id: chat.workspace for chat in viewer.chats()}
    assert workspace["a"] != workspace["b"]
    assert workspace["c"] == workspace["d"]
    assert len(viewer.listing().workspaces) == 3


# Running


def states(viewer):
    """Everything that says whether the session "s", of one open question, is still at work."""
    in_list, session = listed(viewer, "s"), viewer.session("s")
    (question,) = session.questions()
    answer = session.answer(question.seq)
    (call,) = session.calls(question.seq)
    (turn,) = session.workflow().turns
    running = {in_list.running, session.chat().running, question.running, answer.running}
    return running, call.status, turn.state, turn.steps[-1].state


WORKING = {True}, "running", "running", "running"
CRASHED = {False}, "unanswered", "unfinished", "unfinished"


def log_with_an_open_call(minutes_ago=0):
    return LogBuilder("s", time=ago(minutes_ago)).ask("q").reply(tools=[Tool("bash", {}, None)])


@pytest.mark.parametrize("reading", READINGS)
@pytest.mark.parametrize(("minutes", "expected"), [(25, WORKING), (35, CRASHED)], ids=["working", "crashed"])
def test_an_open_turn_runs_for_half_an_hour_after_its_last_event(home, tmp_path, reading, minutes, expected):
    log_with_an_open_call(minutes).write(home)
    with open_home(home, reading, tmp_path / "cache") as viewer:
        assert states(viewer) == expected


def test_a_session_that_crashes_while_it_is_watched_stops_running(home, monkeypatch):
    log_with_an_open_call().write(home)
    with Home(home) as viewer:
        assert states(viewer) == WORKING
        revision, mark = viewer.listing().revision, viewer.changes("s").session

        an_hour_later = time.time() + 3600
        monkeypatch.setattr(time, "time", lambda: an_hour_later)
        monkeypatch.setattr(time, "time_ns", lambda: int(an_hour_later * 1e9))
        (changed,) = eventually(lambda: viewer.listing(revision).chats, seconds=10)
        assert not changed.running
        assert viewer.changes("s").session != mark
        assert states(viewer) == CRASHED


# Search


def long_log():
    """Eight questions, each with 100 KB in every scope, and after that a word of its own such as `asked5x`."""
    padding = "lorem ipsum " * 8500
    log = LogBuilder("s")
    for number in range(1, 9):
        log.ask(f"Question {number}. {padding} asked{number}x")
        tools = [Tool("read", {}), Tool("bash", {}, f"{padding} printed{number}x")]
        log.reply("", f"{padding} thought{number}x", tools).reply(f"{padding} answered{number}x").end()
    for reply in rows_of(log, "assistant/message"):
        reply["data"]["stream"] = []  # no search looks there, and it would be most of the log
    return log


def test_a_hit_names_its_own_question_however_much_text_precedes_it(read):
    log = long_log()
    viewer, prompts = read(log), rows_of(log, "user/message")
    searches = [
        ("asked", "q", "q", None),
        ("answered", "a", "a", None),
        ("answered", "all", "a", None),
        ("thought", "reasoning", "reasoning", None),
        ("printed", "tools", "tools", 2),
    ]
    for stem, scope, part, call in searches:
        for sid in None, "s":
            hits = complete_search(viewer, stem, scope, sid=sid).hits
            assert [hit.number for hit in hits] == [1, 2, 3, 4, 5, 6, 7, 8], (scope, sid)
            for hit, prompt in zip(hits, prompts, strict=True):
                assert (hit.seq, hit.message_id, hit.time) == (prompt["seq"], prompt["data"]["id"], prompt["time"])
                assert (hit.part, hit.call) == (part, call)
                assert hit.question.startswith(f"Question {hit.number}.")
                assert f"{stem}{hit.number}x" in hit.snippet
        assert [hit.number for hit in complete_search(viewer, f"{stem}7x", scope).hits] == [7]

"""Rules that only an uncommon log shows: which of several children, titles or headers counts, and the like."""

import json

import pytest

from lib.demo.builder import LogBuilder, Tool
from lib.dsh import Home, Usage
from lib.export import Options, export

from .. import readings
from ..readings import complete_search
from ..support import BUSY, ago, put, rows_of, simple_log

read = readings.read


def first_calls(viewer, sid="s"):
    session = viewer.session(sid)
    return session.calls(session.questions()[0].seq)


# Subagents


def child_of(parent, sid, created):
    return LogBuilder(sid, time=created, parentSession=parent.id, origin="subagent")


def test_calls_with_one_prompt_each_get_the_child_created_soonest_after_them(read):
    delegate = Tool("subagent", {"prompt": "Look around"}, "Nothing there.")
    log = LogBuilder("s", version=0).ask("q").reply(tools=[delegate, delegate]).end()
    last_call = rows_of(log, "tool/call")[-1]["time"]
    created = {"earlier": last_call - 60, "first": last_call + 100, "second": last_call + 200, "late": last_call + 9000}
    children = [child_of(log, sid, time).exchange("Look around", "a") for sid, time in created.items()]
    assert [call.child for call in first_calls(read(log, *children))] == ["first", "second"]


def test_a_forked_subagents_answer_is_the_end_of_its_own_first_turn(read, version):
    log = LogBuilder("s", version=version).exchange("inherited", "the parent's answer")
    child = log.fork("child", origin="subagent").ask("task").reply("Starting.", "", [Tool("bash", {})])
    child.reply("The child's answer.").end().exchange("a later task", "a later answer")
    log.ask("q").reply(tools=[Tool("subagent_fork", {"prompt": "task"}, "started subagent child")]).end()
    session = read(log, child).session("s")
    (call,) = session.calls(session.questions()[1].seq)
    assert (call.child, call.child_answer) == ("child", "The child's answer.")


def test_a_subagents_usage_includes_its_failed_attempts_and_compactions(read):
    log = LogBuilder("s").exchange("q", "a")
    child = child_of(log, "child", log.time).ask("task").attempt("", BUSY, retry=1, usage={"inputTokens": 20})
    child.reply("done", usage={"inputTokens": 1}).end()
    child.context = 300
    child.compact("1234", rows_of(child, "user/message")[0]["seq"], rows_of(child, "assistant/message")[0]["seq"])
    assert read(log, child).session("s").workflow().subagent_usage == Usage(uncached_input=321, output=4)


# Questions and calls


def test_a_prompt_that_was_moved_to_the_next_turns_queue_is_no_steer(read):
    log = LogBuilder("s")
    for target in "next-step", "next-turn":
        log.event("agent/inbox/spliced", {"target": target, "start": 0, "inserted": [{"id": "moved"}]})
    log.exchange("q", "a")
    rows_of(log, "user/message")[0]["data"]["id"] = "moved"
    assert [question.kind for question in read(log).session("s").questions()] == ["user"]


def test_a_job_that_settles_turns_later_reaches_its_own_call_though_the_id_was_used_again(read):
    job = {"jobId": "j1", "toolCall": {"callId": "c1", "rootCallId": "c1"}, "startedAt": 1000}
    background = Tool("bash", {}, "started background job j1", call_id="c1", during=[("job/registered", job)])
    log = LogBuilder("s").ask("first").reply(tools=[background]).end()
    log.ask("second").reply(tools=[Tool("bash", {}, call_id="c1")])
    log.event("job/settled", {**job, "status": "killed", "finishedAt": 61_000})
    session = read(log.end()).session("s")
    (first,), (second,) = (session.calls(question.seq) for question in session.questions())
    assert (first.job.status, first.job.duration, second.job) == ("killed", 60_000, None)


def test_a_folder_whose_name_begins_like_the_sessions_is_outside_it(read):
    writes = [Tool("write", {"file_path": path, "content": "x"}) for path in ("/code/app/a.py", "/code/app-old/a.py")]
    session = read(LogBuilder("s", cwd="/code/app").ask("q").reply(tools=writes).end()).session("s")
    assert [file.path for file in session.files()] == ["a.py", "/code/app-old/a.py"]


def test_a_request_has_the_latest_header_before_it(read, version):
    log = LogBuilder("s", version=version)
    log.ask("one").configure("First prompt.", [{"name": "read"}]).reply("a").end()
    log.ask("two").configure("Second prompt.", [{"name": "bash"}]).reply("b").end()
    session = read(log.exchange("three", "c")).session("s")
    requests = [session.step(turn.steps[0].seq).request for turn in session.workflow().turns]
    assert [(request.system, request.tools, sorted(request.changed)) for request in requests] == [
        ("First prompt.", [{"name": "read"}], []),
        ("Second prompt.", [{"name": "bash"}], ["system", "tools"]),
        ("Second prompt.", [{"name": "bash"}], []),
    ]


def test_markdown_says_how_each_call_ended(read):
    tools = [
        Tool("bash", {}, "fine"),
        Tool("bash", {}, "[exit code: 2]"),
        Tool("bash", {}, "[timed out after 5ms]"),
        Tool("read", {}, "Error: no such file", is_error=True),
        Tool("bash", {}, None),
    ]
    viewer = read(LogBuilder("s").ask("q").reply(tools=tools))
    lines = export(viewer, viewer.session("s"), Options("md", tools=True)).data.decode().splitlines()
    assert [line for line in lines if line.startswith("#### ")] == [
        "#### 1. bash · ok",
        "#### 2. bash · exit 2",
        "#### 3. bash · failed",
        "#### 4. read · failed",
        "#### 5. bash · unanswered",
    ]


# The list


def test_the_last_title_counts(read):
    viewer = read(LogBuilder("s").title("First words").exchange("q", "a").title("Renamed"))
    viewer.read_all()
    assert [chat.title for chat in viewer.chats()] == ["Renamed"]


@pytest.mark.parametrize(("minutes", "damaged"), [(1, False), (60, True)], ids=["being written", "left torn"])
def test_a_torn_tail_marks_a_session_only_once_nobody_writes_to_it(home, minutes, damaged):
    log = LogBuilder("s", time=ago(minutes)).ask("q")
    put(log, home, b"".join(log.chunks(compressed=False)) + b'{"type":"ass', compressed=False)
    with Home(home) as viewer:
        listing = viewer.session("s").question_list()
    assert listing.chat.damaged is damaged
    assert [notice.kind for notice in listing.notices] == (["torn_tail"] if damaged else [])


@pytest.mark.parametrize(("cwd", "title"), [("/code/app", "Hinted"), ("/elsewhere", None)])
def test_dshs_cache_is_no_hint_for_a_session_in_another_folder(home, cwd, title):
    log = simple_log(cwd="/code/app")
    log.write(home)
    record = {"identity": {"createdAt": log.header["createdAt"], "cwd": cwd}, "rows": {"title": {"val": "Hinted"}}}
    (home / "storages").mkdir()
    (home / "storages" / "session_projcache.json").write_text(json.dumps({"tables": {"sessions": {"s": record}}}))
    with Home(home) as viewer:
        assert [chat.title for chat in viewer.chats()] == [title]


# Search


def test_a_search_in_tools_needs_every_word_within_one_question(read):
    log = LogBuilder("s")
    for outputs in ["apple"], ["pear"], ["apple", "pear"]:
        log.ask("q").reply(tools=[Tool("bash", {}, output) for output in outputs]).end()
    assert [hit.number for hit in complete_search(read(log), "apple pear", "tools").hits] == [3]


@pytest.mark.parametrize(("limit", "capped"), [(2, True), (3, False)])
def test_a_search_is_capped_only_if_hits_are_left_out(read, limit, capped):
    results = complete_search(read(simple_log(questions=3)), "answer", limit=limit)
    assert (len(results.hits), results.total, results.capped) == (limit, 3, capped)

"""The data of tool cards, and the files that they changed."""

import json

import pytest

from lib.demo.builder import LogBuilder, Tool, text_block
from lib.tools.shell import read_shell

from ..support import open_log, plain, rows_of


@pytest.fixture
def cards(home):
    def build(*tools, version=4):
        log = LogBuilder("s", version=version).ask("q").reply(tools=tools).end()
        return open_log(log, home).transcript(calls=True)[0][1]

    return build


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("out", {"stdout": "out", "exit_code": 0}),
        ("(no output)\n[exit code: 2]", {"stdout": "", "exit_code": 2}),
        ("a\n[stderr]\nb\n[exit code: 3]", {"stdout": "a\n", "stderr": "b", "exit_code": 3}),
        ("a\r\n[stderr]\r\nb\r\n[exit code: -1]", {"stderr": "b\r", "exit_code": -1}),
        ("[exit code: 9]\nimitated", {"exit_code": 0}),
        ("[exit code: 9]\n[exit code: 1]", {"stdout": "[exit code: 9]", "exit_code": 1}),
        (
            "x\n[timed out after 50ms]\n[killed by signal: SIGTERM]",
            {"timeout_ms": 50, "signal": "SIGTERM", "exit_code": None},
        ),
        ("x\n[Command finished with exit code 4]", {"exit_code": 4}),
        ("started background job b-1", {"background_job": "b-1", "exit_code": None}),
        ("x\n[still running after 9ms; moved to background job b-2]", {"background_job": "b-2", "exit_code": None}),
    ],
)
def test_shell_markers_count_only_at_the_end(text, expected):
    assert plain(read_shell(text)).items() >= expected.items()


def test_a_command_that_exits_with_2_is_ok_yet_counts_as_a_failure(home, version):
    tools = [
        Tool("bash", {"command": "a"}, "[exit code: 2]"),
        Tool("read", {}, "Error", True),
        Tool("cat", {}, "[exit code: 2]"),
    ]
    session = open_log(LogBuilder("s", version=version).ask("q").reply(tools=tools).end(), home)
    (row,) = session.questions()
    assert [(c.status, c.exit_code, c.failed) for c in session.calls(row.seq)] == [
        ("ok", 2, True),
        ("error", None, True),
        ("ok", None, False),
    ]
    assert row.failure_count == 2


def test_read_has_no_line_prefix_with_or_without_meta(cards):
    text = "<path>a</path>\n<type>file</type>\n<content>\n4: 1: x\n5: \n\n(Showing lines 4-5 of 9.)\n</content>"
    meta = {"lines": [{"number": 4, "text": "1: x"}, {"number": 5, "text": ""}], "totalLines": 9}
    expected = {"content": "1: x\n", "first_line": 4, "last_line": 5, "total_lines": 9}
    assert [plain(card.file) for card in cards(Tool("read", {}, text), Tool("read", {}, "", meta=meta))] == [
        expected
    ] * 2


@pytest.mark.parametrize(
    "tool",
    [
        Tool("edit", {"file_path": "f", "old_string": "a\nb\nc", "new_string": "a\nB\nc"}),
        Tool(
            "edit",
            {"file_path": "f", "old_string": "b"},
            meta={"diffs": [{"oldText": "a\nb\nc\n", "newText": "a\nB\nc\n"}]},
        ),
        Tool("str_replace_editor", {"command": "str_replace", "path": "f", "old_str": "a\nb\nc", "new_str": "a\nB\nc"}),
        Tool("patch", {"patch": "diff --git a/f b/f\n--- a/f\n+++ b/f\n@@ -1,3 +1,3 @@\n a\n-b\n+B\n c\n"}),
        Tool("apply_patch", {"input": "*** Begin Patch\n*** Update File: f\n@@\n a\n-b\n+B\n c\n*** End Patch"}),
    ],
    ids=lambda tool: tool.name,
)
def test_an_edit_is_a_real_diff(cards, tool):
    diff = {"path": "f", "file": "/code/app/f", "hunks": [[" a", "-b", "+B", " c"]], "added": 1, "removed": 1}
    assert plain(cards(tool)[0].diffs) == [diff]


def test_a_removed_line_that_looks_like_a_file_name_stays_a_line(cards):
    patch = "--- a/f\n+++ b/f\n@@ -1 +1 @@\n--- x\n+++ y\n--- /dev/null\n+++ b/g\n@@ -0,0 +1 @@\n+new\n"
    assert [(d.path, d.hunks) for d in cards(Tool("patch", {"patch": patch}))[0].diffs] == [
        ("f", [["--- x", "+++ y"]]),
        ("g", [["+new"]]),
    ]


def test_changed_files_add_up_and_leave_out_failed_edits(home):
    def edit(path, failed=False):
        return Tool("edit", {"file_path": path, "old_string": "a", "new_string": "b\nc"}, is_error=failed)

    log = (
        LogBuilder("s", cwd="C:\\App")
        .ask("1")
        .reply(tools=[edit("src/a.py"), edit("c:\\app\\SRC\\a.py"), edit("b", True)])
        .end()
    )
    session = open_log(
        log.ask("2").reply(tools=[edit("src\\a.py"), Tool("write", {"file_path": "n", "content": "1\n"})]).end(), home
    )
    assert [(f.path, f.added, f.removed, len(f.questions)) for f in session.files()] == [
        ("src\\a.py", 6, 3, 2),
        ("n", 1, 0, 1),
    ]
    assert [row.changed_files for row in session.questions()] == [1, 2]


def test_approvals_jobs_and_spills_show_on_their_call(cards):
    job = {"jobId": "j", "startedAt": 1, "toolCall": {"callId": "$call"}}
    during = [
        ("approval/asked", {"id": "a", "callId": "$call", "reason": "outside"}),
        ("approval/decided", {"id": "a", "outcome": "rejected"}),
        ("job/registered", job),
        ("job/settled", {**job, "finishedAt": 91, "status": "killed"}),
    ]
    spill = "head\n(Omitted 9 bytes. Full formatted result stored at: /tmp/a.txt. Use read.)"
    first, second = cards(Tool("bash", {}, spill, during=during), Tool("bash", {}))
    assert (plain(first.approvals), first.job.status, first.job.duration) == (
        [{"reason": "outside", "outcome": "rejected"}],
        "killed",
        90,
    )
    assert (first.spilled, second.approvals, second.job, second.spilled) == ("/tmp/a.txt", [], None, None)


def test_a_pruned_result_shows_in_full_and_once(home, version):
    log = LogBuilder("s", version=version).ask("q").reply(tools=[Tool("bash", {}, "in full")]).end()
    (result,) = rows_of(log, "tool/result")
    shortened = json.loads(json.dumps(result["data"]).replace("in full", "pruned"))
    log.event("tool/result", shortened, surfaceOp=log.replacing(result["seq"], result["seq"]))
    ((answer, calls),) = open_log(log, home).transcript(calls=True)
    assert ([(call.output, call.pruned) for call in calls], answer.withdrawn) == ([("in full", True)], False)


def test_a_late_answer_reaches_its_card_and_changes_the_revision(home):
    log = LogBuilder("s").ask("q").reply(tools=[Tool("ask_user_question", {}, '{"pending":true}', call_id="c")]).end()
    session = open_log(log, home)
    seq = session.questions()[0].seq
    before = session.answer(seq).calls_revision
    log.ask('{"answers":[{"id":"a","selected":["B"]}]}', "user-question-reply", callId="c").reply("ok").end().write(
        home
    )
    (card,) = session.calls(seq)
    assert (card.answers[0]["selected"], card.answered_late) == (["B"], True)
    assert session.answer(seq).calls_revision != before


@pytest.mark.parametrize("name", ["tool/ptc-dispatch", "tool/code-dispatch"])
def test_calls_inside_run_code_nest(cards, name):
    inner = {"rootCallId": "$call", "subCallId": "$call:1", "name": "bash", "arguments": {"command": "ls"}}
    during = [(f"{name}-start", inner), (name, {**inner, "isError": False, "content": [text_block("a.py")]})]
    (card,) = cards(Tool("run_code", {"code": "x"}, during=during))
    assert [(nested.summary, nested.output) for nested in card.calls] == [("ls", "a.py")]


@pytest.mark.parametrize("link", ["result", "catalog", "prompt"])
def test_a_subagent_call_finds_its_child_and_its_answer(home, link):
    for sid, task in ("other", "Another task"), ("child", "Count them"):
        LogBuilder(sid, parentSession="s", origin="subagent").exchange(task, f"by {sid}").write(home)
    output = "started subagent child" if link == "result" else "started background subagent job 1"
    during = [("subagent/catalog", {"childId": "child", "label": "Count"})] if link == "catalog" else []
    tool = Tool(
        "subagent", {"description": "Count", "prompt": "Count them" * (link == "prompt")}, output, during=during
    )
    session = open_log(LogBuilder("s").ask("q").reply(tools=[tool]).end(), home)
    ((answer, (card,)),) = session.transcript(calls=True)
    assert (card.child, card.child_answer, session.origin_of("child")) == ("child", "by child", (answer.seq, 1))

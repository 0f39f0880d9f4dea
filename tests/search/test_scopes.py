"""All that the conversation shows is in some scope, and a hit says what it is in."""

import pytest

from lib.demo.builder import LogBuilder, Tool, text_block
from lib.dsh import Home

from ..support import age


def attachment(kind, name):
    return {"type": kind, "attachment": {"attachmentId": "sha256:" + "0" * 64, "name": name}}


def command(log, name, arguments, output):
    log.event("command/run", {"commandId": name, "name": name, "args": arguments})
    log.event("command/done", {"commandId": name, "kind": "success", "text": output})


def nested(name, arguments, output):
    call = {"rootCallId": "$call", "subCallId": "n", "name": name, "arguments": arguments}
    return [("tool/ptc-dispatch-start", call), ("tool/ptc-dispatch", call | {"content": [text_block(output)]})]


@pytest.fixture
def viewer(home):
    log = LogBuilder("s").title("Quince harvest")
    log.ask([text_block("Look"), attachment("image", "before.png"), attachment("file", "times.csv")])
    log.say("Obey the almanac.", "agent-instructions")
    log.say("Only **mugs** are left.", "agent-message", senderSessionId="child")
    approval = [("approval/asked", {"id": "a", "callId": "$call", "reason": "Leaves the sandbox"})]
    tools = [
        Tool("bash", {"command": "pytest -q", "description": "Verify"}, "flaky\n[exit code: 2]", during=approval),
        Tool("write", {"file_path": "a.txt", "content": "gardening"}, "denied", is_error=True),
        Tool(
            "run_code", {"code": "await tools.bash({command: 'make'})"}, during=nested("bash", {"command": "make"}, "")
        ),
        Tool("mcp__ssh__run", {"command": "uptime"}, [attachment("image", "graph.png")]),
        Tool("str_replace_editor", {"command": "view", "path": "b.txt"}),
    ]
    log.reply("Looking.", "A hunch.", tools).reply("Done.").end()
    log.compact("所有请求都返回 200", 3, 3)
    command(log, "goal", "learn Welsh", "Goal recorded")
    log.ask("Again").attempt("Half a sentence", {"message": "Overloaded", "code": "BUSY"}, retry=1)
    log.end("error", error={"message": "Insufficient Balance", "code": "QUOTA", "status": 402})
    age(log.ask("Last").reply(tools=[Tool("bash", {"command": "sleep 9"}, None)]).write(home))
    with Home(home) as opened:
        yield opened


@pytest.mark.parametrize(
    ("text", "number", "part", "also_in"),
    [
        ("quince", 1, "title", []),
        ("before.png", 1, "attachment", []),
        ("times.csv", 1, "attachment", []),
        ("almanac", 1, "context", []),
        ('"only mugs"', 1, "message", []),
        ("所有请求都返回", 1, "compaction", []),
        ("hunch", 1, "reasoning", ["reasoning"]),
        ("pytest", 1, "tools", ["tools", "commands"]),
        ("uptime", 1, "tools", ["tools", "commands"]),
        ("await", 1, "tools", ["tools", "commands"]),
        ("verify", 1, "tools", ["tools"]),
        ("flaky", 1, "tools", ["tools"]),
        ("gardening", 1, "tools", ["tools"]),
        ("view", 1, "tools", ["tools"]),
        ("sandbox", 1, "tools", ["tools"]),
        ("graph.png", 1, "tools", ["tools"]),
        ("welsh", 2, "q", ["all", "q"]),
        ("recorded", 2, "other", []),
        ("overloaded", 2, "error", []),
        ("sentence", 2, "error", []),
        ('"Insufficient Balance" quota 402', 2, "error", []),
        ("quince flaky hunch looking", 1, "a", []),
    ],
)
def test_each_text_is_in_everything_and_in_its_own_scopes(viewer, text, number, part, also_in):
    assert [(hit.number, hit.part) for hit in viewer.search(text, "everything").hits] == [(number, part)]
    scopes = ["all", "q", "a", "reasoning", "tools", "commands"]
    assert [scope for scope in scopes if viewer.search(text, scope).total] == also_in


@pytest.mark.parametrize(
    ("text", "scope", "expected"),
    [
        ("flaky", "tools", (1, "bash", "ok", True, 2)),
        ("pytest", "commands", (1, "bash", "ok", True, 2)),
        ("gardening", "everything", (2, "write", "error", True, None)),
        ("make", "commands", (3, "bash", "ok", False, None)),
        ("sleep", "commands", (1, "bash", "unanswered", False, None)),
        ("hunch", "everything", (None, None, None, None, None)),
    ],
)
def test_a_hit_in_a_call_names_the_tool_and_its_outcome(viewer, text, scope, expected):
    (hit,) = viewer.search(text, scope).hits
    assert (hit.call, hit.tool, hit.status, hit.failed, hit.exit_code) == expected


def test_a_hit_in_injected_context_names_its_item(viewer):
    (hit,) = viewer.search("almanac", "everything").hits
    assert viewer.session("s").items(hit.seq)[hit.item - 1].text == "Obey the almanac."


def test_a_session_without_a_question_is_found_by_its_title_and_commands(home):
    log = LogBuilder("s").title("Empty as yet")
    command(log, "model", "pro", "Switched")
    log.write(home)
    viewer = Home(home)
    for text, part in ("empty", "title"), ("/model", "q"), ("switched", "other"):
        assert [(hit.seq, hit.number, hit.part) for hit in viewer.search(text, "everything").hits] == [(None, 0, part)]
    assert viewer.search("/model").total == 0


def test_a_new_title_is_found_and_the_old_one_is_not(home):
    log = LogBuilder("s").title("First name").exchange("q", "a").exchange("q", "a")
    log.write(home)
    viewer = Home(home)
    assert viewer.search("first", "everything").total == 1
    log.title("Second name").write(home)
    assert [viewer.search(text, "everything").total for text in ("first", "second")] == [0, 1]

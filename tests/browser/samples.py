"""A log with every card in every state."""

import json
import struct
import zlib

from lib.demo.builder import LogBuilder, Tool, store_image, text_block
from lib.demo.report import bar_chart

from ..support import BUSY

_JOB = {"jobId": "j", "startedAt": 0, "toolCall": {"callId": "$call"}}
_NESTED = {"rootCallId": "$call", "subCallId": "n", "name": "glob", "arguments": {"pattern": "*.md"}}
_ANSI = "".join(
    f"\x1b[{code}mc{code} \x1b[0m" for code in (*range(30, 38), *range(41, 47), "38;5;196", "38;2;0;0;9", 2)
)
_STATES = ("completed", "in_progress", "pending", "cancelled")
_TODOS = {"todos": [{"content": f"is {state}", "status": state} for state in _STATES]}
_ASK = {"questions": [{"id": "a", "question": "Which?", "options": [{"label": "Left"}, {"label": "Right"}]}]}


def cards(home):
    """Each tool, and the text that each selector must then show in its card."""
    image = store_image(home, bar_chart((40,)), "shot.png")
    jobs = [("job/registered", _JOB), ("job/settled", {**_JOB, "finishedAt": 1500, "status": "completed"})]
    approval = [
        ("approval/asked", {"id": "a", "callId": "$call", "reason": "outside"}),
        ("approval/decided", {"id": "a", "outcome": "rejected"}),
    ]
    agent = [
        ("tool-workflow/run-start", {"runId": "r"}),
        ("tool-workflow/agent-start", {"runId": "r", "label": "Reviewer", "childId": "child"}),
    ]
    nested = [("tool/ptc-dispatch-start", _NESTED), ("tool/ptc-dispatch", {**_NESTED, "content": []})]
    read = "<content>\n7: def f():\n8:     pass\n\n(End of file - total 8 lines)\n</content>"
    return [
        (
            Tool("bash", {"command": "echo 'hi'"}, f"{_ANSI}\n[stderr]\nboom\n[exit code: 2]", during=jobs),
            {
                ".hljs-string": "'hi'",
                ".ansi-ink-green": "c32",
                ".stderr": "boom",
                ".badge.bad": "exit 2",
                ".fields": "completed1.5 s",
            },
        ),
        (
            Tool(
                "pwsh", {"command": "Get-Item a"}, "one\r\ntwo\r\n[timed out after 5ms]\r\n[killed by signal: SIGTERM]"
            ),
            {".hljs-built_in": "Get-Item", ".block >> nth=1": "one\ntwo", "summary": "timed outSIGTERM"},
        ),
        (Tool("read", {"file_path": "a.py"}, read), {".block-label": "a.pylines 7–8 of 8", ".hljs-keyword": "def"}),
        (Tool("read_image", {"file_path": "shot.png"}, [text_block("ok"), image]), {".image": ""}),
        (
            Tool("write", {"file_path": "b.js", "content": "const b = 1;"}),
            {".hljs-keyword": "const", ".tally": "+1 −0"},
        ),
        (
            Tool("edit", {"file_path": "c", "old_string": "same\nold", "new_string": "same\nnew"}),
            {".hunk > span": "same", ".hunk > del": "old", ".hunk > ins": "new"},
        ),
        (
            Tool("my_patch", {"patch": "--- a/d\n+++ b/d\n@@ -1 +1 @@\n-x\n+y\n"}),
            {".diff .block-label": "d", ".diff .tally": "+1 −1"},
        ),
        (
            Tool("grep", {"pattern": "TO.DO", "path": "src"}, "Line 3: TO-DO"),
            {".fields": "PatternTO.DOPathsrc", ".block": "Line 3"},
        ),
        (
            Tool(
                "ask_user_question", _ASK, json.dumps({"answers": [{"id": "a", "selected": ["Right"], "custom": "Up"}]})
            ),
            {".chosen >> nth=0": "Right", ".chosen >> nth=1": "Up"},
        ),
        (
            Tool("todo_write", _TODOS, during=[("todo/write", _TODOS)]),
            {
                "li:has(.icon-check)": "is completed",
                "li:has(.icon-play)": "is in_progress",
                "li:has(.icon-pending)": "is pending",
                "li:has(.icon-close)": "is cancelled",
            },
        ),
        (
            Tool(
                "web_search",
                {"queries": ["tax"]},
                "found",
                meta={"sources": [{"url": "https://example.com", "title": "<b>T</b>"}]},
            ),
            {"a": "<b>T</b>", ".block": "found"},
        ),
        (
            Tool("web_fetch", {"url": "javascript:alert(1)"}, "Error: refused", True, during=approval),
            {".dead-link": "javascript:", ".stderr": "refused", ".callout": "Approval asked: refusedoutside"},
        ),
        (Tool("present", {"files": [{"path": "r.md", "description": "Report"}]}), {"li": "r.mdReport"}),
        (
            Tool("skill", {"name": "notes"}, "<skill_instructions>\n# Style\n</skill_instructions>"),
            {".fields": "notes", "h1": "Style"},
        ),
        (Tool("exit_plan_mode", {"plan": "# The plan"}), {"h1": "The plan"}),
        (
            Tool("subagent", {"description": "Count", "prompt": "Count them"}, "started subagent child"),
            {".block >> nth=0": "Count them", ".block >> nth=1": "Seven", "a": "Open the subagent"},
        ),
        (
            Tool("workflow", {"meta": {"name": "review"}, "script": "return 1"}, "done", during=agent),
            {".hljs-keyword": "return", "a": "Reviewer"},
        ),
        (Tool("run_code", {"code": "await x"}, "logs", during=nested), {".card .card-name": "glob"}),
        (Tool("mcp_tool", {"a": 1}, '{"b":[2]}'), {".block >> nth=1": '{\n  "b": [\n    2\n  ]\n}'}),
        (
            Tool("bash", "{broken", "x\n" * 30 + "[output truncated; full output: /tmp/o]"),
            {".block": "not valid JSON", ".block-more": "31 lines", ".callout": "/tmp/o"},
        ),
        (Tool("glob", {"pattern": "*"}, None), {".badge": "no result"}),
    ]


def every_card(home):
    """The session and its subagent."""
    code = "```python\n@x\ndef f(a=1):  # why\n    return print(f'{a}', None)\n```\n\n"
    code += "> quote [link](https://example.com) ![x](gone.png)"
    log = (
        LogBuilder("s")
        .ask("q")
        .configure("system", [{"name": "bash", "strict": True, "n": 1, "o": None}])
        .attempt("lost", BUSY, retry=1)
    )
    log.event("brand/new", {})
    log.reply(code, "why", [tool for tool, _ in cards(home)]).end("error", error=BUSY)
    return log, LogBuilder("child", parentSession="s", origin="subagent").exchange("Count them", "Seven")


def many_calls(count=217):
    tools = [
        Tool("read", {"file_path": f"page{n}.md"}, f"body {n}" + "!" * (n == 5), is_error=n == 9) for n in range(count)
    ]
    return LogBuilder("s").ask("q").reply(tools=tools).reply("done").end()


def striped_png(width, height):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    rows = b"".join(b"\0" + (b"\x60" if y % 200 < 20 else b"\xe0") * width for y in range(height))
    header = struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")

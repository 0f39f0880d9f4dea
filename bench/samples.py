"""Small sound logs that between them hold every kind of row the fold handles."""

from pathlib import Path

from lib.common.values import Json
from lib.demo import limiter, report
from lib.demo.builder import LogBuilder, Tool, text_block
from lib.log.events import parse_line
from lib.log.faults import Fault
from lib.log.reader import LogReader

Rows = list[Json]
_TIME = 1_790_000_000_000


def _tools() -> list[Tool]:
    job = {"jobId": "j1", "toolCall": {"callId": "$call", "rootCallId": "$call"}, "status": "completed"}
    nested = {"rootCallId": "$call", "subCallId": "$call:ptc:1", "name": "bash", "arguments": {"command": "ls"}}
    agent = {"runId": "r1", "seq": 1, "childId": "child", "label": "helper", "outcome": "completed"}
    edit = {"file_path": "a.py", "old_string": "a\nb", "new_string": "a\nc"}
    lines = [{"number": 1, "text": "x"}]
    return [
        Tool("bash", {"command": "make"}, "no\n[exit code: 2]", during=[("job/registered", job), ("job/settled", job)]),
        Tool("read", {"file_path": "a.py"}, "1: x", meta={"path": "a.py", "lines": lines, "totalLines": 1}),
        Tool(
            "edit",
            edit,
            meta={"diffs": [{"path": "a.py", "oldText": "a", "newText": "b"}]},
            during=[
                ("approval/asked", {"id": "a1", "callId": "$call", "toolName": "edit"}),
                ("approval/decided", {"id": "a1", "outcome": "allowed-once"}),
            ],
        ),
        Tool("apply_patch", {"patch": "--- a/b.py\n+++ b/b.py\n@@ -1 +1 @@\n-a\n+b\n"}),
        Tool(
            "run_code",
            {"code": "await tools.bash()"},
            during=[
                ("tool/ptc-dispatch-start", nested),
                ("tool/ptc-dispatch", nested | {"content": [text_block("a")]}),
            ],
        ),
        Tool(
            "subagent",
            {"description": "helper", "prompt": "Look"},
            "started subagent child",
            during=[("subagent/catalog", {"childId": "child", "label": "helper"})],
        ),
        Tool(
            "workflow",
            {"script": "x"},
            during=[(f"tool-workflow/{kind}", agent) for kind in ("run-start", "agent-start", "agent-end", "run-end")],
        ),
        Tool("todo_write", {"todos": []}, during=[("todo/write", {"todos": [{"content": "t", "status": "pending"}]})]),
    ]


def _eventful(version: int) -> LogBuilder:
    log = LogBuilder(f"sample-v{version}", version=version, time=_TIME)
    log.start_turn().configure("Be brief.", [{"name": "bash"}])
    first = log.say([text_block("Why 失败?"), {"type": "image", "attachment": {"attachmentId": "sha256:" + "0" * 64}}])
    log.attempt("Half", {"message": "busy", "code": "RATE_LIMIT", "status": 429}, retry=1, usage={"inputTokens": 5})
    log.reply("Looking.", "Think.", _tools())
    log.event("agent/inbox/spliced", {"target": "next-step", "inserted": [{"id": "m1"}]})
    last = log.say("Done.", "subagent-settled", senderSessionId="child")
    log.reply("Because.").end().title("Sample")
    log.event("image/offload", {"targets": [{"seq": first, "imageIndexes": [0]}]})
    log.compact("So far.", first, last)
    return log.ask("And now?").reply("", "", [Tool("bash", {"command": "sleep 9"}, None)])


def built_samples(scratch: Path) -> list[Rows]:
    logs = [_eventful(version) for version in (0, 3, 4)]
    logs += [log.fork("fork").end().exchange("Again?", "Yes.") for log in logs]
    return [log.rows for log in (*logs, *limiter.sessions(_TIME), *report.sessions(scratch, _TIME))]


def recorded_samples(folder: Path, most_rows: int = 400) -> list[Rows]:
    """The first rows of every log below a folder."""
    samples = []
    for path in sorted(folder.rglob("session*.jsonl*")):
        lines = (line for item in LogReader(str(path)).read() if not isinstance(item, Fault) for _, line in item)
        events = (parse_line(line, 0) for line in lines)
        samples.append([event.row for event in events if event and not isinstance(event, Fault) and event.row])
    return [rows[:most_rows] for rows in samples if rows]

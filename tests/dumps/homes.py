"""The small homes whose replies are dumped. Each function here has a `.txt` file of its name."""

import copy
import itertools
from typing import NamedTuple

from lib.demo.builder import LogBuilder, Tool, text_block

from ..faults import mislabel
from ..support import BUSY, rows_of

START = 1_790_000_000_000


class Sample(NamedTuple):
    log: LogBuilder
    pieces: list[bytes]
    """The file, as DSH wrote it piece by piece."""
    compressed: bool = True


class SampleHome(NamedTuple):
    samples: list[Sample]
    searches: list[tuple[str, str]]
    """Each text with its scope."""


def with_short_ids(log, prefix):
    numbers = itertools.count(1)
    log.new_id = lambda: f"{prefix}{next(numbers)}"
    return log


def new_log(sid, time=START, **options):
    return with_short_ids(LogBuilder(sid, time=time, **options), sid[0])


def as_written(log):
    return Sample(log, log.chunks())


def tokens(uncached_input, output, **more):
    return {"inputTokens": uncached_input, "outputTokens": output, **more}


def last_seq(log, kind):
    return rows_of(log, kind)[-1]["seq"]


def prune(log, result):
    data = copy.deepcopy(result["data"])
    data["message"]["content"] = [text_block("[pruned]")]
    log.event("compaction/prune", {"shadowedSeqs": [result["seq"]], "shadowedTokenCount": 9})
    log.event("tool/result", data, surfaceOp=log.replacing(result["seq"], result["seq"]))


def work():
    """v4: tools, a steer, a retry, pruning, a compaction, a turn that nobody asked for, and a prompt taken back."""
    read = Tool(
        "read",
        {"file_path": "calc.py"},
        "7: return a - b",
        meta={"lines": [{"number": 7, "text": "return a - b"}], "totalLines": 9},
        milliseconds=10,
    )
    job = {"jobId": "j1", "toolCall": {"callId": "$call", "rootCallId": "$call"}, "startedAt": START}
    pytest = Tool(
        "bash",
        {"command": "pytest", "description": "Run the tests"},
        "1 failed\n[stderr]\nslow test\n[exit code: 1]",
        milliseconds=2000,
        during=[
            ("approval/asked", {"id": "a1", "toolName": "bash", "callId": "$call", "reason": "runs code"}),
            ("approval/decided", {"id": "a1", "outcome": "allowed-once"}),
            ("job/registered", job),
            ("job/settled", {**job, "finishedAt": START + 1900, "status": "completed", "detail": "exit code: 1"}),
        ],
    )
    edit = Tool("edit", {"file_path": "/code/app/calc.py", "old_string": "a - b", "new_string": "c = a + b\nc"})
    refused = Tool("write", {"file_path": "/etc/motd", "content": "hi"}, "Error: denied", is_error=True)

    log = new_log("work").start_turn().configure("Be brief.", [{"name": "bash"}])
    first_prompt = log.say("Fix the sum")
    log.say("It is noon.", "time-context")
    log.title("A wrong sum")
    log.reply("Looking.", "Read it first.", [read, pytest], usage=tokens(100, 10, cacheWriteTokens=50))
    log.say("Mind the style")
    log.attempt("I wi", dict(BUSY), retry=1, usage=tokens(7, 1))
    log.reply("", "", [edit, refused], usage=tokens(200, 20, cacheReadTokens=150))
    log.event("todo/write", {"todos": [{"content": "Fix", "status": "completed"}]})
    prune(log, rows_of(log, "tool/result")[0])
    log.reply("The sum is right.", "All done.", usage=tokens(300, 30, reasoningTokens=5)).end()

    log.context = 4000
    log.compact("Sum fixed.", first_prompt, last_seq(log, "assistant/message"))
    log.model = "deepseek-pro"
    log.ask("Go on with the goal", "goal", summary="Goal round 1")
    log.reply("Next I wou", usage=tokens(400, 40), interrupted=True).end("aborted", reason={"kind": "user"})

    queue = {"target": "next-turn", "start": 0}
    queued = {"id": "queued", "role": "user", "content": [text_block("Never mind")], "source": {"kind": "user"}}
    log.event("agent/inbox/spliced", {**queue, "inserted": [queued]})
    log.event("agent/inbox/spliced", {**queue, "removedCount": 1, "inserted": [], "outcome": "canceled"})

    searches = [("SUM", "all"), ("sum", "q"), ("sum", "a"), ("first", "reasoning"), ("calc.py", "tools")]
    in_no_scope = [("noon", "all"), ('"I wi"', "all"), ("pruned", "tools"), ("never", "all")]
    return SampleHome([as_written(log)], searches + in_no_scope)


def old():
    """v0 from Windows: a retry, a withdrawn turn, a failed turn, and a fork that crashed in the middle of a reply."""
    log = new_log("old", version=0, cwd="C:\\code\\app").ask("写个文件").configure("Be kind.", [{"name": "write"}])
    log.attempt("Su", dict(BUSY), retry=1, usage=tokens(3, 1))
    write = Tool("write", {"file_path": "C:\\code\\app\\notes.md", "content": "one\ntwo\n"}, "Created file")
    log.reply("好的", "A short one.", [write], usage=tokens(100, 10)).end()

    fork = with_short_ids(log.fork("fork"), "f")
    fork.ask("Now read the file").attempt("It says on")

    log.ask("Delete the file").reply("Deleted.", usage=tokens(200, 20)).end()
    withdrawn = log.replacing(last_seq(log, "user/message"), last_seq(log, "assistant/message"))
    log.say("(rewound)", "plugin", withdrawn, plugin="rewind")
    log.ask("Keep the file").attempt("", dict(BUSY)).end("error", error=dict(BUSY))

    return SampleHome([as_written(log), as_written(fork)], [("file", "q"), ("文件", "all"), ("says", "a")])


def family():
    """v4: a subagent, calls inside `run_code`, and a fork."""

    def nested(number, name, arguments, output):
        ids = {"rootCallId": "$call", "parentCallId": "$call", "subCallId": f"$call:ptc:{number}"}
        call = {**ids, "name": name, "arguments": arguments}
        result = {**call, "isError": False, "content": [text_block(output)]}
        return [("tool/ptc-dispatch-start", call), ("tool/ptc-dispatch", result)]

    inside = nested(1, "write", {"file_path": "count.txt", "content": "3\n"}, "Created file")
    inside += nested(2, "bash", {"command": "sleep 99"}, "[timed out after 500ms]")
    run_code = Tool("run_code", {"code": "go()", "description": "Save it"}, "saved", during=inside)
    delegate = Tool("subagent", {"description": "Counter", "prompt": "Count the tests"}, "started subagent child")

    parent = new_log("parent").ask("How many tests?").reply("", "", [delegate], usage=tokens(100, 10))
    child = new_log("child", parent.time, parentSession="parent", origin="subagent", delegationDepth=1)
    child.event("subagent/descriptor", {"version": 3, "mode": "one-shot", "label": "Counter"})
    child.ask("Count the tests").reply("Three.", usage=tokens(5000, 500)).end()
    parent.say([text_block("Subagent settled."), text_block("Three.")], "subagent-settled", senderSessionId="child")
    parent.reply("Three tests.", "", [run_code], usage=tokens(200, 20)).end()

    fork = with_short_ids(parent.fork("fork"), "f")
    fork.ask("Name the three").reply("a, b an", usage=tokens(30, 3)).end("max-tokens")

    samples = [as_written(log) for log in (parent, child, fork)]
    return SampleHome(samples, [("three", "all"), ("sleep", "tools")])


def damaged():
    """v3, not compressed: a wrong id, an unknown event, a bad row, lost rows, a repeated seq and a torn tail."""
    log = new_log("damaged", version=3).ask("one")
    log.reply("first", "", [Tool("bash", {"command": "ls"}, "a.py")], usage=tokens(100, 10)).end()
    mislabel(log, rows_of(log, "tool/call")[0])
    log.event("brand/new", {})

    log.ask("two").reply("lost", usage=tokens(200, 20)).end()
    lost_reply = last_seq(log, "assistant/message")

    log.seq = last_seq(log, "user/message") - 2  # the next turn repeats the seqs of this one
    log.ask("three").reply("third", usage=tokens(400, 40)).end()
    log.seq += 5
    log.title("After a gap")

    pieces = log.chunks(compressed=False)
    spoilt = next(number for number, piece in enumerate(pieces) if b'"seq":%d,' % lost_reply in piece)
    _, _, rest = pieces[spoilt].partition(b"\n")
    pieces[spoilt] = b"{oops\n" + rest
    pieces.append(b'{"type":"turn/st')
    return SampleHome([Sample(log, pieces, compressed=False)], [("t", "q"), ("lost", "all")])


HOMES = {build.__name__: build for build in (work, old, family, damaged)}

"""Logs far beyond real use, which must cost bounded memory and linear time all the same."""

from collections.abc import Iterator
from pathlib import Path

from lib.demo.builder import LogBuilder, Tool
from lib.demo.disk import Disk
from lib.log.codec import compress_frame, frame_options, zstd

DELEGATING = "delegating"
EDITING = "editing"
LONG_STEP = "long-step"
CALL_ORDERS = ("one by one", "all at once", "undeclared")
_MEGABYTE = 1_000_000


def _repeated(piece: bytes, megabytes: int) -> bytes:
    compressor, megabyte = zstd.ZstdCompressor(options=frame_options()), piece * (_MEGABYTE // len(piece))
    return b"".join(compressor.compress(megabyte) for _ in range(megabytes)) + compressor.flush()


def _row_of(data: bytes) -> bytes:
    return compress_frame(b'{"type":"plugin/data","data":' + data + b"}\n")


def past_the_limits() -> Iterator[tuple[str, str, bytes]]:
    """Frames that exceed the reader's limits, each after a description and the notice that it should cause."""
    yield "A tiny frame that expands to one line of 2 GB", "frame_too_large", _repeated(b"x", 2000)
    yield "A tiny frame that expands to 2 GB of rows", "frame_too_large", _repeated(b'{"type":"step/end"}\n', 2000)
    yield "A row of 100 MB", "row_too_large", _row_of(b'"' + b"x" * 100 * _MEGABYTE + b'"')
    yield "A row of ten million arrays", "row_too_large", _row_of(b"[" + b"[]," * 10_000_000 + b"0]")
    yield "JSON nested 500,000 deep", "too_deep", _row_of(b"[" * 500_000 + b"]" * 500_000)


def one_long_step(calls: int, order: str) -> LogBuilder:
    """A log with many calls in one step. By `order`, they run one by one, all start first, or are never declared."""
    log = LogBuilder(LONG_STEP).ask("Run them all.")
    output = "ok" if order == "one by one" else None
    tools = [Tool("bash", {"command": f"echo {n}"}, output, call_id=f"call_{n}") for n in range(calls)]
    if order == "undeclared":
        for tool in tools:
            log.event("tool/call", log.start_step() | {"callId": tool.call_id, "name": tool.name, "arguments": "{}"})
    else:
        log.reply(tools=tools)
    if output is None:
        for row in reversed([row for row in log.rows if row["type"] == "tool/call"]):
            log.result(Tool("bash", {}), row["data"]["callId"], row["seq"])
    return log.end()


def write_delegating_session(home: Path, children: int) -> None:
    """Writes a session whose log does not name its subagents, so that each must be found by its prompt."""
    parent = LogBuilder(DELEGATING).ask("Look at everything.")
    for number in range(children):
        prompt = f"Look at part {number % (children // 2)}."
        child = LogBuilder(f"child-{number}", time=parent.time + 1000, parentSession=DELEGATING, origin="subagent")
        child.exchange(prompt, "Seen.").write(home)
        parent.reply(tools=[Tool("subagent", {"prompt": prompt}, "started background subagent job j")])
    parent.end().write(home)


def many_edits(edits: int) -> LogBuilder:
    """A log that writes one file of 200 lines, and then edits it again and again."""
    counts = [0] * 200
    disk = Disk("/code/app")
    log = LogBuilder(EDITING).ask("Count.")
    log.reply(tools=[disk.write("counts.txt", "".join(f"line {line}: 0;\n" for line in range(len(counts))))])
    for number in range(edits):
        line = number * 7 % len(counts)
        old = f"line {line}: {counts[line]};"
        counts[line] += 1
        log.reply(tools=[disk.edit("counts.txt", old, f"line {line}: {counts[line]};")])
    return log.end()

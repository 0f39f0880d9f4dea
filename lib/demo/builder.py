"""Writes made-up logs in DSH's shapes, for the demo, the tests and the benchmarks."""

import hashlib
import json
import uuid
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from ..common.values import Json, dump_json
from ..home.folders import folder_names
from ..home.images import attachment_path
from ..log.codec import compress_frame


@dataclass
class Tool:
    """A call and what comes of it. With no `output` it stays unanswered."""

    name: str
    arguments: Any
    output: str | list[Json] | None = "ok"
    is_error: bool = False
    meta: Json | None = None
    milliseconds: int = 40
    call_id: str | None = None
    during: Sequence[tuple[str, Json]] = field(default_factory=list)
    """Events between the call and its result. "$call" in their data stands for the call's id."""


def text_block(text: str) -> Json:
    return {"type": "text", "text": text}


def store_image(home: Path, data: bytes, name: str) -> Json:
    """Puts an image among a home's attachments, and returns the block that refers to it."""
    digest = hashlib.sha256(data).hexdigest()
    path = attachment_path(home, digest)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    attachment = {"attachmentId": f"sha256:{digest}", "mediaType": "image/png", "bytes": len(data), "name": name}
    return {"type": "image", "attachment": attachment}


class LogBuilder:
    """Builds one session's log as batches of rows, each of which becomes a frame."""

    def __init__(
        self,
        session_id: str,
        *,
        version: int = 4,
        cwd: str | None = "/code/app",
        time: int = 1_790_000_000_000,
        provider: str = "deepseek-official",
        model: str = "deepseek-flash",
        **header: Any,
    ) -> None:
        self.id, self.version, self.cwd, self.time = session_id, version, cwd, time
        self.provider, self.model = provider, model
        self.header: Json = {"type": "session", "version": version, "id": session_id, "createdAt": time}
        self.header |= ({"cwd": cwd} if cwd else {}) | ({"isSeeded": False} if version >= 2 else {})
        self.header |= {"delegationDepth": 0} | header
        self.batches: list[list[Json]] = [[self.header], []]
        self.seq = self.turn = self.step = self.context = 0
        self.in_step = False
        self._ids = 0
        self._retry_id = "retry"

    @property
    def rows(self) -> list[Json]:
        return [row for batch in self.batches for row in batch]

    def new_id(self) -> str:
        self._ids += 1
        return str(uuid.uuid5(uuid.NAMESPACE_OID, ascii((self.id, self._ids))))

    def flush(self) -> Self:
        self.batches += [[]] if self.batches[-1] else []
        return self

    def event(self, kind: str, data: Any, /, after: int = 3, **envelope: Any) -> int:
        self.time += after
        self.batches[-1].append({"type": kind, "seq": self.seq, "time": self.time, "data": data, **envelope})
        self.seq += 1
        return self.seq - 1

    def replacing(self, first: int, last: int) -> Json:
        start, end = ("startSeq", "endSeq") if self.version >= 3 else ("start", "end")
        return {"op": "replace", start: first, end: last}

    def title(self, title: str) -> Self:
        self.event("session/title", {"title": title, "messageSeqs": [], "source": {"kind": "user"}})
        return self

    def start_turn(self, after: int = 1000) -> Self:
        self.turn, self.step = self.turn + 1, 0
        self.event("turn/start", {"turn": self.turn}, after)
        return self

    def start_step(self) -> Json:
        if not self.in_step:
            self.step, self.in_step = self.step + 1, True
            self.event("step/start", {"turn": self.turn, "step": self.step})
        return {"turn": self.turn, "step": self.step}

    def end_step(self) -> Self:
        if self.in_step:
            self.event("step/end", self.start_step())
            self.in_step = False
        return self.flush()

    def end(self, kind: str = "completed", **reason: Any) -> Self:
        self.end_step().event("turn/end", {"turn": self.turn, "reason": {"kind": kind, **reason}})
        return self.flush()

    def configure(self, system: str, tools: list[Json]) -> Self:
        where = self.start_step()
        header = {"config": {"provider": self.provider, "model": self.model, "reasoningEffort": "high"}, "tools": tools}
        if self.version >= 3:
            plugin = {"kind": "plugin", "plugin": "@deepseek-ai/dsh-system-prompt"}
            source = {"kind": "system-prompt"} if self.version >= 4 else plugin
            message = {"role": "system", "content": [text_block(system)], "source": source, "id": self.new_id()}
            self.event("system/message", {**where, "message": message}, surfaceOp="append")
        self.event(
            "request/header",
            {"header": header | ({} if self.version >= 3 else {"system": system}), "reason": "initial"},
        )
        return self

    def say(self, content: str | list[Any], kind: str = "user", op: Any = "append", **source: Any) -> int:
        blocks = [text_block(content)] if isinstance(content, str) else content
        message = {"content": blocks, "source": {"kind": kind, **source}, "role": "user", "id": self.new_id()}
        if op == "append":
            self.start_step()
        seq = self.event("user/message", message, surfaceOp=op)
        self.flush()
        return seq

    def ask(self, content: str | list[Any], kind: str = "user", **source: Any) -> Self:
        self.start_turn().say(content, kind, **source)
        return self

    def exchange(self, question: str, answer: str, reasoning: str = "") -> Self:
        return self.ask(question).reply(answer, reasoning).end()

    def _stream(self, blocks: list[Json], ending: Iterable[Json], wait: int) -> list[Json]:
        records: list[Json] = []
        self.time += wait

        def chunk(fields: Json) -> None:
            records.append({"type": "chunk", "time": self.time, "chunk": fields})

        for index, block in enumerate(blocks):
            chunk({"type": "block-start", "index": index, "blockType": block["type"]})
            text = block["text" if "text" in block else "arguments"]
            parts = [text[at : at + 6] for at in range(0, len(text), 6)] or [""]
            body = {"texts": parts} if "text" in block else {"id": block["id"], "name": block["name"], "args": parts}
            head = {"type": f"{block['type']}-chunks", "time0": self.time, "index": index}
            records.append(head | {"dt": [30] * (len(parts) - 1)} | body)
            self.time += 30 * len(parts)
            chunk({"type": "block-end", "index": index, "block": dict(block)})
        for fields in ending:
            chunk(fields)
        return records

    def _log_chunks(self, records: list[Json]) -> None:
        where, now = self.start_step(), self.time
        for record in records:
            if record["type"] == "chunk":
                self.time = record["time"]
                self.event("assistant/chunk", {**where, "chunk": record["chunk"]}, 0)
            else:
                data = where | {key: value for key, value in record.items() if key not in ("type", "time0")}
                self.batches[-1].append(
                    {"type": record["type"], "seq0": self.seq, "time0": record["time0"], "data": data}
                )
                self.seq += len(record["dt"]) + 1
        self.time = now

    def attempt(
        self, text: str = "", failure: Json | None = None, *, retry: int = 0, usage: Json | None = None
    ) -> Self:
        """Logs a request that leaves no message. With no `failure` it just breaks off, as after a crash."""
        where = self.start_step()
        ending: list[Json] = [{"type": "usage", "usage": usage}] if usage else []
        ending += [{"type": "finish", "reason": {"kind": "error", "failure": failure}}] if failure else []
        records = self._stream([text_block(text)] if text else [], ending, 400)
        if self.version < 2:
            self._log_chunks(records)
        else:
            self.event("assistant/attempt", {**where, "stream": records})
        if retry:
            self._retry_id = self.new_id() if retry == 1 else self._retry_id
            plan = {"retryId": self._retry_id, **where, "retry": retry}
            policy = {"provider": self.provider, "mode": "normal", "policyKey": "default"}
            self.event("llm/retry", {**plan, **policy, "maxRetries": 5, "delayMs": 500 * retry, "failure": failure})
            self.event("llm/retry-started", plan, 500 * retry)
        return self.flush()

    def reply(
        self, text: str = "", reasoning: str = "", tools: Sequence[Tool] = (), *, usage: Json | None = None, **data: Any
    ) -> Self:
        """Logs one step: the assistant's message, then its tools one after another."""
        where = self.start_step()
        calls = [
            {
                "type": "tool-call",
                "id": f"call_{self.new_id()[:13]}" if tool.call_id is None else tool.call_id,
                "name": tool.name,
                "arguments": tool.arguments
                if isinstance(tool.arguments, str)
                else json.dumps(tool.arguments, ensure_ascii=False),
            }
            for tool in tools
        ]
        blocks = [{"type": kind, "text": words} for kind, words in (("reasoning", reasoning), ("text", text)) if words]
        fresh = 8200 if self.context == 0 else 420 + len(text)
        usage = usage or {
            "inputTokens": fresh,
            "outputTokens": 30 + len(text + reasoning) // 2,
            "cacheReadTokens": self.context,
        }
        self.context += fresh
        ending: list[Json] = [
            {"type": "usage", "usage": usage},
            {"type": "finish", "reason": {"kind": "tool-calls" if calls else "stop"}},
        ]
        records = self._stream(blocks + calls, ending, 600)
        source = {"kind": "model", "provider": self.provider, "model": self.model}
        message = {"role": "assistant", "content": blocks + calls, "source": source, "id": self.new_id()}
        data = {**where, "message": message, "usage": usage, **data}
        if self.version < 2:
            first = self.seq
            self._log_chunks(records)
            self.event("assistant/message", data, sourceEventSeqs=list(range(first, self.seq)), surfaceOp="append")
        else:
            self.event("assistant/message", {**data, "stream": records}, surfaceOp="append")
        for tool, call in zip(tools, calls, strict=True):
            self._run(tool, call)
        return self.end_step() if all(tool.output is not None for tool in tools) else self.flush()

    def _run(self, tool: Tool, call: Json) -> None:
        fields = {"callId": call["id"], "name": call["name"], "arguments": call["arguments"]}
        seq = self.event("tool/call", self.start_step() | fields)
        self.flush()
        for kind, data in tool.during:
            self.event(kind, json.loads(json.dumps(data).replace("$call", call["id"])))
        if tool.output is not None:
            self.result(tool, call["id"], seq)

    def result(self, tool: Tool, call_id: str, call_seq: int) -> Self:
        content = [text_block(tool.output)] if isinstance(tool.output, str) else tool.output
        body = {"toolCallId": call_id, "content": content, "isError": tool.is_error}
        shape = (
            {"role": "tool", **body}
            if self.version >= 4
            else {"role": "user", "content": [{"type": "tool-result", **body}]}
        )
        message = {"source": {"kind": "tool", "callId": call_id}, **shape, "id": self.new_id()}
        data = {**self.start_step(), "message": message} | ({"meta": tool.meta} if tool.meta else {})
        self.event("tool/result", data, tool.milliseconds, sourceEventSeqs=[call_seq], surfaceOp="append")
        return self

    def compact(self, summary: str, first: int, last: int, *, milliseconds: int = 3) -> Self:
        ids = {"compactionId": self.new_id()}
        usage = {"inputTokens": self.context, "outputTokens": len(summary)}
        seqs = [row["seq"] for row in self.rows if "surfaceOp" in row and first <= row["seq"] <= last]
        shadowed = {
            "shadowedRange": {"start": first, "end": last},
            "shadowedSeqs": seqs,
            "shadowedTokenCount": self.context,
        }
        self.event("compaction/start", {**ids, "turn": None})
        data = {**ids, "summary": [text_block(summary)], **shadowed, "usage": usage}
        self.event("compaction/summary", data, milliseconds)
        self.say(
            f"<compacted-summary>{summary}</compacted-summary>",
            "compact-checkpoint",
            self.replacing(first, last),
            **ids,
        )
        self.rows[-1]["sourceEventSeqs"] = seqs
        self.event("compaction/end", {**ids, "turn": None})
        self.context = 0
        return self.flush()

    def fork(self, session_id: str, **header: Any) -> "LogBuilder":
        seed = {"isSeeded": True} if self.version >= 2 else {"seedLength": self.seq}
        child = LogBuilder(
            session_id, version=self.version, cwd=self.cwd, time=self.time, parentSession=self.id, **seed, **header
        )
        child.batches = [[child.header], json.loads(json.dumps(self.rows[1:]))]
        child.seq, child.turn, child.context = self.seq, self.turn, self.context
        child.event("session/end-seed", {"inherited": True} if self.version >= 2 else {})
        return child

    def chunks(self, *, compressed: bool = True) -> list[bytes]:
        """What each batch adds to the file."""
        texts = [b"".join(dump_json(row) + b"\n" for row in batch) for batch in self.batches if batch]
        return [compress_frame(text) for text in texts] if compressed else texts

    def path_in(self, home: Path, *, compressed: bool = True) -> Path:
        name = f"session{f'.v{self.version}' if self.version else ''}.jsonl{'.zstd' if compressed else ''}"
        return home.joinpath("sessions", *folder_names(self.cwd, self.id or "_"), name)

    def write(self, home: Path, *, compressed: bool = True) -> Path:
        """Writes the log into a home. If the file already holds the start of this log, it appends, as DSH would."""
        path = self.flush().path_in(home, compressed=compressed)
        path.parent.mkdir(parents=True, exist_ok=True)
        data, present = b"".join(self.chunks(compressed=compressed)), path.read_bytes() if path.exists() else b""
        with path.open("ab" if data.startswith(present) else "wb") as file:
            file.write(data[len(present) :] if data.startswith(present) else data)
        return path

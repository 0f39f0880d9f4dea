"""Large made-up logs. Rows, frames and streams have DSH's shapes; the words are random, and the same every time.

Job events are marked ignorable so that readers which do not know them can be timed on the same logs.
"""

import json
import random
import uuid
from typing import Any, BinaryIO

from lib.common.values import Json
from lib.log.codec import compress_frame

NEEDLE = "饕餮"
MODEL = {"provider": "deepseek-official", "model": "deepseek-v4-flash"}
_ACTING_COMMANDS = ("git add -A && git commit -m Fix", "rm -rf build && make", "git push 2>&1 | tail -3", "npm ci")


class Words:
    """Slices of two long random texts with a Zipf vocabulary."""

    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        latin = ["".join(rng.choices("etaoinshrdlucmfpg", k=rng.randint(2, 9))) for _ in range(3000)]
        han = ["".join(chr(0x4E00 + rng.randrange(2500)) for _ in range(2)) for _ in range(3000)]
        self.code = self._text([*"\n()=", "\n    ", '"', *(f"{w} " for w in latin)])
        self.prose = self._text([*"，。", "\n\n", *(x for a, b in zip(han, latin, strict=True) for x in (a, f" {b} "))])

    def _text(self, words: list[str]) -> str:
        weights = [1 / rank for rank in range(3, len(words) + 3)]
        return "".join(self.rng.choices(words, weights, k=600_000))

    def cut(self, text: str, median: int) -> str:
        size = min(50_000, 8 + int(median * self.rng.lognormvariate(0, 1)))
        start = self.rng.randrange(len(text) - size)
        return text[start : start + size]


class Log:
    """Writes one session's events, a frame per flush."""

    def __init__(self, file: BinaryIO, header: Json, words: Words) -> None:
        self.file, self.words, self.rng = file, words, words.rng
        self.id, self.version, self.time = header["id"], header["version"], header["createdAt"]
        self.seq = self.size = self.turns = 0
        self.rows: list[Json] = [header]
        self.flush()

    def flush(self) -> None:
        lines = (json.dumps(row, ensure_ascii=False, separators=(",", ":")) + "\n" for row in self.rows)
        if data := "".join(lines).encode():
            self.file.write(compress_frame(data))
        self.size += len(data)
        self.rows = []

    def event(self, kind: str, data: Json, **envelope: Any) -> int:
        self.time += self.rng.randrange(400)
        self.rows.append({"type": kind, "seq": self.seq, "time": self.time, "data": data, **envelope})
        self.seq += 1
        return self.seq - 1

    def new_id(self) -> str:
        return str(uuid.UUID(int=self.rng.getrandbits(128), version=4))

    def stream(self, blocks: list[Json], usage: Json) -> list[Json]:
        def chunk(**fields: Any) -> Json:
            return {"type": "chunk", "time": self.time, "chunk": fields}

        records = []
        for index, block in enumerate(blocks):
            records.append(chunk(type="block-start", index=index, blockType=block["type"]))
            text = block.get("text") or block["arguments"]
            span = 120 if self.version == 0 else len(text)
            for run in (text[at : at + span] for at in range(0, len(text), span)):
                parts = [run[at : at + 3] for at in range(0, len(run), 3)]
                body = (
                    {"texts": parts} if "text" in block else {"id": block["id"], "name": block["name"], "args": parts}
                )
                gaps = self.rng.choices((0, 0, 0, 1, 1, 19, 24), k=len(parts) - 1)
                records.append(
                    {"type": f"{block['type']}-chunks", "time0": self.time, "index": index, "dt": gaps, **body}
                )
            records.append(chunk(type="block-end", index=index, block=block))
        reason = "tool-calls" if blocks[-1]["type"] == "tool-call" else "stop"
        return [*records, chunk(type="usage", usage=usage), chunk(type="finish", reason={"kind": reason})]

    def reply(self, where: Json, blocks: list[Json]) -> None:
        usage = {"inputTokens": 900, "outputTokens": 300, "cacheReadTokens": 40_000}
        message = {"role": "assistant", "content": blocks, "source": {"kind": "model", **MODEL}, "id": self.new_id()}
        data, stream = {**where, "message": message, "usage": usage}, self.stream(blocks, usage)
        if self.version == 4:
            self.event("assistant/message", {**data, "stream": stream}, surfaceOp="append")
            return
        first = self.seq
        for record in stream:
            if record["type"] == "chunk":
                self.event("assistant/chunk", {**where, "chunk": record["chunk"]})
                continue
            kind, time0 = record.pop("type"), record.pop("time0")
            self.rows.append({"type": kind, "seq0": self.seq, "time0": time0, "data": {**where, **record}})
            self.seq += len(record["dt"]) + 1
            self.flush()
        self.event("assistant/message", data, sourceEventSeqs=list(range(first, self.seq)), surfaceOp="append")

    def tool(self, where: Json, call: Json) -> None:
        seq = self.event(
            "tool/call", {**where, "callId": call["id"], "name": call["name"], "arguments": call["arguments"]}
        )
        self.flush()
        text, extra = self.words.cut(self.words.code, 1500), Json()
        if call["name"] == "read":
            path = json.loads(call["arguments"])["file_path"]
            lines = [{"number": n, "text": line} for n, line in enumerate(text.split("\n"), 1)]
            body = "\n".join(f"{line['number']}: {line['text']}" for line in lines)
            text = f"<path>{path}</path>\n<type>file</type>\n<content>\n{body}\n\n(End of file)\n</content>"
            extra = {"meta": {"path": path, "offset": 1, "lines": lines, "totalLines": len(lines)}}
        elif call["name"] == "bash":
            text += "\n[exit code: 1]" if self.rng.random() < 0.1 else ""
            if self.version == 4:
                job = {
                    "jobId": f"bash-{seq}",
                    "owner": self.id,
                    "kind": "bash",
                    "label": "make",
                    "startedAt": self.time,
                    "toolCall": {"callId": call["id"], "rootCallId": call["id"]},
                }
                self.event("job/registered", job, ignorable=True)
                ended = {
                    "finishedAt": self.time + 90,
                    "status": "completed",
                    "cause": "producer",
                    "producerReported": True,
                }
                self.event("job/settled", {**job, **ended}, ignorable=True)
        else:
            text = "The file has been updated."
        result = {"toolCallId": call["id"], "content": [{"type": "text", "text": text}], "isError": False}
        shape = (
            {"role": "tool", **result}
            if self.version == 4
            else {"role": "user", "content": [{"type": "tool-result", **result}]}
        )
        message = {"source": {"kind": "tool", "callId": call["id"]}, **shape, "id": self.new_id()}
        self.event("tool/result", {**where, "message": message, **extra}, sourceEventSeqs=[seq], surfaceOp="append")

    def call(self) -> Json:
        name, path = self.rng.choice(("bash", "bash", "read", "read", "edit")), f"src/m{self.rng.randrange(80)}.py"
        old, new = self.words.cut(self.words.code, 150), self.words.cut(self.words.code, 300)
        acting = _ACTING_COMMANDS[self.seq // 12 % len(_ACTING_COMMANDS)] if self.seq % 12 == 0 else None
        arguments = {
            "bash": {"description": "Run it", "command": acting or old},
            "read": {"file_path": path},
            "edit": {"file_path": path, "old_string": old, "new_string": new},
        }[name]
        return {"type": "tool-call", "id": f"call_{self.new_id()}", "name": name, "arguments": json.dumps(arguments)}

    def turn(self, budget: float, needle: bool) -> bool:
        """Write one turn; return whether it was the last."""
        self.turns += 1
        cut, prose = self.words.cut, self.words.prose
        question = {
            "content": [{"type": "text", "text": cut(prose, 80)}],
            "source": {"kind": "user"},
            "role": "user",
            "id": self.new_id(),
        }
        self.event("turn/start", {"turn": self.turns})
        steps, step = 1 + int(self.rng.expovariate(1 / 14)), 0
        while True:
            step += 1
            where = {"turn": self.turns, "step": step}
            self.event("step/start", where)
            if step == 1:
                seq = self.event("user/message", question, surfaceOp="append")
                if self.turns == 1:
                    self.event("request/header", {"header": {"config": MODEL}, "reason": "initial"})
                    self.event(
                        "session/title",
                        {"title": f"Session {self.id[-6:]}", "messageSeqs": [seq], "source": {"kind": "fallback"}},
                    )
            self.flush()
            last = self.size >= budget
            blocks = [{"type": "reasoning", "text": cut(prose, 200)}]
            if last or step == steps:
                self.reply(where, [*blocks, {"type": "text", "text": cut(prose, 900) + NEEDLE * (needle and last)}])
                self.event("step/end", where)
                self.event("turn/end", {"turn": self.turns, "reason": {"kind": "completed"}})
                self.flush()
                return last
            call = self.call()
            self.reply(where, [*blocks, {"type": "text", "text": cut(prose, 30)}, call])
            self.tool(where, call)
            self.event("step/end", where)
            self.flush()

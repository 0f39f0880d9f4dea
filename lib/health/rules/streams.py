"""Rules that compare a reply with the stream that it was made of. DSH does that only when it migrates a log."""

from bisect import bisect_left
from dataclasses import dataclass, field
from itertools import chain, zip_longest
from typing import Any

from ...common.values import Json, as_dicts, dig
from ...log.call_ids import cited_seqs
from ...log.events import Event
from ...log.messages import logged_message
from ...log.vocabulary import CHUNK, PACKED_ROWS
from .envelopes import is_packed, run_of_chunks
from .old_payloads import BLOCK
from .rule import Position, Rule, on, require
from .shapes import ANY, COUNT, INTEGER, TEXT, Shape, by, exactly, having, word


def _chunk(block: Shape, block_type: Shape) -> Shape:
    return by(
        "type",
        {
            "block-start": having({"blockType": block_type}),
            "block-end": having({"block": block}),
            "text-delta reasoning-delta tool-call-delta usage finish": ANY,
        },
    )


_OLD_CHUNK = _chunk(BLOCK, word("text reasoning image file tool-call tool-result"))
_V3_CHUNK = _chunk(having({"type": TEXT}), TEXT)
_LONE_DELTA = by(
    "type",
    {
        "text-delta reasoning-delta": having({"index": COUNT, "text": TEXT}),
        "tool-call-delta": having({"index": COUNT, "argumentsDelta": TEXT, "name?": TEXT}),
    },
    ANY,
)
_RECORD = by(
    "type",
    {kind: run_of_chunks(kind, {"type": ANY, "time0": INTEGER}) for kind in PACKED_ROWS}
    | {"chunk": exactly({"type": ANY, "time": INTEGER, "chunk": ANY})},
)
_TYPE_OF_DELTA = {"text-delta": "text", "reasoning-delta": "reasoning", "tool-call-delta": "tool-call"}


@dataclass(slots=True)
class _Block:
    type: str
    pieces: list[str] = field(default_factory=list)
    name: Any = ""
    whole: Json | None = None

    def value(self) -> Json:
        if self.whole:
            return self.whole
        text = "".join(self.pieces)
        if self.type == "tool-call":
            return {"type": self.type, "name": self.name, "arguments": text}
        return {"type": self.type, "text": text}


class _Stream:
    """What one request's chunks add up to."""

    def __init__(self) -> None:
        self.seqs: list[range] = []
        self.finish: Json | None = None
        self._usage: Any = None
        self._blocks: dict[str, _Block] = {}

    def add_run(self, kind: str, run: Json) -> None:
        block = self._block(run, _TYPE_OF_DELTA[PACKED_ROWS[kind]])
        block.pieces += run.get("texts") or run["args"]
        block.name = run.get("name") or block.name

    def add_chunk(self, chunk: Json) -> None:
        kind = chunk["type"]
        if kind == "block-start":
            self._block(chunk, chunk["blockType"])
        elif kind == "block-end":
            block = self._block(chunk, chunk["block"]["type"])
            block.whole = block.whole or chunk["block"]
        elif kind == "usage":
            self._usage = chunk.get("usage")
        elif kind == "finish":
            self.finish = chunk
        else:
            block = self._block(chunk, _TYPE_OF_DELTA[kind])
            block.pieces.append(str(chunk.get("text", chunk.get("argumentsDelta"))))
            block.name = chunk.get("name") or block.name

    def _block(self, chunk: Json, block_type: str) -> _Block:
        return self._blocks.setdefault(repr(chunk.get("index")), _Block(block_type))

    def check(self, reply: Event) -> None:
        blocks = [block.value() for block in self._blocks.values()]
        if reply.data.get("interrupted") is True:
            blocks = [
                each for each in blocks if each["type"] in ("text", "reasoning") and str(each.get("text")).strip()
            ]
        elif dig(self.finish, "reason", "kind") == "max-tokens":
            blocks = [each for each in blocks if each["type"] != "tool-call"]
        content = as_dicts(logged_message(reply).get("content"))
        require(list(map(_comparable, content)) == list(map(_comparable, blocks)), "differs from what was streamed")
        require(reply.data.get("usage") == self._usage, "has other token counts than its stream")
        replay = dig(self.finish, "replayState")
        if dig(replay, "blocks") is None:  # with blocks, DSH may trim or drop it
            require(dig(reply.data, "message", "source", "replayState") == replay, "has another state than its stream")


def _comparable(block: Json) -> Json:
    """A block in a form to compare: without its call id, which `pairing.py` checks, and with its text in UTF-16.

    Chunks may split a surrogate pair, whose halves JavaScript joins again.
    """
    if type(block.get("text")) is str:
        return block | {"text": block["text"].encode("utf-16", "surrogatepass")}
    if block.get("type") == "tool-call":
        return block | {"id": None, "arguments": str(block.get("arguments")).encode("utf-16", "surrogatepass")}
    return block


class EmbeddedStreams(Rule):
    versions = range(2, 4)

    @on("assistant/message assistant/attempt")
    def take(self, event: Event) -> None:
        stream = _Stream()
        chunk_shape = _V3_CHUNK if self.at.version == 3 else _OLD_CHUNK
        for record in event.data["stream"]:
            require(_RECORD(record) is None, "has a malformed stream")
            if record["type"] == "chunk":
                require(chunk_shape(record["chunk"]) is None, "has a malformed stream")
                stream.add_chunk(record["chunk"])
            else:
                stream.add_run(record["type"], record)
        if event.type == "assistant/message" and event.data["stream"]:
            stream.check(event)


class ChunkRows(Rule):
    """Checks the chunk rows of v0 and v1. Migration moves them into their reply, so nothing else may cite them."""

    versions = range(2)

    def __init__(self, at: Position) -> None:
        super().__init__(at)
        self._stream: _Stream | None = None
        self._chunk_seqs: list[range] = []

    @on(CHUNK)
    def chunk(self, event: Event) -> None:
        if self._stream is None or self._stream.finish:
            self._stream = _Stream()
        seqs = range(event.seq or 0, (event.seq or 0) + event.span)
        inherited = self.at.header.get("seedLength", 0)
        first = self._stream.seqs[0].start if self._stream.seqs else seqs.start
        require(not first < inherited < seqs.stop, "is cut in two by the start of the fork")
        _extend(self._stream.seqs, seqs)
        _extend(self._chunk_seqs, seqs)
        if event.row and is_packed(event.row):
            self._stream.add_run(event.row["type"], event.data)
        else:
            chunk = event.data.get("chunk")
            require(_OLD_CHUNK(chunk) is None and _LONE_DELTA(chunk) is None, "is malformed")
            self._stream.add_chunk(event.data["chunk"])

    @on("step/end turn/end llm/retry llm/retry-started")
    def give_up(self, event: Event) -> None:
        self._stream = None

    @on("assistant/message")
    def reply(self, event: Event) -> None:
        stream, self._stream = self._stream, None
        cited = cited_seqs(event)
        if cited == [] or (cited is None and stream is None):
            return
        require(stream and cited, "does not cite the chunks of its request")
        assert stream
        pairs = zip_longest(chain(*cited or []), chain(*stream.seqs))
        require(all(one == other for one, other in pairs), "does not cite the chunks of its request")
        stream.check(event)

    @on("user/message tool/result")
    def other_message(self, event: Event) -> None:
        for cited in cited_seqs(event) or []:
            after = bisect_left(self._chunk_seqs, cited.stop, key=lambda seqs: seqs.start)
            require(after == 0 or self._chunk_seqs[after - 1].stop <= cited.start, "cites a chunk")


def _extend(ranges: list[range], more: range) -> None:
    if ranges and ranges[-1].stop == more.start:
        more = range(ranges.pop().start, more.stop)
    ranges.append(more)

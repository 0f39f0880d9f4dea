"""Checks that each step's declared calls, calls and results agree, and plans the ids that would make them."""

from dataclasses import dataclass, field
from functools import partial

from ..log.call_ids import cited_seqs, declared_calls, id_places, set_call_id, set_declared_ids, stream_places
from ..log.events import Event
from ..log.values import as_str, dig
from ..log.vocabulary import CHUNK
from .findings import Report

_TOOLS_OF_EVENT = {
    "job/registered": ("bash", "pwsh"),
    "deliverables/presented": ("present",),
    "tool/ptc-dispatch": ("run_code",),
    "tool/ptc-dispatch-start": ("run_code",),
}


@dataclass(slots=True, eq=False)
class _Row:
    """A row that speaks of one call."""

    pos: int
    seq: int | None
    ids: list[str]
    what: tuple[object, object] = (None, None)
    """A call's name and arguments."""
    source: int | None = None
    tools: tuple[object, ...] = ()
    job: str | None = None

    @staticmethod
    def of(event: Event) -> "_Row":
        data = event.data
        ids = [as_str(holder.get(key)) or "" for holder, key in id_places(event)]
        tools = _TOOLS_OF_EVENT.get(event.type, (data.get("toolName"),))
        what = data.get("name"), data.get("arguments")
        return _Row(event.pos, event.seq, ids, what, event.source_seq, tools, as_str(data.get("jobId")))


@dataclass(slots=True, eq=False)
class _Block:
    """A call as the assistant declared it."""

    id: str
    right_id: str
    what: tuple[object, object]
    seq: int | None
    call: _Row | None = None
    result: _Row | None = None


@dataclass(slots=True)
class _StreamPlace:
    pos: int
    seq: int | None
    index: int | None
    id: object
    checked: bool


@dataclass(slots=True)
class _Step:
    blocks: list[_Block] = field(default_factory=list)
    calls: list[_Row] = field(default_factory=list)
    results: list[_Row] = field(default_factory=list)
    others: list[_Row] = field(default_factory=list)
    chunks: list[_StreamPlace] = field(default_factory=list)
    ambiguous: bool = False


class PairingCheck:
    def __init__(self, report: Report, version: int) -> None:
        self._report, self._version = report, version
        self._step = _Step()
        self._incomplete = False
        self._result_ids: dict[int | None, str] = {}
        """The right id of every result so far, which a pruned copy must repeat."""
        self._renamed_jobs: dict[str, str] = {}
        self._renamed_asks: dict[str, str] = {}

    def lose_rows(self) -> None:
        """Rows are missing or repeated here, so what does not balance in this step is no news."""
        self._incomplete = True

    def take(self, event: Event) -> None:
        match event.type:
            case "step/start" | "step/end" | "turn/start" | "turn/end":
                self.end_step(closed=True)
            case "assistant/chunk":
                self._step.chunks += _stream_places(event)
            case "assistant/message" if not event.replaces:
                self._declare(event)
            case "tool/call":
                self._step.calls.append(_Row.of(event))
            case "tool/result" if event.replaces:
                if right_id := self._result_ids.get(event.replaces[0]):
                    self._result_ids[event.seq] = right_id
                    self._correct(_Row.of(event), right_id)
            case "tool/result":
                self._step.results.append(_Row.of(event))
            case _ if id_places(event):
                row = _Row.of(event)
                earlier = self._renamed_asks.get(row.ids[0]) if event.type == "user/message" else None
                if right_id := earlier or self._renamed_jobs.pop(row.job or "", None):
                    self._report.edit(row.pos, partial(set_call_id, new=right_id))
                elif event.type != "user/message":
                    self._step.others.append(row)

    def _declare(self, message: Event) -> None:
        blocks = []
        for order, block in enumerate(declared_calls(message)):
            logged = as_str(block.get("id")) or ""
            what = block.get("name"), block.get("arguments")
            blocks.append(_Block(logged, logged or f"repaired-call-{message.seq}-{order}", what, message.seq))
        self._step.blocks += blocks
        places = self._take_cited_chunks(message) or _stream_places(message)
        right_ids = dict(zip(dict.fromkeys(p.index for p in places), (b.right_id for b in blocks), strict=False))
        by_order = {order: block.right_id for order, block in enumerate(blocks) if not block.id}
        # v4 is loaded as it is; older streams are compared with their message when the log is migrated.
        wrong = [p for p in places if p.checked and self._version < 4 and p.id != right_ids.get(p.index, p.id)]
        for _ in by_order or wrong[:1]:
            kind = "id_mismatch" if not by_order and wrong[0].id else "empty_call_id"
            self._report.find(kind, repairable=True, seq=message.seq)
        if by_order or wrong:
            edit = partial(set_declared_ids, by_order=by_order, by_block_index=right_ids)
            for pos in {message.pos, *(p.pos for p in places if p.id != right_ids.get(p.index, p.id))}:
                self._report.edit(pos, edit)

    def _take_cited_chunks(self, message: Event) -> list[_StreamPlace]:
        chunks = self._step.chunks
        cited = cited_seqs(message) if chunks else None
        seqs = {seq for span in cited or () if len(span) == 1 for seq in span}
        spans = [span for span in cited or () if len(span) > 1]
        is_own = [cited is None or c.seq in seqs or any((c.seq or 0) in span for span in spans) for c in chunks]
        self._step.chunks = [chunk for chunk, own in zip(chunks, is_own, strict=True) if not own]
        return [chunk for chunk, own in zip(chunks, is_own, strict=True) if own]

    def end_step(self, closed: bool) -> None:
        step, self._step = self._step, _Step()
        incomplete, self._incomplete = self._incomplete, False
        if nameless := [chunk for chunk in step.chunks if not chunk.id]:
            self._name_abandoned(nameless)
        if incomplete:
            return
        right_ids = [block.right_id for block in step.blocks]
        if len(set(right_ids)) < len(right_ids):
            self._report.find("unbalanced_calls", seq=step.blocks[0].seq, detail=max(right_ids, key=right_ids.count))
            return
        strays = _pair_calls(step) + _pair_results(step)
        if step.ambiguous:
            self._report.find("id_mismatch", seq=strays[0].seq, detail=strays[0].ids[0])
            return
        for row in strays:
            self._report.find("unbalanced_calls", seq=row.seq, detail=row.ids[0])
        for block in step.blocks:
            if closed and block.result is None and not strays:
                self._report.find("unbalanced_calls", seq=block.seq, detail=block.id)
            self._correct_block(block)
        for row in step.others:
            self._correct_mention(row, step)

    def _name_abandoned(self, chunks: list[_StreamPlace]) -> None:
        """Calls that a failed attempt began are in no message, yet a packed row with an empty id is refused."""
        if any(chunk.checked for chunk in chunks):
            self._report.find("empty_call_id", repairable=True, seq=chunks[0].seq)
            for chunk in chunks:
                ids = {chunk.index: f"repaired-call-{chunks[0].seq}-{chunk.index}"}
                self._report.edit(chunk.pos, partial(set_declared_ids, by_order={}, by_block_index=ids))

    def _correct_block(self, block: _Block) -> None:
        counted = not block.id
        for row in filter(None, (block.call, block.result)):
            counted |= self._correct(row, block.right_id, counted)
        if block.result:
            self._result_ids[block.result.seq] = block.right_id
        if block.call and block.what[0] == "ask_user_question" and block.call.ids[0] != block.right_id:
            self._renamed_asks[block.call.ids[0]] = block.right_id

    def _correct(self, row: _Row, right_id: str, counted: bool = False) -> bool:
        wrong = next((logged for logged in row.ids if logged != right_id), None)
        if wrong is not None:
            self._report.edit(row.pos, partial(set_call_id, new=right_id))
            if not counted:
                self._report.find(
                    "id_mismatch" if wrong else "empty_call_id", repairable=True, seq=row.seq, detail=wrong
                )
        return wrong is not None

    def _correct_mention(self, row: _Row, step: _Step) -> None:
        """A job, approval or nested call belongs to the call with its id that was running."""
        if row.job in self._renamed_jobs:
            self._report.edit(row.pos, partial(set_call_id, new=self._renamed_jobs.pop(row.job or "")))
            return
        same_id = [b for b in step.blocks if b.call and b.call.ids[0] == row.ids[0] and b.call.pos < row.pos]
        running = [block for block in same_id if block.result is None or block.result.pos > row.pos] or same_id
        owners = [block for block in running if block.what[0] in row.tools] or running
        if owners and (right_id := owners[-1].right_id) != row.ids[0]:
            self._report.edit(row.pos, partial(set_call_id, new=right_id))
            if row.job:
                self._renamed_jobs[row.job] = right_id


def _stream_places(event: Event) -> list[_StreamPlace]:
    seq = event.seq if event.type == CHUNK else None
    return [
        _StreamPlace(event.pos, seq, index, dig(holder, "id"), checked)
        for index, holder, checked in stream_places(event)
    ]


def _pair_calls(step: _Step) -> list[_Row]:
    """A call repeats its block's name and arguments. Returns the calls that no block declares."""
    unmatched = []
    for call in step.calls:
        if block := next((b for b in step.blocks if not b.call and (b.id, b.what) == (call.ids[0], call.what)), None):
            block.call = call
        else:
            unmatched.append(call)
    strays = []
    for call in unmatched:
        alike = [block for block in step.blocks if not block.call and block.what == call.what]
        if len(alike) == 1:
            alike[0].call = call
        else:
            strays.append(call)
            step.ambiguous |= len(alike) > 1
    return strays


def _pair_results(step: _Step) -> list[_Row]:
    """A result cites its call. One that does not is placed by its id, or by being the only one left."""
    by_seq = {block.call.seq: block for block in step.blocks if block.call}
    strays = []
    for result in sorted(step.results, key=lambda result: result.source is None):
        if result.source is not None:
            block = by_seq.get(result.source)
        else:
            block = next((b for b in step.blocks if not b.result and b.id in result.ids), None)
        if block and not block.result:
            block.result = result
        else:
            strays.append(result)
    unanswered = [block for block in step.blocks if not block.result]
    if strays and unanswered and all(result.source is None for result in strays):
        if len(strays) == len(unanswered) == 1:
            unanswered[0].result = strays.pop()
        else:
            step.ambiguous = True
    return strays

"""Matches the calls and results of a step to the calls that the assistant declared, even where ids are wrong."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ..common.values import as_str, dig
from ..log.call_ids import declared_calls, id_places
from ..log.events import Event

_TOOLS_OF_EVENT = {
    "job/registered": ("bash", "pwsh"),
    "deliverables/presented": ("present",),
    "tool/ptc-dispatch": ("run_code",),
    "tool/ptc-dispatch-start": ("run_code",),
}


class Signature(NamedTuple):
    """A call's name and arguments as logged. A `tool/call` repeats those of its declaration."""

    name: object
    arguments: object


@dataclass(slots=True, eq=False)
class CallRow:
    """A row that holds a call's id: the call, its result, or a mention such as a job or an approval."""

    pos: int
    seq: int | None
    ids: list[str]
    """The id in each place of the row that has one. A missing or mistyped id is empty."""
    signature: Signature
    cited_seq: int | None
    """The seq of the `tool/call` that a result says it answers."""
    likely_tools: tuple[object, ...]
    """The tools that write a mention of this type."""
    job_id: str | None
    says_not_started: bool
    """Whether it is the result that DSH makes up for a call that never began."""

    @staticmethod
    def of(event: Event) -> "CallRow":
        data = event.data
        return CallRow(
            pos=event.pos,
            seq=event.seq,
            ids=[as_str(holder.get(key)) or "" for holder, key in id_places(event)],
            signature=Signature(data.get("name"), data.get("arguments")),
            cited_seq=event.source_seq,
            likely_tools=_TOOLS_OF_EVENT.get(event.type, (data.get("toolName"),)),
            job_id=as_str(data.get("jobId")),
            says_not_started=dig(data, "error", "code") == "TOOL_NOT_STARTED" and event.source_seq is None,
        )

    @property
    def id(self) -> str:
        return self.ids[0]

    def id_other_than(self, right_id: str) -> str | None:
        """The first of its ids that is wrong, which may be the empty one. None if all are right."""
        return next((logged for logged in self.ids if logged != right_id), None)


@dataclass(slots=True, eq=False)
class Declaration:
    """A `tool-call` block of an assistant's message, with the rows that have been matched to it."""

    id: str
    right_id: str
    """Its id, or the one that a repair gives it if that is empty."""
    signature: Signature
    seq: int | None
    """The seq of the message that declares the call."""
    call: CallRow | None = None
    result: CallRow | None = None

    @property
    def is_in_order(self) -> bool:
        """Whether the call follows the message, and the result follows the call."""
        if self.result and not self.call and not self.result.says_not_started:
            return False
        seqs = [self.seq or 0, *(row.seq or 0 for row in (self.call, self.result) if row)]
        return seqs == sorted(seqs)


def declarations_in(message: Event) -> list[Declaration]:
    declarations = []
    for order, block in enumerate(declared_calls(message)):
        logged_id = as_str(block.get("id")) or ""
        right_id = logged_id or f"repaired-call-{message.seq}-{order}"
        signature = Signature(block.get("name"), block.get("arguments"))
        declarations.append(Declaration(logged_id, right_id, signature, message.seq))
    return declarations


@dataclass(slots=True)
class StepRows:
    """What one step has logged about its tool calls."""

    declarations: list[Declaration] = field(default_factory=list)
    calls: list[CallRow] = field(default_factory=list)
    results: list[CallRow] = field(default_factory=list)
    mentions: list[CallRow] = field(default_factory=list)
    incomplete: bool = False
    """Whether rows of the step are missing or repeated."""


class Unmatched(NamedTuple):
    """The calls and results for which no declaration was found."""

    rows: list[CallRow]
    ambiguous: bool
    """Whether a row could belong to several declarations, with nothing to tell which."""


def match_step(step: StepRows) -> Unmatched:
    """Fills in each declaration's `call` and `result`, and returns the rows that are left over."""
    calls = _match_calls(step.declarations, step.calls)
    results = _match_results(step.declarations, step.results)
    return Unmatched(calls.rows + results.rows, calls.ambiguous or results.ambiguous)


def _match_calls(declarations: list[Declaration], calls: list[CallRow]) -> Unmatched:
    def free_and_alike(call: CallRow) -> list[Declaration]:
        return [each for each in declarations if each.call is None and each.signature == call.signature]

    # Calls with the right id choose first, so that a mislabelled twin cannot take their declaration.
    mislabelled = []
    for call in calls:
        same_id = [each for each in free_and_alike(call) if each.id == call.id]
        if same_id:
            same_id[0].call = call
        else:
            mislabelled.append(call)

    left_over = []
    ambiguous = False
    for call in mislabelled:
        candidates = free_and_alike(call)
        if len(candidates) == 1:
            candidates[0].call = call
            continue
        left_over.append(call)
        if candidates:
            ambiguous = True
    return Unmatched(left_over, ambiguous)


def _match_results(declarations: list[Declaration], results: list[CallRow]) -> Unmatched:
    """Matches results to declarations by id, as DSH does; failing that, to the call they cite or the only one left."""
    by_call_seq = {each.call.seq: each for each in declarations if each.call}
    by_id = {each.id: each for each in declarations if each.id}

    def cited(result: CallRow) -> Declaration | None:
        return None if result.cited_seq is None else by_call_seq.get(result.cited_seq)

    def named(result: CallRow) -> Declaration | None:
        return next((by_id[logged] for logged in result.ids if logged in by_id), None)

    def cited_and_named(result: CallRow) -> Declaration | None:
        return cited(result) if cited(result) is named(result) else None

    left_over = results
    for owner_by in cited_and_named, named, cited:
        left_over = [result for result in left_over if not _take(owner_by(result), result)]
    has_false_citation = any(result.cited_seq is not None for result in left_over)

    unanswered = [each for each in declarations if each.result is None]
    if has_false_citation or not left_over or not unanswered:
        return Unmatched(left_over, ambiguous=False)
    if len(left_over) == 1 and len(unanswered) == 1:
        unanswered[0].result = left_over[0]
        return Unmatched([], ambiguous=False)
    return Unmatched(left_over, ambiguous=True)


def _take(declaration: Declaration | None, result: CallRow) -> bool:
    if declaration is None or declaration.result is not None:
        return False
    declaration.result = result
    return True


def owner_of(mention: CallRow, declarations: list[Declaration]) -> Declaration | None:
    """The call that a job, approval or nested call belongs to. Call `match_step` first.

    Several calls of a step may share an id, the empty one above all. Of those that had started, one that was still
    running is preferred, then one whose tool writes such rows, then the last.
    """
    started = [
        each for each in declarations if each.call and each.call.id == mention.id and each.call.pos < mention.pos
    ]
    running = [each for each in started if each.result is None or each.result.pos > mention.pos]
    candidates = running or started
    of_likely_tool = [each for each in candidates if each.signature.name in mention.likely_tools]
    candidates = of_likely_tool or candidates
    return candidates[-1] if candidates else None

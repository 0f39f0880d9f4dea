"""What the header must look like, and the fields of a row around its data."""

from itertools import pairwise
from typing import Any

from ...common.paths import is_absolute
from ...common.values import Json
from ...log.events import Event
from ...log.vocabulary import CHUNK, MESSAGE_TYPES, PACKED_ROWS, words_of_version
from .shapes import (
    ANY,
    CALL_ID,
    COUNT,
    FLAG,
    INTEGER,
    NEVER,
    NOT_EMPTY,
    NOVELTY,
    TEXT,
    TRUE,
    Shape,
    all_of,
    by,
    choice,
    either,
    exactly,
    having,
    list_of,
    such_that,
    where,
    word,
)

_HEADER = {
    "createdAt": COUNT,
    "delegationDepth": COUNT,
    # DSH judges by the system that it runs on, which need not be this one.
    "cwd?": all_of(TEXT, such_that(is_absolute)),
    "parentSession?": TEXT,
    "agentPreset?": TEXT,
}
_EARLY_HEADER = having(_HEADER | {"seedLength?": COUNT, "isSeeded?": NEVER})
_LATER_HEADER = having(_HEADER | {"isSeeded": FLAG, "seedLength?": NEVER})

_ROW = having({"seq": COUNT, "time": INTEGER, "data": ANY, "ignorable?": TRUE, "seq0?": NEVER, "time0?": NEVER})
_SOURCES = list_of(either(COUNT, all_of(list_of(COUNT), such_that(lambda span: len(span) == 2 and span[0] <= span[1]))))
_OFF_THE_SURFACE = having({"surfaceOp?": NEVER, "sourceEventSeqs?": NEVER})


def _on_the_surface(start: str, end: str, sources: Shape) -> Shape:
    replacement = exactly({"op": word("replace"), start: COUNT, end: COUNT})
    other = by("op", {"replace": NEVER}, NOVELTY)
    return having({"surfaceOp": either(replacement, either(choice("append"), other)), "sourceEventSeqs?": sources})


_EARLY_MESSAGE = _on_the_surface("start", "end", NOT_EMPTY)
_LATER_MESSAGE = _on_the_surface("startSeq", "endSeq", NOT_EMPTY)
_REPLY_BY_VERSION = [
    *[_on_the_surface("start", "end", ANY)] * 2,
    _on_the_surface("start", "end", NEVER),
    *[_on_the_surface("startSeq", "endSeq", NEVER)] * 2,
]


def run_of_chunks(kind: str, fields: dict[str, Shape]) -> Shape:
    """The shape of a record that packs several chunks, and has `fields` besides."""
    pieces = "args" if kind == "tool-call-chunks" else "texts"
    of_a_call = {"id": CALL_ID, "name?": TEXT} if pieces == "args" else {}
    return all_of(
        exactly(fields | of_a_call | {"index": COUNT, "dt": list_of(INTEGER), pieces: list_of(TEXT)}),
        where("dt", lambda run: len(run["dt"]) == len(run[pieces]) - 1),
    )


_PACKED = {
    kind: exactly(
        {"type": ANY, "seq0": COUNT, "time0": INTEGER, "data": run_of_chunks(kind, {"turn": COUNT, "step": COUNT})}
    )
    for kind in PACKED_ROWS
}


def header_shape(version: int) -> Shape:
    origin = having({"origin?": choice(" ".join(words_of_version("origin", version)))})
    return all_of(_EARLY_HEADER if version < 2 else _LATER_HEADER, origin)


def is_packed(row: Json) -> bool:
    return row["type"] in PACKED_ROWS


def row_flaw(row: Json) -> str | None:
    """The path to a field that keeps DSH from decoding the row at all, or None."""
    if is_packed(row):
        return _PACKED[row["type"]](row)
    flaw = _ROW(row)
    if flaw is None and "sourceEventSeqs" in row and not _are_sound(row["sourceEventSeqs"], row["seq"]):
        return ".sourceEventSeqs"
    return flaw


def _are_sound(sources: Any, seq: int) -> bool:
    """Whether the sources are earlier seqs, each named once. With a range among them, they must also rise."""
    if _SOURCES(sources) is not None:
        return False
    spans = [each if type(each) is list else [each, each] for each in sources]
    if not any(type(each) is list for each in sources):
        spans.sort()
    return all(before[1] < after[0] for before, after in pairwise([*spans, [seq, seq]]))


def surface_shape(event: Event, version: int) -> Shape:
    """The shape of a row's surface fields. Messages must have them, and no other event may."""
    if event.type == CHUNK:
        return ANY
    if event.type == "assistant/message":
        return _REPLY_BY_VERSION[version]
    if event.type in MESSAGE_TYPES:
        return _EARLY_MESSAGE if version < 3 else _LATER_MESSAGE
    return _OFF_THE_SURFACE

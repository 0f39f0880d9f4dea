"""A damaged log's rows, each reduced to what a plan needs."""

import sys
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field

from ...common.previews import preview
from ...common.values import Json, as_int, as_str
from ...log.events import Event, parse_line
from ...log.faults import Fault, LogChangedError
from ...log.header import Header
from ...log.logmap import LogMap
from ...log.messages import Message
from ...log.reader import MAX_RESTARTS, LogReader
from ...log.tasks import task_in
from ...log.vocabulary import USER_MESSAGE_TYPES
from ..errors import changed_meanwhile

_PARTS_OF_A_TURN = ("turn/", "step/", "assistant/", "tool/call", "tool/result")


@dataclass(frozen=True, slots=True, eq=False)
class Row:
    pos: int
    seq: int
    span: int
    type: str
    turn: int | None
    """The turn that the row is a part of, if it says so."""
    is_essential: bool
    """Whether the row's turn makes no sense without it."""
    checksum: int
    unverified: bool
    prompt: str | None
    """The start of the prompt, if the row is one that a person wrote, or a subagent's task."""

    @property
    def identity(self) -> tuple[int, int]:
        """What the row shares with its exact repeats only."""
        return self.seq, self.checksum

    def follows(self, other: "Row") -> bool:
        return self.seq == other.seq + other.span


@dataclass(slots=True)
class Outline:
    map: LogMap
    header: Json | None = None
    title: str | None = None
    rows: list[Row] = field(default_factory=list)


def outline_of(path: str) -> Outline:
    reader = LogReader(path)
    for _ in range(MAX_RESTARTS):
        try:
            return _read(reader)
        except LogChangedError:
            reader = reader.restarted()
    raise changed_meanwhile()


def _read(reader: LogReader) -> Outline:
    outline = Outline(reader.map())
    has_asked = False
    for event, line in _events(reader):
        if event.type == "session":
            outline.header = outline.header or event.row
        elif event.seq is not None:
            prompt = _prompt_in(event, outline.header, is_first=not has_asked)
            has_asked |= prompt is not None
            outline.rows.append(_row_of(event, event.seq, line, reader.in_bad_frame, prompt))
        if event.type == "session/title":
            outline.title = as_str(event.data.get("title")) or outline.title
    outline.map = reader.map()
    return outline


def _row_of(event: Event, seq: int, line: bytes, unverified: bool, prompt: str | None) -> Row:
    # A pruned copy of a result names the turn of its original, and the turn in which it stands can do without it.
    is_part_of_turn = event.type.startswith(_PARTS_OF_A_TURN) and not event.replaces
    return Row(
        event.pos,
        seq,
        event.span,
        sys.intern(event.type),  # rows of one type share one string, to save memory
        turn=as_int(event.data.get("turn")) if is_part_of_turn else None,
        is_essential=is_part_of_turn or prompt is not None,
        checksum=zlib.crc32(line.strip()),
        unverified=unverified,
        prompt=prompt,
    )


def _events(reader: LogReader) -> Iterator[tuple[Event, bytes]]:
    for item in reader.read():
        for pos, line in () if isinstance(item, Fault) else item:
            if isinstance(event := parse_line(line, pos), Event):
                yield event, line


def _prompt_in(event: Event, header: Json | None, *, is_first: bool) -> str | None:
    if event.type not in USER_MESSAGE_TYPES or event.replaces:
        return None
    message = Message.of(event)
    message = task_in(message, Header.of(header or {}), is_first=is_first) or message
    return preview(message.content.text) if message.is_prompt else None

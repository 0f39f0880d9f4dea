"""A damaged log's rows, each reduced to what a plan needs."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field

from ...common.previews import preview
from ...common.values import Json, as_int, as_str
from ...log.events import Event, parse_line
from ...log.faults import Fault, LogChangedError
from ...log.logmap import LogMap
from ...log.messages import Message
from ...log.reader import MAX_RESTARTS, LogReader
from ...log.vocabulary import USER_MESSAGE_TYPES
from ..errors import changed_meanwhile


@dataclass(frozen=True, slots=True, eq=False)
class Row:
    pos: int
    seq: int
    span: int
    type: str
    turn: int | None
    checksum: int
    unverified: bool
    prompt: str | None
    """The start of the prompt, if the row is one that a person wrote."""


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
    types: dict[str, str] = {}  # rows of one type share one string, to save memory
    for event, line in _events(reader):
        if event.type == "session":
            outline.header = outline.header or event.row
        elif event.seq is not None:
            kind, turn = types.setdefault(event.type, event.type), as_int(event.data.get("turn"))
            checksum = zlib.crc32(line.strip())
            outline.rows.append(
                Row(event.pos, event.seq, event.span, kind, turn, checksum, reader.in_bad_frame, _prompt_in(event))
            )
        if event.type == "session/title":
            outline.title = as_str(event.data.get("title")) or outline.title
    outline.map = reader.map()
    return outline


def _events(reader: LogReader) -> Iterator[tuple[Event, bytes]]:
    for item in reader.read():
        for pos, line in () if isinstance(item, Fault) else item:
            if isinstance(event := parse_line(line, pos), Event):
                yield event, line


def _prompt_in(event: Event) -> str | None:
    if event.type not in USER_MESSAGE_TYPES or event.replaces:
        return None
    message = Message.of(event)
    return preview(message.content.text) if message.kind == "user" else None

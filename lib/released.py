"""Names that release 1.0.0 had on Home and Session for its own use. They keep working, but are not documented."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from .fold.keys import Key
from .log.text import preview
from .log.values import dump_json, to_utf8
from .replies.answers import Answer
from .replies.chats import Chat
from .sessions.library import Library
from .sessions.session import Session as _Session

_BEFORE_ANSWER = b"\xfe"


@dataclass(slots=True)
class LogFile:
    chat: Chat
    claimed_id: str
    path: str
    size: int
    mark: str


class QuestionRef(NamedTuple):
    seq: Key
    number: int
    message_id: str | None
    time: int | None
    kind: str
    inherited: bool
    preview: str


@dataclass(slots=True)
class Page:
    """Some questions' text: for the field `talk` each question and its answer, for `reasoning` its reasoning."""

    refs: bytes
    text: bytes
    folded: bytes | None

    def question(self, index: int) -> QuestionRef:
        return QuestionRef(*json.loads(self.refs)[index])

    def is_inherited(self, index: int) -> bool:
        return self.question(index).inherited


def _page_of(answer: Answer, field: str) -> Page:
    if field == "talk":
        parts = [answer.question, answer.answer]
    else:
        parts = ["\n\n".join(reasoning.text for reasoning in answer.reasoning)]
    text = _BEFORE_ANSWER.join(to_utf8(part) for part in parts)
    folded = _BEFORE_ANSWER.join(to_utf8(part.casefold()) for part in parts)
    start = preview(answer.question)[:100]
    ref = QuestionRef(answer.seq, answer.number, answer.message_id, answer.time, answer.kind, answer.inherited, start)
    return Page(dump_json([ref]), text, None if folded == text.lower() else folded)


class Session(_Session):
    __doc__ = _Session.__doc__

    def text_pages(self, field: str) -> list[Page]:
        return [_page_of(answer, field) for answer, _ in self.transcript()]


class ReleasedHome:
    library: Library

    def read_in_background(self) -> None:
        self.library.read_in_background()

    def wait_for_reading(self, seconds: float) -> None:
        self.library.indexer.wait(seconds)

    def has(self, sid: str | None) -> bool:
        return sid is not None and self.library.catalog.peek(sid) is not None

    def logs(self) -> list[LogFile]:
        library = self.library
        return [
            LogFile(library.chat(entry), entry.file.claimed_id, entry.file.path, entry.file.size, str(entry.file.stamp))
            for entry in library.catalog.entries()
        ]

    def visit_text(self, field: str, visitor: Callable[[Chat, list[Page]], None]) -> tuple[int, int]:
        self.library.catalog.scan()
        entries = self.library.catalog.entries()
        for entry in entries:
            session = Session(entry, self.library)
            visitor(session.chat(), session.text_pages(field))
        return len(entries), len(entries)

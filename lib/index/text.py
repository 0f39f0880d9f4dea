"""A question's searchable text, as the index stores it."""

import json
from typing import NamedTuple

from ..fold.items import CallItem, CommandItem, TextItem, UndeliveredItem
from ..fold.question import BETWEEN_TEXTS, Question
from ..log.codec import zstd
from ..log.messages import ToolResult
from ..log.rows import Rows
from ..log.values import to_utf8
from ..replies.cards import arguments_text
from ..tools.arguments import searchable_text
from .blobs import checked, owner, with_checksum
from .schema import TextField

BETWEEN_PARTS = b"\xff"
"""This byte does not occur in UTF-8, so no match can straddle it."""
_COMPRESSION_LEVEL = 1


class Text(NamedTuple):
    """One field of one question, in parts: those of TalkParts, or each call's arguments and each result."""

    parts: list[str]
    calls: list[int]
    """For tool text, the number of the call that each part belongs to."""


class TextRow(NamedTuple):
    """A row of a text table, after its `log`."""

    question: int
    simple_case: bool
    """Lowering its ASCII letters folds its case, which is many times as fast as decoding it to do that."""
    calls: bytes
    body: bytes

    @staticmethod
    def of(path: str, field: TextField, question: int, text: Text) -> "TextRow":
        encoded = [to_utf8(part) for part in text.parts]
        simple_case = all(map(_has_simple_case, text.parts, encoded))
        calls = json.dumps(text.calls, separators=(",", ":")).encode()
        compressed = zstd.compress(BETWEEN_PARTS.join(encoded), _COMPRESSION_LEVEL)
        body = with_checksum(compressed, _owner(path, field, question, simple_case, calls))
        return TextRow(question, simple_case, calls, body)

    def text(self, path: str, field: TextField) -> Text:
        """Raises UnusableEntryError."""
        return Text(_decode_parts(self._encoded(path, field)), json.loads(self.calls))

    def folded(self, path: str, field: TextField) -> bytes:
        """The case-folded text in UTF-8, with BETWEEN_PARTS. Raises UnusableEntryError."""
        encoded = self._encoded(path, field)
        if self.simple_case:
            return encoded.lower()
        return BETWEEN_PARTS.join(to_utf8(part.casefold()) for part in _decode_parts(encoded))

    def _encoded(self, path: str, field: TextField) -> bytes:
        compressed = checked(self.body, _owner(path, field, self.question, self.simple_case, self.calls))
        return zstd.decompress(compressed)


def _owner(path: str, field: TextField, question: int, simple_case: bool, calls: bytes) -> bytes:
    return owner(path, field.value, question, bool(simple_case), calls)


def _has_simple_case(text: str, encoded: bytes) -> bool:
    return text.isascii() or to_utf8(text.casefold()) == encoded.lower()


def _decode_parts(encoded: bytes) -> list[str]:
    return [part.decode("utf-8", "surrogatepass") for part in encoded.split(BETWEEN_PARTS)]


class TalkParts(NamedTuple):
    """The parts of a question's talk: first all that the person wrote, then all that the model did."""

    prompt: str
    other_user_words: str
    """Slash commands, undelivered prompts, and the prompt before it was edited."""
    answer: str
    answer_before_edits: str


def talk_text(question: Question) -> Text:
    other_user_words = [
        *(command.as_typed for command in question.items_of(CommandItem)),
        *(prompt.text for prompt in question.items_of(UndeliveredItem)),
        question.original_prompt,
    ]
    originals = [item.original for item in question.items_of(TextItem)]
    parts = TalkParts(question.prompt.text, _joined(other_user_words), question.answer_text, _joined(originals))
    return Text(list(parts), [])


def _joined(texts: list[str | None]) -> str:
    return BETWEEN_TEXTS.join(text for text in texts if text)


def tool_text_positions(calls: list[CallItem]) -> list[int]:
    """The rows that `tool_text` needs."""
    every_call = (call for outer in calls for call in outer.with_nested())
    return [pos for call in every_call for pos in (call.arguments_pos, call.result_pos) if pos is not None]


class _ToolPart(NamedTuple):
    pos: int
    call: int
    text: str


def tool_text(calls: list[CallItem], rows: Rows) -> Text:
    """A nested call's text counts as that of the call which made it."""
    parts = []
    for number, outer in enumerate(calls, 1):
        for call in outer.with_nested():
            if call.arguments_pos is not None:
                arguments = searchable_text(call.name, arguments_text(call, rows))
                parts.append(_ToolPart(call.arguments_pos, number, arguments))
            if call.result_pos is not None and (result := rows.get(call.result_pos)):
                parts.append(_ToolPart(call.result_pos, number, ToolResult.of(result).content.text))
    parts.sort(key=lambda part: part.pos)
    return Text([part.text for part in parts], [part.call for part in parts])

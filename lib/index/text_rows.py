"""A question's searchable text, as the index stores it. `searchable.py` says what goes into it."""

import json
import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from ..common.rendered.forms import Markup, passages_shown_otherwise
from ..common.values import to_utf8
from ..fold.items import CallStatus
from ..tools.kinds import MARKDOWN_TOOLS
from .blobs import checked, packed, unpacked, with_checksum
from .case import case_mask, with_case

BETWEEN_PARTS = b"\xff"
_BEFORE_PASSAGE = b"\xfe"
"""The separators of parts and passages. Neither byte occurs in UTF-8, so no match can straddle one."""
_ASCII_AND_CHINESE = re.compile(r"[\x00-\x7f\u2010-\u2027\u3000-\u9fff\uff00-\uff20]*+")
"""Text of only ASCII, Chinese and its punctuation, which `bytes.lower` folds fully and far faster than `casefold`."""

PartKind = Literal[
    "q",
    "a",
    "reasoning",
    "tools",
    "commands",
    "error",
    "compaction",
    "attachment",
    "message",
    "context",
    "other",
    "title",
]
_MARKUP: dict[PartKind, Markup] = {
    "a": Markup.MARKDOWN,
    "reasoning": Markup.MARKDOWN,
    "compaction": Markup.MARKDOWN,
    "message": Markup.MARKDOWN,
    "tools": Markup.DATA,
    "commands": Markup.DATA,
    "error": Markup.DATA,
    "context": Markup.DATA,
    "other": Markup.DATA,
}


class Label(NamedTuple):
    """What a part of the text is."""

    kind: PartKind
    number: int | None = None
    """The number of the part's call, or of its item if only the In order mode shows it.

    A nested call has the number of its `run_code`.
    """
    tool: str | None = None
    status: CallStatus | None = None
    failed: bool | None = None
    """Whether the call or one of its actions failed."""
    exit_code: int | None = None
    nested: int = 0
    """Tells apart the calls that a `run_code` made, which count from 1."""

    @property
    def call_key(self) -> tuple[int, int]:
        """Identifies the part's call within its question. A later call has a greater key."""
        return self.number or 0, self.nested

    @property
    def markup(self) -> Markup:
        if self.tool in MARKDOWN_TOOLS:
            return Markup.MARKDOWN
        return _MARKUP.get(self.kind, Markup.PLAIN)


@lru_cache(maxsize=4096)
def _label_json(label: Label) -> bytes:
    return json.dumps(label, separators=(",", ":")).encode()


class Part(NamedTuple):
    label: Label
    text: str


@dataclass(slots=True)
class Piece:
    """One part as the index has it."""

    label: Label
    searchable: bytes
    """The part as written, followed by the passages that look different once rendered."""
    folded: bytes

    @staticmethod
    def of(part: Part) -> "Piece":
        label, text = part
        passages = passages_shown_otherwise(text, label.markup)
        if not passages and (text.isascii() or _ASCII_AND_CHINESE.fullmatch(text)):
            encoded = text.encode()
            return Piece(label, encoded, encoded.lower())
        texts = [text, *passages]
        folded = [each.casefold() for each in texts]
        return Piece(label, _BEFORE_PASSAGE.join(map(to_utf8, texts)), _BEFORE_PASSAGE.join(map(to_utf8, folded)))

    @property
    def has_only_ascii_capitals(self) -> bool:
        return self.searchable.isascii() or self.searchable.lower() == self.folded

    @property
    def as_written(self) -> str:
        return self.searchable.partition(_BEFORE_PASSAGE)[0].decode("utf-8", "surrogatepass")

    @property
    def in_all_forms(self) -> str:
        """The text as written, and each passage on a further line."""
        return self.searchable.replace(_BEFORE_PASSAGE, b"\n").decode("utf-8", "surrogatepass")


@dataclass(slots=True)
class FoldedText:
    """One field of one section of a question: its pieces, case-folded."""

    text: bytes
    labels: bytes

    def pieces(self) -> list[tuple[Label, bytes]]:
        """The label and case-folded text of each part."""
        labels = [Label(*values) for values in json.loads(self.labels)]
        return list(zip(labels, self.text.split(BETWEEN_PARTS), strict=False))  # no parts give one empty piece


def text_columns(parts: list[Part]) -> dict[str, bytes]:
    """The BLOBs of a row of a text table."""
    pieces = [Piece.of(part) for part in parts]
    text = BETWEEN_PARTS.join([piece.searchable for piece in pieces])
    folded = BETWEEN_PARTS.join([piece.folded for piece in pieces])
    mask = case_mask(text, folded, differ_in_ascii_alone=all(piece.has_only_ascii_capitals for piece in pieces))
    labels = b"[%b]" % b",".join([_label_json(part.label) for part in parts])
    return {"labels": with_checksum(labels), "body": packed(folded), "letter_case": packed(mask)}


def folded_text(labels: object, body: object) -> FoldedText:
    """The text in these columns of a row, without its case. Raises UnusableEntryError."""
    return FoldedText(unpacked(body), bytes(checked(labels)))


def pieces_in(labels: object, body: object, letter_case: object) -> list[Piece]:
    """The text in these columns of a row, with its case. Raises UnusableEntryError."""
    folded = folded_text(labels, body)
    text = with_case(folded.text, unpacked(letter_case))
    pairs = zip(folded.pieces(), text.split(BETWEEN_PARTS), strict=False)
    return [Piece(label, piece, folded_piece) for (label, folded_piece), piece in pairs]

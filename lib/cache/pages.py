"""Searchable text, packed so that one substring test rules out many questions."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..log.values import dump_json, to_utf8

TALK, REASONING = "talk", "reasoning"
# Neither byte occurs in UTF-8, so no match can straddle them.
BETWEEN_QUESTIONS, BEFORE_ANSWER = b"\xff", b"\xfe"
_PAGE_BYTES = 256 * 1024


class QuestionRef(NamedTuple):
    seq: int | str
    number: int
    message_id: str | None
    time: int | None
    kind: str
    inherited: bool
    preview: str


@dataclass(slots=True)
class Page:
    """A stretch of one log's questions: for TALK each question and its answer, for REASONING its reasoning."""

    refs: bytes
    text: bytes
    folded: bytes | None
    """The case-folded text, kept only where lowering ASCII letters does not give it."""
    _parsed_refs: list[Any] = field(default_factory=list, compare=False)
    _has_inherited: bool | None = field(default=None, compare=False)

    def question(self, index: int) -> QuestionRef:
        self._parsed_refs = self._parsed_refs or json.loads(self.refs)
        return QuestionRef(*self._parsed_refs[index])

    def is_inherited(self, index: int) -> bool:
        """Asked of every match. It is a ref's only boolean, so most pages can answer without being parsed."""
        if self._has_inherited is None:
            self._has_inherited = b",true," in self.refs
        return self._has_inherited and self.question(index).inherited


def spans(text: bytes) -> Iterator[slice]:
    """Where each question lies in a page's text. `find` is several times as fast as `split` on long parts."""
    start = 0
    while (end := text.find(BETWEEN_QUESTIONS, start)) >= 0:
        yield slice(start, end)
        start = end + 1
    yield slice(start, None)


def paginate(items: Iterable[tuple[QuestionRef, list[str]]]) -> Iterator[Page]:
    """Always at least one page, so that a log with no text is told from one that was never stored."""
    refs: list[QuestionRef] = []
    texts: list[bytes] = []
    folds: list[bytes] = []
    size = 0
    for ref, parts in items:
        if size > _PAGE_BYTES:
            yield _page(refs, texts, folds)
            refs, texts, folds, size = [], [], [], 0
        refs.append(ref)
        texts.append(BEFORE_ANSWER.join(map(to_utf8, parts)))
        folds.append(BEFORE_ANSWER.join(to_utf8(part.casefold()) for part in parts))
        size += len(texts[-1])
    yield _page(refs, texts, folds)


def _page(refs: list[QuestionRef], texts: list[bytes], folds: list[bytes]) -> Page:
    text, folded = BETWEEN_QUESTIONS.join(texts), BETWEEN_QUESTIONS.join(folds)
    return Page(dump_json(refs), text, None if folded == text.lower() else folded)

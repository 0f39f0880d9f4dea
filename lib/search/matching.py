"""Finding a query's terms in pages of cached text, and in a log's tool calls."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ..cache.pages import BEFORE_ANSWER, Page, QuestionRef, spans
from ..log.events import Event
from ..log.messages import ToolResult
from ..log.skim import skim_line
from ..log.values import embedded_json, to_utf8
from ..sessions.digest import question_ref
from ..sessions.loaded import LoadedLog
from ..views.calls import CallRef
from ..views.cards import arguments_text
from .query import Query, Snippet

_PARTS = {"q": ("q", None), "a": (None, "a"), "all": ("q", "a"), "reasoning": ("reasoning",)}


@dataclass(slots=True)
class TextMatch:
    """A common word has thousands, so the question is looked up, and a snippet cut, only if it makes the results."""

    page: Page
    index: int
    span: slice
    call: None = None

    @property
    def question(self) -> QuestionRef:
        return self.page.question(self.index)

    @property
    def inherited(self) -> bool:
        return self.page.is_inherited(self.index)

    def locate(self, query: Query, scope: str) -> tuple[str, Snippet]:
        """Which part holds the match, and the text around it."""
        for name, text in zip(_PARTS[scope], self.page.text[self.span].split(BEFORE_ANSWER), strict=False):
            if name and (snippet := query.snippet(text.decode("utf-8", "surrogatepass"))):
                return name, snippet
        return scope, Snippet("", [])


@dataclass(slots=True)
class ToolMatch:
    question: QuestionRef
    snippet: Snippet | None
    call: int

    @property
    def inherited(self) -> bool:
        return self.question.inherited

    def locate(self, query: Query, scope: str) -> tuple[str, Snippet]:
        return scope, self.snippet or Snippet("", [])


Match = TextMatch | ToolMatch


class PageMatcher:
    def __init__(self, query: Query, scope: str) -> None:
        self._terms = [to_utf8(term) for term in query.terms]
        self._needs_lowering = any(term != term.upper() for term in self._terms)
        self._part = {"q": 0, "a": 2}.get(scope)

    def _holds_all(self, text: bytes) -> bool:
        return all(map(text.__contains__, self._terms))

    def matches(self, pages: list[Page]) -> Iterator[Match]:
        for page in pages:
            folded = page.folded or (page.text.lower() if self._needs_lowering else page.text)
            if self._terms and self._holds_all(folded):
                for index, (span, folded_span) in enumerate(zip(spans(page.text), spans(folded), strict=False)):
                    record = folded[folded_span]
                    if self._holds_all(record if self._part is None else record.partition(BEFORE_ANSWER)[self._part]):
                        yield TextMatch(page, index, span)


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, (dict, list)):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _strings(item)
    elif value is not None:
        yield str(value)


def _text_of(call: CallRef, event: Event) -> str:
    """Arguments are searched as their values, so that `C:\\Users` is found without JSON's escapes."""
    parts = []
    if event.pos == call.pos:
        arguments = arguments_text(call, event)
        parsed = embedded_json(arguments)
        parts = [call.name or "", *([arguments] if parsed is None else _strings(parsed))]
    if event.pos == call.result_pos:
        parts.append(ToolResult.of(event).content.text)
    return "\n".join(parts)


def match_tools(query: Query, path: str) -> list[Match]:
    log = LoadedLog(path)

    def scan() -> list[Match]:
        questions = log.fold.conversation.questions.items
        owners: dict[int, list[tuple[int, int, CallRef]]] = {}
        for index, question in enumerate(questions):
            for number, outer in enumerate(question.calls, 1):
                for call in outer, *(outer.nested or ()):
                    for pos in {call.pos, call.result_pos}:
                        if pos is not None:
                            owners.setdefault(pos, []).append((index, number, call))
        found: dict[int, tuple[set[str], Match]] = {}
        for event in log.events_at(owners, skim_line):
            for index, number, call in owners[event.pos]:
                text = _text_of(call, event)
                folded = text.casefold()
                if terms := {term for term in query.terms if term in folded}:
                    if index not in found:
                        found[index] = set(), ToolMatch(question_ref(questions[index]), query.snippet(text), number)
                    found[index][0].update(terms)
        return [match for _, (terms, match) in sorted(found.items()) if len(terms) == len(query.terms)]

    return log.use(scan)

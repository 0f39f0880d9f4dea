"""What the card of a subagent takes from that subagent's own log."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from ..common.previews import preview
from ..common.values import as_str, dig
from ..fold.items import TextItem
from ..fold.summary import Summary
from ..index.log_view import LogView
from ..replies.cards import Call, ChildState
from ..replies.workflow import state_after
from ..tools.kinds import ToolKind, kind_of
from .entry import Entry
from .library import Library
from .state import is_live, state_of


def link_children(library: Library, parent: Entry, cards: list[Call]) -> None:
    """Complete subagent cards from the children's logs: with their state, and any child or answer that they lack."""
    delegations = list(_delegations(cards))
    unlinked = [card for card in delegations if card.child is None and _prompt_of(card)]
    if unlinked:
        candidates = _Candidates(_children(library, parent), taken={card.child for card in delegations})
        for card in unlinked:
            card.child = candidates.take(_prompt_of(card), card.started or 0)
    for card in delegations:
        child = library.catalog.peek(card.child) if card.child else None
        if child and card.child_answer is None:
            card.child_answer = library.read_questions(child, _closing_words)
        if child and (summary := library.summary_of(child)):
            card.child_state = child_state(child, summary)


def child_state(child: Entry, summary: Summary) -> ChildState:
    if is_live(state_of(summary, child.grew_at, child.subagents)):
        return ChildState("running", None, summary.last_reply)
    outcome = None if summary.last_end is None else state_after(summary.last_end)
    return ChildState(outcome, summary.last_error, None)


def _delegations(cards: list[Call]) -> Iterator[Call]:
    for card in cards:
        yield from _delegations(card.calls)
        if (card.child or kind_of(card.name) is ToolKind.SUBAGENT) and card.status != "error":
            yield card


def _prompt_of(card: Call) -> str:
    return preview(as_str(dig(card.arguments, "prompt")) or "")


class _Child(NamedTuple):
    created: int
    sid: str
    first_question: str


def _children(library: Library, parent: Entry) -> list[_Child]:
    """A session's direct subagents that have a first question. Forks are not included."""
    children = []
    for entry in library.catalog.entries():
        header = entry.header
        if header.subagent and header.parent and header.parent == parent.header.id:
            summary = library.summary_of(entry)
            if summary and summary.first_question:
                children.append(_Child(header.created or 0, entry.sid, summary.first_question))
    return children


class _Candidates:
    """The children that no call has been linked to yet, found by how their first question begins."""

    def __init__(self, children: list[_Child], taken: set[str | None]) -> None:
        self._by_question = sorted(children, key=lambda child: child.first_question)
        self._by_prompt: dict[str, list[_Child]] = {}
        self._taken = taken

    def take(self, prompt: str, called: int) -> str | None:
        """The child with this prompt that was created soonest after the call, or else last before it."""
        children = self._with_prompt(prompt)
        while children:
            first_after = bisect_left(children, called, key=lambda child: child.created)
            child = children.pop(min(first_after, len(children) - 1))
            if child.sid not in self._taken:
                self._taken.add(child.sid)
                return child.sid
        return None

    def _with_prompt(self, prompt: str) -> list[_Child]:
        """The children whose first question begins with this prompt, oldest first."""
        if prompt not in self._by_prompt:
            children = self._by_question
            start = end = bisect_left(children, prompt, key=lambda child: child.first_question)
            while end < len(children) and children[end].first_question.startswith(prompt):
                end += 1
            self._by_prompt[prompt] = sorted(children[start:end])
        return self._by_prompt[prompt]


def _closing_words(log: LogView) -> str | None:
    """A child's last text in answer to the task that it was given, once that turn has ended."""
    task_row = next((row for row in log.question_rows() if not row.inherited), None)
    task = log.question(task_row.seq) if task_row else None
    texts = task.items_of(TextItem) if task and task.ending else []
    return texts[-1].text if texts else None

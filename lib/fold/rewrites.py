"""Applies plugins' changes to earlier messages: they edit a prompt or a reply in place, or remove it."""

from bisect import bisect_left, bisect_right

from ..log.events import Event
from ..log.messages import Message
from .conversation import Conversation
from .items import TextItem, WordsItem
from .question import BETWEEN_TEXTS, Prompt, Question
from .revisions import Revisions

_INVISIBLE = " \t\r\n\u200b\u200c\u200d\u2060\ufeff"
"""Invisible characters. The surface cannot lose a message, so plugins delete one by replacing its text with these."""


def is_blank(message: Message) -> bool:
    content = message.content
    return not (content.text.strip(_INVISIBLE) or content.images or content.files)


class Rewrites:
    def __init__(self, conversation: Conversation, revisions: Revisions) -> None:
        self._conversation = conversation
        self._revisions = revisions
        self._edit_of: dict[int, int] = {}
        """For the row of each edit, the row of the original message, since an edit can itself be replaced."""

    def replace(self, event: Event, message: Message, victims: list[int]) -> bool:
        """Take a message that replaces the rows at `victims`, and say whether it is an edit of the first of them."""
        rows = [self._edit_of.get(pos, pos) for pos in victims]
        is_edit = bool(rows) and not is_blank(message) and self._edit(event, message, rows[0])
        if is_edit:
            self._edit_of[event.pos] = rows.pop(0)
        for pos in rows:
            self._remove(pos)
        return is_edit

    def _edit(self, event: Event, message: Message, pos: int) -> bool:
        question = self._conversation.at(pos)
        if question is None:
            return False
        if event.type == "assistant/message":
            edited = _edit_reply(question, pos, message.content.text)
        else:
            edited = _edit_prompt(question, pos, message)
        if edited:
            self._revisions.amend(question, pos)
        return edited

    def _remove(self, pos: int) -> None:
        question = self._conversation.at(pos)
        if question is None:
            return
        if question.pos == pos or question.kind == "auto":
            question.withdrawn = True
        for item in _words_at(question, pos):
            item.removed = True
        self._revisions.amend(question, pos)


def _edit_prompt(question: Question, pos: int, message: Message) -> bool:
    is_prompt = question.pos == pos and question.kind != "auto"
    if not is_prompt or message.kind != "user":
        return False
    if question.original_prompt is None:
        question.original_prompt = question.prompt.text
    question.prompt = Prompt.of(message.content)
    return True


def _edit_reply(question: Question, pos: int, text: str) -> bool:
    """Replace a reply's first text with the new one and drop its other texts. Returns whether it was edited."""
    texts = [item for item in _words_at(question, pos) if isinstance(item, TextItem)]
    if not texts or not text:
        return False
    first, *others = texts
    old_text = BETWEEN_TEXTS.join(item.text for item in texts)
    if first.original is None and text != old_text:
        first.original = old_text
    first.text = text
    for item in others:
        question.items.remove(item)
    return True


def _words_at(question: Question, pos: int) -> list[WordsItem]:
    """The text and reasoning of the reply in this row."""
    start = bisect_left(question.items, pos, key=lambda item: item.pos)
    end = bisect_right(question.items, pos, key=lambda item: item.pos)
    return [item for item in question.items[start:end] if isinstance(item, WordsItem)]

"""What a person did about a reply, perhaps days later: a rating, or a decision on its action card."""

from dataclasses import replace

from ..common.values import as_dict, as_str
from ..log.events import Event
from ..log.identity import id_part, id_part_of
from .conversation import Conversation
from .items import Rating, TextItem
from .question import Question
from .resume_point import ReachesBackError
from .revisions import Revisions


class Reactions:
    def __init__(self, conversation: Conversation, revisions: Revisions, is_resumed: bool) -> None:
        self._conversation = conversation
        self._revisions = revisions
        self._is_resumed = is_resumed
        self._replies: dict[int, tuple[Question, int]] = {}
        """Each reply's question and position, by its id. It is filled only once a reaction comes: few logs have any."""
        self._listed_questions = 0

    def rate(self, event: Event, session_id: str | None) -> None:
        """Take a rating, or its withdrawal. One that a fork inherited does not hold there."""
        item = as_dict(event.data.get("item"))
        if event.data.get("sessionId") != session_id:
            return
        if text := self._text_to_amend(as_str(item.get("messageId") or event.data.get("messageId"))):
            value = as_str(item.get("rating"))
            text.rating = Rating(value, as_str(item.get("note")), as_str(item.get("category"))) if value else None

    def decide_card(self, event: Event) -> None:
        text = self._text_to_amend(as_str(event.data.get("cardId")))
        if text and text.card:
            text.card = replace(text.card, phase=as_str(event.data.get("phase")))

    def _text_to_amend(self, message_id: str | None) -> TextItem | None:
        """The last text of the reply with this id, or failing that, the last before it in its question."""
        if message_id is None:
            return None
        self._list_new_replies()
        found = self._replies.get(id_part(message_id))
        if found is None:
            if self._is_resumed:
                raise ReachesBackError
            return None
        question, pos = found
        for item in reversed(question.items):
            if type(item) is TextItem and item.pos <= pos:
                self._revisions.amend(question, item.pos)
                return item
        return None

    def _list_new_replies(self) -> None:
        questions = self._conversation.questions.in_order
        for question in questions[max(0, self._listed_questions - 1) :]:
            self._replies.update(
                (id_part_of(each.identity, each.time), (question, each.pos)) for each in question.replies
            )
        self._listed_questions = len(questions)

"""A session as questions: which question each prompt opens, and which one each item belongs to."""

from bisect import bisect_right

from ..log.events import Event
from ..log.messages import Content, Message
from ..log.values import as_dicts, as_str
from ..log.vocabulary import AMBIENT_SOURCES
from .items import CompactionItem, Item
from .keys import Keyed
from .question import Ending, Prompt, Question, QuestionKind, Task, TriggerMessage
from .revisions import Revisions
from .turns import Turn


class Conversation:
    def __init__(self, revisions: Revisions) -> None:
        self.questions = Keyed[Question]()
        self.current: Question | None = None
        """The question that output belongs to; None between a turn's end and the next prompt."""
        self.characters = 0
        """How much text the prompts and replies hold."""
        self._revisions = revisions
        self._trigger: TriggerMessage | None = None
        self._queued_steers: set[str | None] = set()
        self._early_items: list[Item] = []
        """What came before the question that it belongs to."""
        self._lent: list[CompactionItem] = []
        """The early compactions. The last question shows them meanwhile, since the next one may never come."""

    def at(self, pos: int) -> Question | None:
        """The question in whose stretch of the log a row lies."""
        questions = self.questions.in_order
        index = bisect_right(questions, pos, key=lambda question: question.pos)
        return questions[index - 1] if index else None

    def note_inbox(self, event: Event) -> None:
        """DSH has no steer flag: a steer is a prompt that waited in the `next-step` queue."""
        messages = as_dicts(event.data.get("inserted"))
        ids = {message["id"] for message in messages if as_str(message.get("id")) is not None}
        if event.data.get("target") == "next-step":
            self._queued_steers |= ids
        else:
            self._queued_steers -= ids

    def ask(self, event: Event, message: Message, turn: Turn) -> Question:
        """Open the question that a person's message asks."""
        kind: QuestionKind = "steer" if self._is_steer(message, turn) else "user"
        self._queued_steers.discard(message.id)
        if self.current:
            self.current.taken_over = True
            self.close(event)
        question = self._open(event, kind, Prompt.of(message.content), turn)
        question.message_id = message.id
        self.characters += len(question.prompt.text)
        return question

    def _is_steer(self, message: Message, turn: Turn) -> bool:
        if message.marked_as_steer or message.id in self._queued_steers:
            return True
        past_first_step = bool(turn.steps) and (turn.steps[-1].number or 1) > 1
        return past_first_step and self.current is not None

    def note_injected(self, message: Message, source: str) -> None:
        """The first message that could have caused a turn is its trigger, should nobody ask."""
        if self.current is None and self._trigger is None and source not in AMBIENT_SOURCES:
            summary = as_str(message.source.get("summary"))
            self._trigger = TriggerMessage(source, message.content.text, summary, message.sender)

    def answering(self, event: Event, turn: Turn) -> Question:
        """The question that this output answers; an automatic one if nobody asked."""
        question = self.current
        if question is None:
            trigger = self._trigger
            question = self._open(event, "auto", Prompt.of(Content([])), turn)
            question.trigger = trigger
            question.time = turn.started or event.time
        question.last_time = event.time
        return question

    def _open(self, event: Event, kind: QuestionKind, prompt: Prompt, turn: Turn) -> Question:
        previous = self.questions.last
        if previous and self._lent:
            del previous.items[-len(self._lent) :]
            self._revisions.amend(previous)
        key = self.questions.next_key(event.seq)
        number = len(self.questions.in_order) + 1
        question = Question(key, number, kind, event.pos, event.time, turn.key, turn.inherited, prompt)
        question.items = self._early_items
        self._early_items = []
        self._lent = []
        self.questions.add(key, question)
        turn.questions.append(key)
        self.current = question
        self._trigger = None
        return question

    def place(self, item: Item, *, in_turn: bool) -> None:
        """Add an item that is no output, and so opens no question: context, a message, a command or a compaction."""
        last = self.questions.last
        if self.current:
            self.current.items.append(item)
        elif last and not (in_turn or last.inherited or self._lent):
            self._add_late(last, item)
        else:
            self._early_items.append(item)
            if isinstance(item, CompactionItem):
                self._lent.append(item)
                if last:
                    self._add_late(last, item)

    def _add_late(self, question: Question, item: Item) -> None:
        question.items.append(item)
        self._revisions.amend(question)

    def write_todos(self, event: Event) -> None:
        if self.current:
            todos = as_dicts(event.data.get("todos"))
            self.current.tasks = [Task(as_str(todo.get("content")) or "", as_str(todo.get("status"))) for todo in todos]

    def withdraw(self, pos: int) -> None:
        """A plugin has taken this row out of the model's sight. If it was a prompt, its question says so."""
        question = self.at(pos)
        if question and (question.pos == pos or question.kind == "auto"):
            question.withdrawn = True
            self._revisions.amend(question)

    def close(self, event: Event, ending: Ending | None = None) -> None:
        """No more output belongs to the current question."""
        if question := self.current:
            question.close_stream()
            question.end_pos = event.pos
            question.ending = ending
            if ending:
                question.last_time = event.time
        self.current = None
        self._trigger = None

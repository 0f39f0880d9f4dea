"""A session as questions: which question each prompt opens, and which one each item belongs to."""

from bisect import bisect_right

from ..common.values import as_dicts, as_str
from ..log.events import Event
from ..log.identity import identity_of
from ..log.messages import Content, Message
from ..log.vocabulary import AMBIENT_SOURCES
from .inbox import Inbox
from .items import CommandItem, CompactionItem, Item
from .keys import Key, Keyed
from .question import Ending, Prompt, Question, QuestionKind, Reference, Task, TriggerMessage
from .revisions import Revisions
from .turns import Turn


class Conversation:
    def __init__(self, revisions: Revisions) -> None:
        self.questions = Keyed[Question]()
        self.count = 0
        """How many questions the log has had. A resumed fold has only the last of them in `questions`."""
        self.last_key: Key | None = None
        self.current: Question | None = None
        """The question that output belongs to; None between a turn's end and the next prompt."""
        self.characters = 0
        """The number of characters in all prompts and replies."""
        self.follows_a_loss = False
        """Whether rows are missing since the last turn or question began. A prompt may be among them."""
        self.is_unverified = False
        """Whether the rows now being folded come from a bad frame."""
        self.last_message_id: str | None = None
        """The id of the latest prompt, injected message or reply. It identifies the events that have no id."""
        self._revisions = revisions
        self._trigger: TriggerMessage | None = None
        self._inbox = Inbox()
        self._running_commands: dict[str | None, CommandItem] = {}
        self.early_items: list[Item] = []
        """Items that belong to the next question. Since that may never come, the last question shows them too."""

    def at(self, pos: int) -> Question | None:
        """The question in whose stretch of the log a row lies."""
        index = self._count_up_to(pos)
        return self.questions.in_order[index - 1] if index else None

    def _count_up_to(self, pos: int) -> int:
        return bisect_right(self.questions.in_order, pos, key=lambda question: question.pos)

    @property
    def is_at_rest(self) -> bool:
        """Whether nothing waits for a later row: no prompt, no command, and no item for the next question."""
        return self._inbox.is_empty and not self._running_commands and not self.early_items

    def splice_inbox(self, event: Event, step: int | None) -> None:
        splice = self._inbox.splice(event, step)
        for item in splice.replaced:
            self._take_back(item)
        for item in splice.canceled:
            item.canceled = True
            self._amend_holder(item)
        for item in splice.queued:
            self.place(item)

    def ask(self, event: Event, message: Message, turn: Turn) -> Question:
        """Open the question that a person's message asks."""
        kind: QuestionKind = "steer" if self._is_steer(message, turn) else "user"
        if queued := self._inbox.deliver(message.id):
            self._take_back(queued)
        if self.current:
            self.current.taken_over = True
            self.current.last_time = event.time
            self.close(event)
        question = self._open(event, kind, Prompt.of(message.content), turn)
        question.message_id = message.id
        question.via = None if message.kind == "user" else message.kind
        self.characters += len(question.prompt.text)
        return question

    def _is_steer(self, message: Message, turn: Turn) -> bool:
        if message.marked_as_steer or self._inbox.is_steer(message.id):
            return True
        past_first_step = bool(turn.steps) and (turn.steps[-1].number or 1) > 1
        return past_first_step and self.current is not None

    def note_injected(self, event: Event, message: Message, source: str) -> None:
        """Keep the first injected message that could have caused the turn, as its trigger if no prompt follows."""
        if self.current and source == "session-reference":
            logged = as_dicts(message.source.get("references"))
            named = [
                Reference(sid, as_str(each.get("label"))) for each in logged if (sid := as_str(each.get("sessionId")))
            ]
            self.current.references = [*self.current.references, *named]
        if self.current is None and self._trigger is None and source not in AMBIENT_SOURCES:
            self._trigger = TriggerMessage(event.pos, source, message.content.text, message.summary, message.sender)

    def answering(self, event: Event, turn: Turn) -> Question:
        """The question that this output answers; an automatic one if nobody asked."""
        question = self.current
        if question is None and self.follows_a_loss and self._trigger is None:
            question = self._open_without_prompt(event, turn)
        elif question is None:
            trigger = self._trigger
            question = self._open(event, "auto", Prompt.of(Content([])), turn)
            question.trigger = trigger
            question.time = turn.started or event.time
        question.last_time = event.time
        if self.is_unverified:
            question.unverified = True
        return question

    def keep_up_with(self, turn: Turn | None) -> None:
        """Let the current question last as long as its turn has, after a row that is no output."""
        if self.current and turn:
            self.current.last_time = turn.last_time

    def _open_without_prompt(self, event: Event, turn: Turn) -> Question:
        """Open a question whose prompt's row is lost, with the prompt's copy from DSH's queue if that survived."""
        message_id, content = self._inbox.next_prompt() or (None, Content([]))
        if queued := self._inbox.deliver(message_id):
            self._take_back(queued)
        question = self._open(event, "user", Prompt.of(content), turn)
        question.message_id = message_id
        question.prompt_damage = "recovered" if queued else "lost"
        question.time = turn.started or event.time
        return question

    def _open(self, event: Event, kind: QuestionKind, prompt: Prompt, turn: Turn) -> Question:
        previous = self.questions.last
        if previous and self.early_items:
            del previous.items[-len(self.early_items) :]
            self._revisions.amend(previous, self.early_items[0].pos)
        key = self.questions.next_key(event.seq)
        self.count += 1
        self.last_key = key
        identity = identity_of(event, self.last_message_id)
        question = Question(key, self.count, kind, event.pos, event.time, turn.key, turn.inherited, prompt, identity)
        question.unverified = self.is_unverified
        question.began = event.time if turn.questions else turn.started
        self.follows_a_loss = False
        question.items = self.early_items
        self.early_items = []
        self.questions.add(key, question)
        turn.questions.append(key)
        self.current = question
        self._trigger = None
        return question

    def place(self, item: Item) -> None:
        """Add an item that is not model output, and so opens no question. If none is open, it goes to the next."""
        if self.current is None:
            self.early_items.append(item)
        if last := self.questions.last:
            last.items.append(item)
            self._revisions.amend(last, item.pos)

    def place_compaction(self, compaction: CompactionItem, *, in_turn: bool) -> None:
        """Add a compaction. One between turns stays with the question before it, as does its `/compact` command."""
        last = self.questions.last
        follows_an_early_one = any(isinstance(item, CompactionItem) for item in self.early_items)
        self.place(compaction)
        if last and not (in_turn or last.inherited or follows_an_early_one):
            self.early_items = []

    def holder_of(self, item: Item) -> Question | None:
        """The question that holds the item: the one at the item's position, or the next one if it came early."""
        next_index = self._count_up_to(item.pos)
        candidates = self.questions.in_order[max(0, next_index - 1) : next_index + 1]
        return next((question for question in candidates if item in question.items), None)

    def _amend_holder(self, item: Item) -> None:
        if holder := self.holder_of(item):
            self._revisions.amend(holder, item.pos)

    def _take_back(self, item: Item) -> None:
        if holder := self.holder_of(item):
            holder.items.remove(item)
            self._revisions.amend(holder, item.pos)
        if item in self.early_items:
            self.early_items.remove(item)

    def run_command(self, event: Event, step: int | None) -> None:
        data = event.data
        arguments = (as_str(data.get("args")) or "").strip()
        command = CommandItem(event.pos, step, event.time, as_str(data.get("name")), arguments)
        self._running_commands[as_str(data.get("commandId"))] = command
        self.place(command)

    def finish_command(self, event: Event) -> None:
        if command := self._running_commands.pop(as_str(event.data.get("commandId")), None):
            command.outcome = as_str(event.data.get("kind"))
            command.output = as_str(event.data.get("text"))
            self._amend_holder(command)

    def record_feedback(self, event: Event, step: int | None) -> None:
        """Take feedback on the session as a `/feedback` command, whose own row lacks what was typed."""
        text = as_str(event.data.get("text")) or as_str(event.data.get("category")) or ""
        for command in self._running_commands.values():
            if command.name == "feedback":
                command.arguments = command.arguments or text
                self._amend_holder(command)
                return
        self.place(CommandItem(event.pos, step, event.time, "feedback", text))

    @property
    def has_own_question(self) -> bool:
        last = self.questions.last
        return not last.inherited if last else self.count > 0

    def write_todos(self, event: Event) -> None:
        if self.current:
            todos = as_dicts(event.data.get("todos"))
            self.current.tasks = [Task(as_str(todo.get("content")) or "", as_str(todo.get("status"))) for todo in todos]

    def close(self, event: Event, ending: Ending | None = None) -> None:
        """End the current question, so that no more output is added to it."""
        if question := self.current:
            question.close_stream()
            question.end_pos = event.pos
            question.ending = ending
            if ending:
                question.last_time = event.time
        self.current = None
        self._trigger = None

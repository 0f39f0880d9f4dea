"""A session as questions, each with all that was said and done in answer to it."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field

from ..log.events import Event
from ..log.messages import Attachment, Content, Failure, Message, RawBlock, Usage
from ..log.stream import Streamed
from ..log.values import as_dicts, as_int, as_str, dig
from ..log.vocabulary import AMBIENT_SOURCES
from .calls import CallRef
from .keys import Key, Keyed
from .turns import Attempt, Ending, Turn


@dataclass(slots=True)
class Reasoning:
    step: int | None
    text: str


@dataclass(slots=True)
class Trigger:
    """The injected message that set off a turn with nobody present."""

    kind: str | None
    text: str
    summary: str | None
    sender: str | None


@dataclass(slots=True)
class Compaction:
    seq: int | None
    time: int | None
    summary: str
    replaced_tokens: int | None = None
    usage: Usage | None = None
    error: Failure | None = None


@dataclass(slots=True)
class Todo:
    content: str
    status: str | None


@dataclass(slots=True, eq=False)
class Question:
    key: Key
    number: int
    kind: str
    pos: int
    time: int | None
    turn: Turn
    message_id: str | None = None
    prompt: Content = field(default_factory=lambda: Content([]))
    trigger: Trigger | None = None
    parts: list[str] = field(default_factory=list)
    thoughts: list[Reasoning] = field(default_factory=list)
    stream: list[Event] = field(default_factory=list)
    """The chunks of a v0 or v1 reply that no message has summed up yet."""
    cut_short: bool = False
    answer_images: list[Attachment] = field(default_factory=list)
    unknown_blocks: list[RawBlock] = field(default_factory=list)
    calls: list[CallRef] = field(default_factory=list)
    attempts: list[Attempt] = field(default_factory=list)
    compactions: list[Compaction] = field(default_factory=list)
    todos: list[Todo] = field(default_factory=list)
    model: str | None = None
    usage: Usage = field(default_factory=Usage)
    ending: Ending | None = None
    taken_over: bool = False
    withdrawn: bool = False
    last_time: int | None = None
    revision: int = 0

    @property
    def inherited(self) -> bool:
        return self.turn.inherited

    @property
    def end(self) -> str | None:
        return self.ending.kind if self.ending else None if self.taken_over else "open"

    def said(self) -> tuple[str, list[Reasoning], bool]:
        """The answer, the reasoning, and whether the last of them is known only from a stream."""
        parts, thoughts = list(self.parts), list(self.thoughts)
        streaming = self._take_stream(parts, thoughts)
        return "\n\n".join(parts), thoughts, self.cut_short or streaming

    def keep_stream(self) -> None:
        self.cut_short |= self._take_stream(self.parts, self.thoughts)
        self.stream = []

    def _take_stream(self, parts: list[str], thoughts: list[Reasoning]) -> bool:
        if not self.stream:
            return False
        streamed = Streamed.of(self.stream)
        if streamed.text:
            parts.append(streamed.text)
        if streamed.reasoning:
            thoughts.append(Reasoning(self.turn.steps[-1].number if self.turn.steps else None, streamed.reasoning))
        return bool(streamed.text or streamed.reasoning)


class Conversation:
    def __init__(self) -> None:
        self.questions = Keyed[Question]()
        self.current: Question | None = None
        """The question that output belongs to; None between a turn's end and the next prompt."""
        self.characters = 0
        """How much text is held."""
        self._trigger: Trigger | None = None
        self._steers: set[str | None] = set()
        self._early_compactions: list[Compaction] = []

    @property
    def last(self) -> Question | None:
        return self.questions.items[-1] if self.questions.items else None

    def at(self, pos: int) -> Question | None:
        """The question in whose stretch of the log a row lies."""
        index = bisect_right(self.questions.items, pos, key=lambda question: question.pos)
        return self.questions.items[index - 1] if index else None

    def queue(self, event: Event) -> None:
        """DSH has no steer flag: a steer is a prompt that waited in the `next-step` queue."""
        ids = {as_str(message.get("id")) for message in as_dicts(event.data.get("inserted"))} - {None}
        if event.data.get("target") == "next-step":
            self._steers |= ids
        else:
            self._steers -= ids

    def ask(self, event: Event, message: Message, turn: Turn) -> Question:
        later_step = bool(turn.steps) and (turn.steps[-1].number or 1) > 1
        steer = message.id in self._steers or event.type == "steering/message" or (later_step and bool(self.current))
        self._steers.discard(message.id)
        if self.current:
            self.current.taken_over = True
            self.leave(event)
        question = self._open(event, "steer" if steer else "user", turn)
        question.message_id, question.prompt = message.id, message.content
        self.characters += sum(map(len, message.content.texts))
        return question

    def inject(self, message: Message) -> None:
        if self.current is None and self._trigger is None and message.kind not in AMBIENT_SOURCES:
            sender = as_str(message.source.get("senderSessionId")) or as_str(message.source.get("senderName"))
            self._trigger = Trigger(message.kind, message.content.text, as_str(message.source.get("summary")), sender)

    def answering(self, event: Event, turn: Turn) -> Question:
        """The question that this output answers; an automatic one if nobody asked."""
        question = self.current
        if question is None:
            trigger = self._trigger
            question = self._open(event, "auto", turn)
            question.trigger, question.time = trigger, turn.started or event.time
        question.revision, question.last_time = event.pos, event.time
        return question

    def _open(self, event: Event, kind: str, turn: Turn) -> Question:
        key, previous = self.questions.next_key(event.seq), self.last
        question = Question(key, len(self.questions.items) + 1, kind, event.pos, event.time, turn, revision=event.pos)
        if previous and self._early_compactions:
            del previous.compactions[-len(self._early_compactions) :]
            previous.revision = event.pos
        question.compactions, self._early_compactions = self._early_compactions, []
        self.questions.add(key, question)
        self.current, self._trigger = question, None
        turn.questions.append(key)
        return question

    def reply(self, question: Question, message: Message, step: int | None) -> None:
        content = message.content
        question.stream.clear()
        question.parts += filter(None, content.texts)
        if reasoning := content.reasoning:
            question.thoughts.append(Reasoning(step, reasoning))
        self.characters += len(reasoning) + sum(map(len, content.texts))
        question.answer_images += content.images
        question.unknown_blocks += content.unknown
        if question.kind == "auto":
            question.message_id = question.message_id or message.id

    def write_todos(self, event: Event) -> None:
        if self.current:
            self.current.todos, self.current.revision = todos_in(event.data.get("todos")), event.pos

    def compact(self, event: Event, in_turn: bool) -> Compaction:
        """A compaction at a turn's start comes before its prompt. It waits on the last question until that arrives."""
        data = event.data
        compaction = Compaction(
            event.seq,
            event.time,
            Content.of(data.get("summary")).text,
            as_int(data.get("shadowedTokenCount")),
            Usage.of(data.get("usage")),
            Failure.of(data.get("error")),
        )
        last = self.last
        if last:
            last.compactions.append(compaction)
            last.revision = event.pos
        if self.current is None and (in_turn or last is None or last.inherited or self._early_compactions):
            self._early_compactions.append(compaction)
        return compaction

    def withdraw(self, event: Event, positions: Iterable[int]) -> None:
        """A plugin has taken these rows out of the model's sight."""
        for pos in positions:
            if (question := self.at(pos)) and (question.pos == pos or question.kind == "auto"):
                question.withdrawn, question.revision = True, event.pos

    def leave(self, event: Event, ending: Ending | None = None) -> None:
        """No more output belongs to the current question."""
        if question := self.current:
            question.keep_stream()
            question.ending, question.revision = ending, event.pos
            question.last_time = event.time if ending else question.last_time
        self.current = self._trigger = None


def todos_in(todos: object) -> list[Todo]:
    return [Todo(as_str(dig(todo, "content")) or "", as_str(dig(todo, "status"))) for todo in as_dicts(todos)]

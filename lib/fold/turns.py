"""A session as DSH ran it: turns, and their steps, each of which is one model call with its tools."""

from dataclasses import dataclass, field

from ..log.events import Event
from ..log.header import Header
from ..log.messages import Message, Usage
from ..log.text import preview
from ..log.times import elapsed
from ..log.values import as_dict, as_int, as_str
from .items import AttemptItem, CallItem
from .keys import Key, Keyed
from .question import OPEN, Ending


@dataclass(slots=True, eq=False)
class Step:
    key: Key
    number: int | None
    pos: int
    turn: "Turn"
    started: int | None
    provider: str | None
    model: str | None
    after_compaction: bool
    request_pos: int | None = None
    """Its message, else the last row of its last request: the request is the surface just before that row."""
    request_failed: bool = False
    """Whether that request is one of `attempts`."""
    reply_pos: int | None = None
    end_pos: int | None = None
    replied: int | None = None
    ended: int | None = None
    usage: Usage | None = None
    interrupted: bool = False
    attempts: tuple[AttemptItem, ...] = ()
    calls: list[CallItem] = field(default_factory=list)


@dataclass(slots=True, eq=False)
class Turn:
    key: Key
    number: int | None
    started: int | None
    inherited: bool
    prompt: str | None = None
    prompt_source: str | None = None
    questions: list[Key] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    last_time: int | None = None
    end_pos: int | None = None
    ending: Ending | None = None

    @property
    def end(self) -> str:
        return self.ending.reason if self.ending else OPEN

    @property
    def duration(self) -> int | None:
        return elapsed(self.started, self.last_time)


class TurnLedger:
    """The turns and steps so far. It opens one by itself where damage has taken the event that should have."""

    def __init__(self) -> None:
        self.turns = Keyed[Turn]()
        self.steps = Keyed[Step]()
        self.turn: Turn | None = None
        self.step: Step | None = None
        self.provider: str | None = None
        self.model: str | None = None
        self.inherited_by_header: Header | None = None
        """The log's header, until an event has come that it does not count as inherited."""
        self._compacted = False

    def is_inherited(self, event: Event) -> bool:
        """Whether the header says that this event is a copy of a parent's. Only a log's first events can be."""
        self.note_reached(event)
        return self.inherited_by_header is not None

    def note_reached(self, event: Event) -> None:
        if self.inherited_by_header and not self.inherited_by_header.is_inherited(event.seq):
            self.inherited_by_header = None

    def start_turn(self, event: Event) -> Turn:
        self.abandon_turn(event)
        key = self.turns.next_key(event.seq)
        number = as_int(event.parsed().data.get("turn"))
        self.turn = Turn(key, number, event.time, self.is_inherited(event))
        self.turns.add(key, self.turn)
        return self.turn

    def in_turn(self, event: Event) -> Turn:
        """The turn that this event is part of."""
        turn = self.turn or self.start_turn(event)
        turn.last_time = event.time
        return turn

    def end_turn(self, event: Event, ending: Ending) -> None:
        if self.turn:
            self.end_step(event)
            self.turn.last_time = event.time
            self.turn.ending = ending
            self.abandon_turn(event)

    def abandon_turn(self, event: Event) -> None:
        """Leave the open turn and step, without knowing when or why they ended."""
        self._abandon_step(event)
        if self.turn:
            self.turn.end_pos = event.pos
            self.turn = None

    def start_step(self, event: Event) -> Step:
        self._abandon_step(event)
        turn = self.in_turn(event)
        key = self.steps.next_key(event.seq)
        number = as_int(event.parsed().data.get("step"))
        self.step = Step(key, number, event.pos, turn, event.time, self.provider, self.model, self._compacted)
        self._compacted = False
        self.steps.add(key, self.step)
        turn.steps.append(self.step)
        return self.step

    def in_step(self, event: Event) -> Step:
        """The step that this event is part of."""
        step = self.step or self.start_step(event)
        step.turn.last_time = event.time
        return step

    def end_step(self, event: Event) -> None:
        if self.step:
            self.step.ended = event.time
            self._abandon_step(event)

    def _abandon_step(self, event: Event) -> None:
        if self.step:
            self.step.end_pos = event.pos
            self.step = None

    @property
    def step_number(self) -> int | None:
        return self.step.number if self.step else None

    def note_model(self, fields: object) -> None:
        """Take the provider and model of this and later requests from a request's config or a reply's source."""
        route = as_dict(fields)
        provider = as_str(route.get("provider"))
        model = as_str(route.get("model"))
        # Equal names are not taken again, so that all steps share one copy of them.
        if model and (provider, model) != (self.provider, self.model):
            self.provider = provider
            self.model = model
        if self.step and self.step.reply_pos is None:
            self.step.provider = self.provider
            self.step.model = self.model

    def note_compaction(self) -> None:
        """The next request is the first after a compaction."""
        if self.step and self.step.reply_pos is None:
            self.step.after_compaction = True
        else:
            self._compacted = True

    def note_message(self, message: Message) -> None:
        """A turn is known by the person's first prompt, else by its first message."""
        turn = self.turn
        if turn is None:
            return
        is_first_prompt = message.kind == "user" and turn.prompt_source != "user"
        if turn.prompt is None or is_first_prompt:
            turn.prompt = preview(message.content.text)
            turn.prompt_source = message.kind

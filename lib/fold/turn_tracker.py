"""Keeps the turns and steps of a session as its events come."""

from ..common.previews import preview
from ..common.values import as_dict, as_int, as_str
from ..log.events import Event
from ..log.header import Header
from ..log.messages import Message
from .keys import Keyed
from .question import Ending
from .turns import ApprovalWait, Change, Step, Turn


class TurnTracker:
    """The turns and steps so far. If damage has removed the start event of one, the next event opens it."""

    def __init__(self) -> None:
        self.turns = Keyed[Turn]()
        self.steps = Keyed[Step]()
        self.turn: Turn | None = None
        self.step: Step | None = None
        self.provider: str | None = None
        self.model: str | None = None
        self.inherited_by_header: Header | None = None
        """The log's header, until an event has come that it does not count as inherited."""
        self._changes: tuple[Change, ...] = ()
        """The changes to sent messages that the next step will be the first to see."""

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
        self.step = Step(key, number, event.pos, turn, event.time, self.provider, self.model, self._changes)
        self._changes = ()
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
        # Equal names are not stored again, so that all steps share one copy of the strings.
        if model and (provider, model) != (self.provider, self.model):
            self.provider = provider
            self.model = model
        if self.step and self.step.reply_pos is None:
            self.step.provider = self.provider
            self.step.model = self.model

    def note_change(self, change: Change) -> None:
        """Record a change to sent messages on the step that makes the next request."""
        if self.step and self.step.reply_pos is None:
            self.step.changes = _with(self.step.changes, change)
        else:
            self._changes = _with(self._changes, change)

    def ask_approval(self, event: Event) -> None:
        if self.step:
            wait = ApprovalWait(as_str(event.data.get("id")), as_str(event.data.get("toolName")), event.time)
            self.in_step(event).approvals += (wait,)

    def decide_approval(self, event: Event) -> None:
        for wait in self.step.approvals if self.step else ():
            if wait.decided is None and wait.id == as_str(event.data.get("id")):
                wait.decided = event.time
                self.in_step(event)

    def note_message(self, message: Message) -> None:
        """Set the turn's `prompt` to the person's first prompt, or until there is one, to the turn's first message."""
        turn = self.turn
        if turn is None:
            return
        is_first_prompt = message.is_prompt and turn.prompt_source != "user"
        if turn.prompt is None or is_first_prompt:
            turn.prompt = preview(message.content.text)
            turn.prompt_source = "user" if message.is_prompt else message.kind


def _with(changes: tuple[Change, ...], change: Change) -> tuple[Change, ...]:
    return changes if change in changes else (*changes, change)

"""A session as DSH ran it: turns, their steps, and each step's requests."""

from dataclasses import dataclass, field

from ..log.events import Event
from ..log.messages import Failure, Usage
from ..log.stream import Streamed
from ..log.values import as_dict, as_int, as_str, dig
from .calls import CallRef
from .keys import Key, Keyed

PREVIEW_CHARACTERS = 200


def preview(text: str) -> str:
    """The start of a text on one line: more than any row can show, so that the page can cut it to fit."""
    return " ".join(text.lstrip()[: 2 * PREVIEW_CHARACTERS].split())[:PREVIEW_CHARACTERS]


@dataclass(slots=True)
class Ending:
    kind: str
    cause: str | None
    """Who or what stopped an aborted or blocked turn."""
    error: Failure | None

    @staticmethod
    def of(event: Event) -> "Ending":
        reason = event.data.get("reason")
        cause = dig(reason, "reason")
        return Ending(
            as_str(dig(reason, "kind")) or as_str(reason) or "unknown",
            as_str(dig(cause, "kind")) or as_str(cause),
            Failure.of(dig(reason, "error") or dig(reason, "failure")),
        )


@dataclass(slots=True)
class Attempt:
    """A request that failed. Its text is no part of the answer."""

    time: int | None
    failure: Failure | None
    text: str = ""
    usage: Usage | None = None
    retry: int | None = None
    """The number of the retry that followed; None if none did."""
    max_retries: int | None = None
    delay_ms: int | None = None
    retried_at: int | None = None

    @staticmethod
    def of(event: Event, streamed: Streamed) -> "Attempt":
        return Attempt(event.time, streamed.failure, streamed.text, streamed.usage)

    def schedule_retry(self, event: Event) -> None:
        data = event.data
        self.failure = self.failure or Failure.of(data.get("failure"))
        self.retry = as_int(data.get("retry")) or 1
        self.max_retries, self.delay_ms = as_int(data.get("maxRetries")), as_int(data.get("delayMs"))


@dataclass(slots=True, eq=False)
class Step:
    key: Key
    number: int | None
    pos: int
    turn: "Turn"
    started: int | None
    provider: str | None
    model: str | None
    request_pos: int | None = None
    """Its message, else its last attempt or chunk: the request is the surface just before that row."""
    reply_pos: int | None = None
    end_pos: int | None = None
    replied: int | None = None
    ended: int | None = None
    usage: Usage | None = None
    interrupted: bool = False
    attempts: tuple[Attempt, ...] = ()
    calls: list[CallRef] = field(default_factory=list)
    after_compaction: bool = False


@dataclass(slots=True, eq=False)
class Turn:
    key: Key
    number: int | None
    started: int | None
    inherited: bool
    revision: int
    prompt: str | None = None
    prompt_source: str | None = None
    questions: list[Key] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    last_time: int | None = None
    ending: Ending | None = None


class TurnLedger:
    """Opens a turn or step by itself where damage has taken the event that should have."""

    def __init__(self) -> None:
        self.turns = Keyed[Turn]()
        self.steps = Keyed[Step]()
        self.turn: Turn | None = None
        self.step: Step | None = None
        self.provider: str | None = None
        self.model: str | None = None
        self.inheriting = False
        self._compacted = False

    def start_turn(self, event: Event) -> Turn:
        self.end_step(event, timed=False)
        if self.turn:
            self.turn.revision = event.pos
        key = self.turns.next_key(event.seq)
        self.turn = Turn(key, as_int(event.data.get("turn")), event.time, self.inheriting, event.pos)
        self.turns.add(key, self.turn)
        return self.turn

    def in_turn(self, event: Event) -> Turn:
        turn = self.turn or self.start_turn(event)
        turn.revision, turn.last_time = event.pos, event.time
        return turn

    def end_turn(self, event: Event, ending: Ending) -> None:
        if self.turn:
            self.end_step(event)
            self.in_turn(event).ending = ending
            self.turn = None

    def start_step(self, event: Event) -> Step:
        self.end_step(event, timed=False)
        turn, key = self.in_turn(event), self.steps.next_key(event.seq)
        self.step = Step(key, as_int(event.data.get("step")), event.pos, turn, event.time, self.provider, self.model)
        self.step.after_compaction, self._compacted = self._compacted, False
        self.steps.add(key, self.step)
        turn.steps.append(self.step)
        return self.step

    def in_step(self, event: Event) -> Step:
        step = self.step or self.start_step(event)
        step.turn.revision, step.turn.last_time = event.pos, event.time
        return step

    def end_step(self, event: Event, timed: bool = True) -> None:
        if step := self.step:
            step.end_pos, step.ended = event.pos, event.time if timed else None
            step.turn.revision = event.pos
            self.step = None

    def route(self, fields: object) -> None:
        """The provider and model of this and later requests."""
        route = as_dict(fields)
        provider, model = as_str(route.get("provider")), as_str(route.get("model"))
        if model and (provider, model) != (self.provider, self.model):
            self.provider, self.model = provider, model
        if self.step and self.step.reply_pos is None:
            self.step.provider, self.step.model = self.provider, self.model

    def compact(self) -> None:
        if self.step and self.step.reply_pos is None:
            self.step.after_compaction = True
        else:
            self._compacted = True

    def hear(self, event: Event, source: str | None, text: str) -> None:
        """A turn is known by the person's first prompt, else by its first message."""
        turn = self.turn
        if turn and (turn.prompt is None or (source == "user" and turn.prompt_source != "user")):
            turn.prompt, turn.prompt_source, turn.revision = preview(text), source, event.pos

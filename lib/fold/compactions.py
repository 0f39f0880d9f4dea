"""Tracks compactions. Each is recorded as a model call of its turn and as an item of its question."""

from ..common.values import as_int, as_str, dig
from ..log.events import Event
from ..log.identity import identity_of
from ..log.messages import Content, Failure, Usage
from .conversation import Conversation
from .items import CompactionItem
from .keys import Key, Keyed, parse_key
from .turn_tracker import TurnTracker
from .turns import CompactionStep, Interlude, Turn


class Compactions:
    def __init__(self, conversation: Conversation, tracker: TurnTracker) -> None:
        self.own: list[CompactionItem] = []
        """The compactions that were not inherited. They are listed here since one may belong to no question yet."""
        self.inherited: list[CompactionItem] = []
        self.interludes = Keyed[Interlude]()
        self._steps = Keyed[CompactionStep]()
        self._conversation = conversation
        self._tracker = tracker
        self._running: CompactionStep | None = None

    def get(self, key: Key) -> CompactionStep | None:
        """Find a compaction by its key, or by the seq of its summary or error, which is how an answer names it."""
        by_outcome = (step for step in self._steps.in_order if step.outcome and step.outcome.seq == parse_key(key))
        return self._steps.get(key) or next(by_outcome, None)

    def mark_inherited(self) -> None:
        self.inherited += self.own
        self.own = []
        for interlude in self.interludes.in_order:
            interlude.inherited = True

    def start(self, event: Event) -> CompactionStep:
        tracker = self._tracker
        key = self._steps.next_key(event.seq)
        if key != event.seq or tracker.steps.get(key) or tracker.turns.get(key):
            key = f"{key}~compaction"  # it shares its addresses with steps and turns
        turn = tracker.in_turn(event) if tracker.turn else self._start_interlude(event, key)
        self._running = CompactionStep(key, None, event.pos, turn, event.time, tracker.provider, tracker.model, ())
        self._steps.add(key, self._running)
        turn.compactions.append(self._running)
        self._conversation.keep_up_with(tracker.turn)
        return self._running

    def _start_interlude(self, event: Event, key: Key) -> Turn:
        before = self._tracker.turns.last
        interlude = Interlude(key, None, event.time, self._tracker.is_inherited(event))
        interlude.after = before.key if before else None
        interlude.end_pos = event.pos
        self.interludes.add(key, interlude)
        return interlude

    def take_summary(self, event: Event) -> None:
        self._tracker.note_change("compaction")
        step = self._take_outcome(event)
        step.request_pos = step.reply_pos = event.pos
        step.replied = event.time
        step.last_replaced = as_int(dig(event.data, "shadowedRange", "end"))

    def end(self, event: Event) -> None:
        if event.data.get("error"):  # a failed one has no summary
            self._take_outcome(event)
        if step := self._running_here():
            step.ended = step.turn.last_time = event.time
            step.end_pos = event.pos
            self._conversation.keep_up_with(self._tracker.turn)
        self._running = None

    def _running_here(self) -> CompactionStep | None:
        """The running compaction. None if a turn has begun or ended since its start, which means that DSH died."""
        step = self._running
        if step and isinstance(step.turn, Interlude):
            last = self._tracker.turns.last
            return step if step.turn.after == (last.key if last else None) else None
        return step if step and step.turn is self._tracker.turn else None

    def _take_outcome(self, event: Event) -> CompactionStep:
        step = self._running_here()
        if step is None or step.outcome:  # its start is lost, or it has failed after its summary
            step = self.start(event)
        data = event.data
        step.provider = as_str(data.get("provider")) or step.provider
        step.model = as_str(data.get("model")) or step.model
        step.usage = Usage.of(data.get("usage"))
        step.turn.last_time = event.time
        self._conversation.keep_up_with(self._tracker.turn)
        step.outcome = CompactionItem(
            pos=event.pos,
            step=self._tracker.step_number,
            time=event.time,
            identity=identity_of(event, as_str(data.get("compactionId"))),
            seq=event.seq,
            provider=step.provider,
            model=step.model,
            summary=Content.of(data.get("summary")).text,
            replaced_tokens=as_int(data.get("shadowedTokenCount")),
            usage=step.usage,
            error=Failure.of(data.get("error")),
        )
        self._conversation.place_compaction(step.outcome, in_turn=self._tracker.turn is not None)
        (self.inherited if self._tracker.is_inherited(event) else self.own).append(step.outcome)
        return step

"""DSH's two queues of messages that wait for the model."""

from dataclasses import dataclass

from ..common.values import Json, as_dicts, as_int, as_str
from ..log.events import Event
from ..log.messages import Content, is_a_prompt
from .items import UndeliveredItem


@dataclass(slots=True)
class Splice:
    """What one inbox event did to the prompts that a person had sent."""

    queued: list[UndeliveredItem]
    canceled: list[UndeliveredItem]
    replaced: list[UndeliveredItem]
    """The prompts that were edited or moved. A new entry stands for each."""


class Inbox:
    """Tracks the undelivered prompts. DSH logs a prompt twice: when it is queued, and when the model gets it."""

    def __init__(self) -> None:
        self._queues: dict[str | None, list[str | None]] = {}
        """The ids of the waiting messages, by target."""
        self._undelivered: dict[str | None, UndeliveredItem] = {}
        self._contents: dict[str | None, Content] = {}
        self._steers: set[str | None] = set()

    def splice(self, event: Event, step: int | None) -> Splice:
        data = event.data
        target = as_str(data.get("target"))
        messages = as_dicts(data.get("inserted"))
        ids = [as_str(message.get("id")) for message in messages]
        removed = self._replace_ids(target, data, ids)
        self._note_steers(target, ids)

        splice = Splice([], [], [])
        # Without that outcome, the removed messages were claimed, and they follow as messages of their own.
        withdrawn = removed if data.get("outcome") == "canceled" else []
        if messages:
            splice.replaced = [item for gone in [*withdrawn, *ids] if (item := self._undelivered.pop(gone, None))]
        else:
            splice.canceled = [self._undelivered[gone] for gone in withdrawn if gone in self._undelivered]
        for message_id, message in zip(ids, messages, strict=True):
            if message_id is not None and is_a_prompt(message):
                content = self._contents[message_id] = Content.of(message.get("content"))
                item = UndeliveredItem(event.pos, step, event.time, content.text, content.images + content.files)
                self._undelivered[message_id] = item
                splice.queued.append(item)
        return splice

    def _replace_ids(self, target: str | None, data: Json, ids: list[str | None]) -> list[str | None]:
        """Splice a queue, and return the ids that have left it."""
        queue = self._queues.setdefault(target, [])
        start = as_int(data.get("start")) or 0
        spliced = slice(start, start + (as_int(data.get("removedCount")) or 0))
        removed = queue[spliced]
        queue[spliced] = ids
        return removed

    def _note_steers(self, target: str | None, ids: list[str | None]) -> None:
        known_ids = set(ids) - {None}
        if target == "next-step":
            self._steers |= known_ids
        else:
            self._steers -= known_ids

    @property
    def is_empty(self) -> bool:
        return not any(self._queues.values()) and self.next_prompt() is None

    def is_steer(self, message_id: str | None) -> bool:
        """DSH has no steer flag: a steer is a prompt that waited in the `next-step` queue."""
        return message_id in self._steers

    def deliver(self, message_id: str | None) -> UndeliveredItem | None:
        """Note that the model has received this prompt, and return the item that stood for it until now."""
        self._steers.discard(message_id)
        self._contents.pop(message_id, None)
        return self._undelivered.pop(message_id, None)

    def next_prompt(self) -> tuple[str | None, Content] | None:
        """The id and content of the prompt that has waited longest."""
        waiting = (message_id for message_id, item in self._undelivered.items() if not item.canceled)
        return next(((message_id, self._contents[message_id]) for message_id in waiting), None)

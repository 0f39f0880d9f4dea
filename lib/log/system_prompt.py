"""The system prompt in force. From DSH 0.2.3 on it arrives in sections, and a later message holds only what changed."""

from collections.abc import Iterable

from ..common.values import as_dicts, as_int, as_list, as_str, dig
from .events import Event
from .messages import Message, logged_message


def prompts_in_force(system_messages: Iterable[Event]) -> dict[int, str]:
    """Each whole prompt that a request holds, by the position of the last message that is part of it."""
    prompts: dict[int, str] = {}
    sections: dict[str | None, tuple[float, str]] = {}
    updated_at = None
    for event in system_messages:
        message = Message.of(event)
        if "sections" not in message.source:
            if text := message.content.text:  # DSH takes a message back by emptying it
                prompts[event.pos] = text
                sections, updated_at = {}, None
            continue
        if message.source.get("reset") is True:
            sections = {}
        elif not message.source["sections"]:
            continue
        elif updated_at is not None:
            del prompts[updated_at]
        _update(sections, event, message)
        in_order = sorted(sections.values(), key=lambda section: section[0])
        prompts[event.pos] = "\n\n".join(text for _, text in in_order)
        updated_at = event.pos
    return {pos: text for pos, text in prompts.items() if text}


def _update(sections: dict[str | None, tuple[float, str]], event: Event, message: Message) -> None:
    texts = dict(enumerate(as_str(dig(block, "text")) for block in as_list(logged_message(event).get("content"))))
    for section in as_dicts(message.source["sections"]):
        name, order, index = as_str(section.get("name")), section.get("order"), as_int(section.get("contentIndex"))
        if section.get("state") == "retired":
            sections.pop(name, None)
        elif index is not None and (text := texts.get(index)):
            sections[name] = order if isinstance(order, int | float) else 0, text

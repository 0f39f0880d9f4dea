"""The marks by which a log shows that a DSH after 0.2.1 wrote it. Its header names no release."""

from ..common.values import Json, as_dict, as_dicts, as_int, as_str, dig
from .events import Event
from .messages import logged_message
from .vocabulary import NEWEST_VERSION, newer_words

_NEWER_KEYS: dict[str | None, str] = {"subagent-settled": "stopReason", "skill-catalog": "incomplete"}
"""The keys that only a newer DSH gives a message's source, by the source's kind."""
_AFTER_A_TASK = "Your final answer is delivered automatically"


def header_is_newer(header: Json) -> bool:
    return header.get("version") == NEWEST_VERSION and as_str(header.get("origin")) in newer_words("origin")


def event_is_newer(event: Event) -> bool:
    """Whether only a DSH after 0.2.1 writes this event, given that its log is of the newest format."""
    data = event.data
    match event.type:
        case "tool/call":
            return as_str(data.get("name")) in newer_words("tool")
        case "system/message":
            return "sections" in as_dict(logged_message(event).get("source"))
        case "user/message":
            source = as_dict(data.get("source"))
            sections = {as_str(section.get("name")) for section in as_dicts(source.get("sections"))}
            return (
                as_str(source.get("kind")) in newer_words("source")
                or _NEWER_KEYS.get(as_str(source.get("kind"))) in source
                or (source.get("kind") == "user" and "clientTimeZone" in source and "rpcId" not in source)
                or (source.get("kind") == "agent-message" and _is_a_task(data))
                or not newer_words("context section").isdisjoint(sections)
            )
        case "plugin:action-cards/decision":
            return True
        case "subagent/catalog":
            return (as_int(data.get("version")) or 0) >= 3 and bool(as_str(data.get("name")))
    return event.type in newer_words("event")


def _is_a_task(message: Json) -> bool:
    blocks = as_dicts(message.get("content"))
    return len(blocks) > 2 and closes_a_task(as_str(blocks[-1].get("text")) or "")


def closes_a_task(text: str) -> bool:
    """Whether this is the block that DSH puts after a subagent's task."""
    return text.lstrip().startswith(_AFTER_A_TASK)


def is_a_restart(event: Event) -> bool:
    """Whether DSH resumed the log here. It refuses a log with a type that it does not know, so it knew all before."""
    return event.type == "session/end-seed" and dig(event.data, "inherited") is not True

"""The edits that make a log from before v3 fit for a newer DSH."""

from ..log.events import Event

FIRST_TOLERANT_VERSION = 3
"""The first format from which DSH migrates events that it does not know, if they are marked ignorable."""


def is_old_descriptor(event: Event) -> bool:
    return event.type == "subagent/descriptor" and event.data.get("version") == 2


def renew_descriptor(event: Event) -> None:
    """Raises a subagent's descriptor to version 3, which has the same fields and one more that is optional."""
    event.data["version"] = 3


def can_be_blanked(event: Event) -> bool:
    """Whether the event may be replaced by one that does nothing. A message that the model saw may not."""
    return "surfaceOp" not in (event.row or {})


def blank(event: Event) -> None:
    """Replaces the event by an inbox splice that changes nothing, so that no later event needs a new seq."""
    data = {"target": "next-step", "start": 0, "inserted": []}
    event.row = {"type": "agent/inbox/spliced", "seq": event.seq, "time": event.time, "data": data}

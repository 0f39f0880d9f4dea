"""An action card: a proposal at the end of an answer, which DSH shows as a button."""

from dataclasses import dataclass

from ..common.values import as_dict, as_str, dump_json, embedded_json

_OPENING = "```action-card"
_CLOSING = "```"


@dataclass(frozen=True, slots=True)
class ActionCard:
    action: str
    title: str
    brief: str | None
    details: str | None
    """What the action would be given, as JSON."""
    phase: str | None = None
    """DSH's word for the last thing that became of it, such as `dismissed`."""


def split_off_card(text: str) -> tuple[str, ActionCard | None]:
    """A reply's text without the card that it ends in, and that card. What is no valid card stays text."""
    if _OPENING not in text or not (trimmed := text.rstrip()).endswith(_CLOSING):
        return text, None
    before, opening, body = f"\n{trimmed}".rpartition(f"\n{_OPENING}")
    fields = as_dict(embedded_json(body.removesuffix(_CLOSING))) if opening else {}
    action, title, details = as_str(fields.get("action")), as_str(fields.get("title")), fields.get("details")
    if not (action and title):
        return text, None
    card = ActionCard(action, title, as_str(fields.get("brief")), dump_json(details).decode() if details else None)
    return before[1:].rstrip(), card

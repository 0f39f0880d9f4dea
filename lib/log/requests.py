"""What a request holds besides its messages, whichever format version logged it."""

from dataclasses import dataclass
from typing import Any, Literal

from ..common.values import Json, as_dict, as_list, as_str
from .events import Event

HeaderPart = Literal["system", "tools", "config"]
_PARTS: tuple[HeaderPart, ...] = ("system", "tools", "config")


@dataclass(slots=True)
class RequestHeader:
    """A `request/header` event. It holds for every request until the next one."""

    seq: int | None
    fields: Json

    @staticmethod
    def of(event: Event) -> "RequestHeader":
        return RequestHeader(event.seq, as_dict(event.data.get("header")))

    @property
    def system(self) -> str | None:
        """The system prompt, up to v2. From v3 on it is a message."""
        return as_str(self.fields.get("system"))

    @property
    def tools(self) -> list[Any]:
        return as_list(self.fields.get("tools"))

    @property
    def config(self) -> Json:
        return as_dict(self.fields.get("config"))

    def changes_since(self, earlier: "RequestHeader") -> list[HeaderPart]:
        if not earlier.fields:
            return []
        return [part for part in _PARTS if self.fields.get(part) != earlier.fields.get(part)]

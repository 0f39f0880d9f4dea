"""The data that every format is made from: the same as the API's."""

from dataclasses import dataclass

from ..dsh import Answer, Call, Chat
from ..views.notices import Notice

FORMAT_VERSION = 1


@dataclass(slots=True)
class Transcript:
    chat: Chat
    turns: list[tuple[Answer, list[Call]]]
    notices: list[Notice]

    def as_json(self) -> dict[str, object]:
        turns = [
            {name: getattr(answer, name) for name in answer.__dataclass_fields__} | {"calls": calls}
            for answer, calls in self.turns
        ]
        return {"format_version": FORMAT_VERSION, "chat": self.chat, "turns": turns, "notices": self.notices}

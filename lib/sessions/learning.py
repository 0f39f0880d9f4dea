"""The secrets that a session's logs hold anywhere. An answer may repeat a password that only a tool's output names."""

from contextlib import suppress
from weakref import WeakKeyDictionary

from ..common.values import Json, embedded_json
from ..home.folders import Stamp
from ..index.log_view import LogView, events_of
from ..redact import Redactor, Sightings
from .catalog import NotFoundError
from .entry import Entry
from .family import families, family_of
from .library import Library

_learnt: WeakKeyDictionary[Library, dict[tuple[str, bool], tuple[Stamp | None, Sightings]]] = WeakKeyDictionary()
"""Cached sightings by session and `personal`, with the log's stamp. The export dialog asks at every click."""


def learn_from_logs(redactor: Redactor, library: Library, sid: str, personal: bool) -> None:
    """Teach the redactor the secrets of a session and of the agents it works for or with, which pass text around."""
    library.catalog.scan()
    entry = library.catalog.get(sid)
    redactor.learn_working_folder(entry.header.cwd or "")
    family = families(library).get(family_of(library, entry), [])
    for member in [entry, *(each for each in family if each.sid != sid)]:
        with suppress(NotFoundError):
            redactor.sightings.update(sightings_in(library, member, personal))


def sightings_in(library: Library, entry: Entry, personal: bool) -> Sightings:
    learnt = _learnt.setdefault(library, {})
    if (known := learnt.get((entry.sid, personal))) and known[0] == entry.file.stamp:
        return known[1]
    redactor = Redactor(personal=personal)

    def learn(log: LogView) -> None:
        for event in events_of(log):
            redactor.learn(with_parsed_arguments(event.data))

    library.read_questions(entry, learn)
    learnt[entry.sid, personal] = entry.file.stamp, redactor.sightings
    return redactor.sightings


def with_parsed_arguments(data: Json) -> Json:
    """An event's data with a call's arguments parsed. In their JSON string, escapes hide where lines and values end."""
    arguments = data.get("arguments")
    parsed = embedded_json(arguments) if isinstance(arguments, str) else None
    return data if parsed is None else data | {"arguments": parsed}

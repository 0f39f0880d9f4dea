"""The secrets that a session's logs hold anywhere. An answer may repeat a password that only a tool's output names."""

from collections.abc import Iterator
from contextlib import suppress
from weakref import WeakKeyDictionary

from ..common.values import Json, embedded_json
from ..dsh import Home, NotFoundError, Session
from ..log.events import Event
from ..redact import Redactor, Sightings
from ..sessions.family import root_of

_learnt: WeakKeyDictionary[Home, dict[tuple[str, bool], tuple[str | None, Sightings]]] = WeakKeyDictionary()
"""Cached sightings by session and `personal`, with the log's revision. The export dialog asks at every click."""


def learn_from_logs(redactor: Redactor, home: Home, session: Session, personal: bool) -> None:
    """Teach the redactor the secrets of a session and of the agents it works for or with, which pass text around."""
    redactor.learn_working_folder(session.cwd or "")
    redactor.sightings.update(_sightings_in(home, session.id, personal))
    for sid in _relatives(home, session.id):
        with suppress(NotFoundError):
            redactor.sightings.update(_sightings_in(home, sid, personal))


def _relatives(home: Home, sid: str) -> list[str]:
    catalog = home.library.catalog
    catalog.scan()
    root = root_of(catalog, catalog.get(sid))
    return [other for other in (root.sid, *home.subagent_ids(root.sid)) if other != sid]


def _sightings_in(home: Home, sid: str, personal: bool) -> Sightings:
    learnt = _learnt.setdefault(home, {})
    revision = home.changes(sid).session
    if (known := learnt.get((sid, personal))) and known[0] == revision:
        return known[1]
    redactor = Redactor(personal=personal)

    def learn(events: Iterator[Event]) -> None:
        for event in events:
            redactor.learn(_with_parsed_arguments(event.data))

    home.session(sid).stream_events(learn)
    learnt[sid, personal] = revision, redactor.sightings
    return redactor.sightings


def _with_parsed_arguments(data: Json) -> Json:
    """An event's data with a call's arguments parsed. In their JSON string, escapes hide where lines and values end."""
    arguments = data.get("arguments")
    parsed = embedded_json(arguments) if isinstance(arguments, str) else None
    return data if parsed is None else data | {"arguments": parsed}

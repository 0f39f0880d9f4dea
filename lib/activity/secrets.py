"""Each distinct credential in a home's logs, and the providers whose requests held it."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, partial

from ..common.values import Json, as_str, dig
from ..fold.surface import Surface
from ..index.log_view import LogView, events_of
from ..index.reading import OnProgress
from ..log.events import Event
from ..log.vocabulary import STREAM_TYPES, USER_MESSAGE_TYPES
from ..redact import Redactor, SecretKind, Sightings
from ..redact.spans import KINDS, Span
from ..sessions.catalog import NotFoundError
from ..sessions.entry import Entry
from ..sessions.learning import with_parsed_arguments
from ..sessions.library import Library

_PREVIEW_CHARACTERS = 4
_MESSAGES = frozenset({"assistant/message", "tool/result", "system/message", "developer/message", *USER_MESSAGE_TYPES})
_REQUESTS = frozenset({"assistant/message", "compaction/summary", "llm/retry", *STREAM_TYPES})
"""The events that show that the conversation so far has been sent."""
_TITLE_REQUEST = "session/title-llm-request"
_UNKNOWN_PROVIDER = "unknown"


@dataclass(slots=True)
class EventPlace:
    sid: str
    event: int | None
    """The event's seq."""


@dataclass(slots=True)
class Credential:
    kind: SecretKind
    preview: str
    """Its first characters: at most four, and at most a quarter of it."""
    first: int | None
    last: int | None
    first_in: EventPlace
    last_in: EventPlace
    sessions: list[str] = field(default_factory=list)
    providers: list[str] = field(default_factory=list)


@dataclass(slots=True)
class Credentials:
    found: list[Credential]


def find_credentials(library: Library, on_progress: OnProgress) -> Credentials:
    """It reads every log twice, since a password may stand bare in one session before another gives it away."""
    library.catalog.scan()
    entries = sorted(library.catalog.entries(), key=lambda entry: (entry.header.created or 0, entry.sid))
    sweep = _Sweep()
    readings = [(entry, read) for read in (sweep.learn, sweep.locate) for entry in entries]
    for done, (entry, read) in enumerate(readings, 1):
        with suppress(NotFoundError):
            library.read_questions(entry, partial(read, entry))
        on_progress(done, len(readings))
    found = sorted(sweep.found.values(), key=lambda each: (each.first or 0, each.kind, each.preview))
    return Credentials(Redactor(personal=False).knowing(sweep.sightings).masked(found))


class _Sweep:
    def __init__(self) -> None:
        self.sightings = Sightings()
        self.found: dict[str, Credential] = {}
        self._by_rules: dict[str, dict[int, list[Span]]] = {}
        """What the rules found, by session and position."""

    def learn(self, entry: Entry, log: LogView) -> None:
        redactor = Redactor(personal=False).knowing(self.sightings)
        events = events_of(log, with_diffs=True)
        found = ((event.pos, redactor.learn(with_parsed_arguments(event.data))) for event in events)
        if by_pos := {pos: spans for pos, spans in found if spans}:
            self._by_rules[entry.sid] = by_pos

    @cached_property
    def _cut_starts(self) -> set[str]:
        return self.sightings.cut_starts()

    def locate(self, entry: Entry, log: LogView) -> None:
        if not self._by_rules:
            return
        redactor = Redactor(personal=False).knowing(self.sightings)
        by_rules, sent = self._by_rules.get(entry.sid, {}), _Sent()
        for event in events_of(log, with_diffs=True):
            spans = redactor.known_in(with_parsed_arguments(event.data)) + by_rules.get(event.pos, [])
            spans = [span for span in spans if span.secret not in self._cut_starts]
            secrets = {span.secret for span in spans}
            for span in spans:
                self._note(span, entry.sid, event)
            for provider, secret in sent.take(event, secrets):
                if provider not in (providers := self.found[secret].providers):
                    providers.append(provider)

    def _note(self, span: Span, sid: str, event: Event) -> None:
        place = EventPlace(sid, event.seq)
        preview = span.secret[: min(_PREVIEW_CHARACTERS, len(span.secret) // 4)]
        new = Credential(span.kind, "" if span.kind == "private_key" else preview, event.time, event.time, place, place)
        known = self.found.setdefault(span.secret, new)
        known.kind = min(known.kind, span.kind, key=KINDS.index)
        if event.time and (known.first is None or event.time < known.first):
            known.first, known.first_in = event.time, place
        if event.time and event.time > (known.last or 0):
            known.last, known.last_in = event.time, place
        if known.sessions[-1:] != [sid]:
            known.sessions.append(sid)


class _Sent:
    """Follows which secrets the conversation holds, and to whom it is sent."""

    def __init__(self) -> None:
        self._surface = Surface()
        self._held: dict[int, set[str]] = {}
        """The secrets of the messages that have been neither pruned nor compacted, by position."""
        self._in_header: set[str] = set()
        self._provider = _UNKNOWN_PROVIDER
        self._up_to_date: set[str] = set()
        """The providers that have been sent all that is held now."""

    def take(self, event: Event, secrets: set[str]) -> Iterable[tuple[str, str]]:
        """The pairs of a provider and a secret that this event shows to have been sent."""
        named = _provider_in(event.data)
        if event.type == _TITLE_REQUEST:
            return [(named or self._provider, secret) for secret in secrets]
        if event.type == "request/header":
            self._provider, self._in_header = named or self._provider, secrets
            self._up_to_date.clear()
        is_named_later = event.type in STREAM_TYPES and self._provider == _UNKNOWN_PROVIDER
        is_a_request = event.type in _REQUESTS and event.replaces is None and not is_named_later
        sent = self._send(named or self._provider) if is_a_request else []
        if event.type in _MESSAGES:
            for victim in self._surface.add(event) or ():
                self._held.pop(victim.pos, None)
            if secrets:
                self._held[event.pos] = secrets
                self._up_to_date.clear()
        return sent

    def _send(self, provider: str) -> list[tuple[str, str]]:
        if provider in self._up_to_date:
            return []
        self._up_to_date.add(provider)
        return [(provider, secret) for secret in self._in_header.union(*self._held.values())]


def _provider_in(data: Json) -> str | None:
    holders = dig(data, "message", "source"), dig(data, "header", "config"), data.get("route"), data
    return next(filter(None, (as_str(dig(holder, "provider")) for holder in holders)), None)

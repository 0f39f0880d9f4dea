"""The secrets that a session's logs hold anywhere. An answer may repeat a password that only a tool's output names."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from weakref import WeakKeyDictionary

from ..common.values import Json, embedded_json
from ..home.folders import Stamp
from ..index.log_view import LogView, events_of
from ..index.schema import TextField
from ..index.stored_log import StoredLog
from ..index.text_rows import Piece
from ..redact import Redactor, Sightings
from .catalog import NotFoundError
from .entry import Entry
from .family import root_of
from .indexed import IndexedLogs
from .library import Library

_learnt: WeakKeyDictionary[Library, dict[tuple[str, bool], tuple[Stamp | None, Sightings]]] = WeakKeyDictionary()
"""Cached sightings by session and `personal`, with the log's stamp. The export dialog asks at every click."""

_WORD = re.compile(r"[a-z0-9!@#$%^&*+?~._-]{6,}")
_SUFFIX = re.compile(r"(?:\.[a-z]{1,4})?[.!?*_]*$")
_LOOKS_RANDOM = re.compile(r"[0-9]|\w[!@#$%^&*+?~]|[.-]\w+[.-]")
_SHORTEST_WORD = 6
_WORK_ON_OTHER_SESSIONS = 400 * 1024 * 1024
"""How far words are looked up in other sessions: the logs' bytes times the number of words."""
_LEAST_WORK_PER_LOG = 1024 * 1024
_SEARCHED_FIELDS = (TextField.TALK, TextField.TOOLS, TextField.REST)
_MOST_PLACES = 40
_AROUND = 500


def learn_from_logs(redactor: Redactor, library: Library, sid: str, personal: bool) -> None:
    """Teach the redactor the secrets of a session and of the agents it works for or with, which pass text around."""
    library.catalog.scan()
    entry = library.catalog.get(sid)
    redactor.learn_working_folder(entry.header.cwd or "")
    family = _families(library).get(_family_of(library, entry), [])
    for member in [entry, *(each for each in family if each.sid != sid)]:
        with suppress(NotFoundError):
            redactor.sightings.update(_sightings_in(library, member, personal))


def _family_of(library: Library, entry: Entry) -> str:
    """The id that the topmost session claims, which its copy in another home does too."""
    return root_of(library.catalog, entry).file.claimed_id


def _families(library: Library) -> dict[str, list[Entry]]:
    families: dict[str, list[Entry]] = {}
    for entry in library.catalog.entries():
        families.setdefault(_family_of(library, entry), []).append(entry)
    return families


def _sightings_in(library: Library, entry: Entry, personal: bool) -> Sightings:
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


def redactor_for_quotes(logs: IndexedLogs, quotes: dict[str, list[str]], whole_bytes: int) -> Redactor:
    """A redactor for a few texts from each of some sessions, made without reading all that those sessions hold.

    Logs are learnt from whole, as for an export, up to `whole_bytes` in all. In the others, the index finds the places
    of each quoted word that could be a password, and the rules are tried around those.
    Those words are also looked up in other sessions, as far as `_WORK_ON_OTHER_SESSIONS` allows.
    """
    library = logs.library
    redactor = Redactor(personal=False)
    redactor.learn(list(quotes.values()))
    log_of = {session.sid: log for log, session in logs.sessions.items()}
    words_by_root: dict[str, set[bytes]] = {}
    for sid, texts in quotes.items():
        root_id = _family_of(library, logs.sessions[log_of[sid]])
        words_by_root.setdefault(root_id, set()).update(_possible_passwords(texts))
    families = _families(library)
    for root_id, words in words_by_root.items():
        for log in (log_of[each.sid] for each in families.get(root_id, []) if each.sid in log_of):
            if (size := logs.stored(log).revision) <= whole_bytes:
                whole_bytes -= size
                redactor.sightings.update(_sightings_in(library, logs.sessions[log], personal=False))
            elif words:
                redactor.learn(logs.read(log, partial(_surroundings, words=words)))
    if all_words := set[bytes]().union(*words_by_root.values()):
        folders = {logs.sessions[log_of[sid]].header.cwd for sid in quotes}
        others = [each for family, members in families.items() if family not in words_by_root for each in members]
        others.sort(key=lambda each: (each.header.cwd not in folders, -(each.updated() or 0)))
        _look_up(redactor, logs, [log_of[each.sid] for each in others if each.sid in log_of], all_words)
    return redactor


def _look_up(redactor: Redactor, logs: IndexedLogs, in_order: list[int], words: set[bytes]) -> None:
    remaining = _WORK_ON_OTHER_SESSIONS
    for log in in_order:
        work = max(_LEAST_WORK_PER_LOG, logs.stored(log).revision * (len(words) + 3))  # unpacking costs about three
        if work <= remaining:
            remaining -= work
            redactor.learn(logs.read(log, partial(_surroundings, words=words)))


def _possible_passwords(texts: list[str]) -> set[bytes]:
    words = (
        _SUFFIX.sub("", word[:200].lstrip("*_.-"), count=1) for text in texts for word in _WORD.findall(text.lower())
    )
    return {word.encode() for word in words if len(word) >= _SHORTEST_WORD and _LOOKS_RANDOM.search(word)}


def _surroundings(log: StoredLog, words: set[bytes]) -> list[str]:
    """The text around each word's first places in each field of a log."""
    found = []
    for field in _SEARCHED_FIELDS:
        remaining = dict.fromkeys(words, _MOST_PLACES)
        for number, sections in enumerate(log.folded_texts(field), 1):
            for section, folded in enumerate(sections):
                if present := [word for word, count in remaining.items() if count > 0 and word in folded.text]:
                    for word, text in _places(log.pieces(field, number, section), present):
                        remaining[word] -= 1
                        found.append(text)
    return found


def _places(pieces: list[Piece], words: list[bytes]) -> Iterator[tuple[bytes, str]]:
    for piece in pieces:
        for word in (word for word in words if word in piece.folded):
            text = piece.as_written
            for place in islice(re.finditer(re.escape(word.decode()), text, re.IGNORECASE), _MOST_PLACES):
                yield word, text[max(0, place.start() - _AROUND) : place.end() + _AROUND]

"""Masking for a few quotes from large logs. The rules are too slow for all the text, so the index finds the places."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple

from ..index.schema import TextField
from ..index.stored_log import StoredLog
from ..index.text_rows import Piece
from ..redact import Redactor
from .family import families, family_of
from .indexed import IndexedLogs
from .learning import sightings_in

_WORD = re.compile(r"[a-z0-9!@#$%^&*+?~._-]{6,}")
_SUFFIX = re.compile(r"(?:\.[a-z]{1,4})?[.!?*_]*$")
_LOOKS_RANDOM = re.compile(r"[0-9]|\w[!@#$%^&*+?~]|[.-]\w+[.-]")
_SHORTEST_WORD = 6
_PLAIN_WORD = re.compile(r"\w{6,}|(?=\w*\d)\w{4,}", re.ASCII)
_REST_OF_NAME = r"\w{0,30}+"
_NEXT_WORD = r"[^\w\xfe\xff]{1,24}+(\w{1,80}+)"
"""The two bytes separate the index's parts and passages, which a match must not straddle."""
_FURTHER_WORD_ON_THE_LINE = r"[^\w\n\xfe\xff]{1,12}+(\w{1,80}+)"
_NEXT_WORDS = f"(?=({_REST_OF_NAME}{_NEXT_WORD}(?:{_FURTHER_WORD_ON_THE_LINE})?))"
"""Group 1 is the whole stretch, and the others are its words. It only looks ahead, since they may be names too."""
_PARTS_OF_NAMES = ("p(?:ass|wd)", "cret", "ke[yn]", "密", "令")
"""For password, pwd, secret, key, token and their Chinese words. Each is a pass over all text, so names share them."""
_NAMED_VALUES = [
    *(re.compile(f"{part}{_NEXT_WORDS}".encode()) for part in _PARTS_OF_NAMES),
    re.compile(rb"://(?=([^\s:/]{0,80}+:(\w{1,80}+)@))"),
]
"""Where a secret's value may stand. Each has a pattern of its own, since one that begins with a text is far faster."""
_WORK_ON_OTHER_SESSIONS = 400 * 1024 * 1024
"""How far words are looked up in other sessions: the logs' bytes times the number of words."""
_LEAST_WORK_PER_LOG = 1024 * 1024
_SEARCHED_FIELDS = (TextField.TALK, TextField.TOOLS, TextField.REST)
_MOST_PLACES = 40
_AROUND = 500


class _Words(NamedTuple):
    """The quoted words that could be secrets."""

    odd: set[bytes]
    """Those that look random. They are few, so each is looked up."""
    plain: set[bytes]
    """Any. They are sought only after the name of a secret."""

    @staticmethod
    def of(texts: list[str]) -> "_Words":
        text = "\n".join(texts).lower()
        words = (_SUFFIX.sub("", word[:200].lstrip("*_.-"), count=1) for word in _WORD.findall(text))
        odd = {word.encode() for word in words if len(word) >= _SHORTEST_WORD and _LOOKS_RANDOM.search(word)}
        return _Words(odd, {word.encode() for word in _PLAIN_WORD.findall(text)} - odd)


def redactor_for_quotes(logs: IndexedLogs, quotes: dict[str, list[str]], whole_bytes: int) -> Redactor:
    """A redactor for a few texts from each of some sessions, made without reading all that those sessions hold.

    Logs are learnt from whole, as for an export, up to `whole_bytes` in all. In the others, the rules are tried on
    every command, and around the places where a quoted word could stand as a secret.
    Odd words are also looked up in other sessions, as far as `_WORK_ON_OTHER_SESSIONS` allows.
    """
    library = logs.library
    redactor = Redactor(personal=False)
    redactor.learn(list(quotes.values()))
    log_of = {session.sid: log for log, session in logs.sessions.items()}
    quotes_by_root: dict[str, list[str]] = {}
    for sid, texts in quotes.items():
        quotes_by_root.setdefault(family_of(library, logs.sessions[log_of[sid]]), []).extend(texts)
    by_root = families(library)
    odd_words: set[bytes] = set()
    for root_id, texts in quotes_by_root.items():
        words = _Words.of(texts)
        odd_words |= words.odd
        for log in (log_of[each.sid] for each in by_root.get(root_id, []) if each.sid in log_of):
            if (size := logs.stored(log).revision) <= whole_bytes:
                whole_bytes -= size
                redactor.sightings.update(sightings_in(library, logs.sessions[log], personal=False))
            elif words.odd or words.plain:
                redactor.learn([logs.read(log, partial(_surroundings, words=words)), logs.read(log, _commands)])
    if odd_words:
        folders = {logs.sessions[log_of[sid]].header.cwd for sid in quotes}
        others = [each for root_id, members in by_root.items() if root_id not in quotes_by_root for each in members]
        others.sort(key=lambda each: (each.header.cwd not in folders, -(each.updated() or 0)))
        _look_up(redactor, logs, [log_of[each.sid] for each in others if each.sid in log_of], odd_words)
    return redactor


def _look_up(redactor: Redactor, logs: IndexedLogs, in_order: list[int], words: set[bytes]) -> None:
    remaining = _WORK_ON_OTHER_SESSIONS
    for log in in_order:
        work = max(_LEAST_WORK_PER_LOG, logs.stored(log).revision * (len(words) + 3))  # unpacking costs about three
        if work <= remaining:
            remaining -= work
            redactor.learn(logs.read(log, partial(_surroundings, words=_Words(words, set()))))


def _commands(log: StoredLog) -> list[str]:
    return [piece.as_written for number in log.all_numbers for piece in log.all_pieces(TextField.COMMANDS, number)]


def _surroundings(log: StoredLog, words: _Words) -> list[str]:
    """The text around the first places of each odd word, and of each plain one as a value, in each field of a log."""
    found = []
    for field in _SEARCHED_FIELDS:
        seen = Counter[bytes]()
        for number, sections in enumerate(log.folded_texts(field), 1):
            for section, folded in enumerate(sections):
                sought = [word for word in words.odd if seen[word] < _MOST_PLACES and word in folded.text]
                sought += [each for each in _as_values(words.plain, folded.text) if seen[each] < _MOST_PLACES]
                if not sought:
                    continue
                for each, text in _places(log.pieces(field, number, section), sought):
                    seen[each] += 1
                    found.append(text)
    return found


def _as_values(words: set[bytes], text: bytes) -> set[bytes]:
    """The stretches of a text in which one of the words closely follows the name of a secret."""
    matches = (match for pattern in _NAMED_VALUES for match in pattern.finditer(text)) if words else ()
    return {match[0] + match[1] for match in matches if not words.isdisjoint(match.groups())}


def _places(pieces: list[Piece], sought: list[bytes]) -> Iterator[tuple[bytes, str]]:
    for piece in pieces:
        present = [each for each in sought if each in piece.folded]
        if not present:
            continue
        text = piece.in_all_forms
        for each in present:
            pattern = re.escape(each.decode(errors="ignore"))
            for place in islice(re.finditer(pattern, text, re.IGNORECASE), _MOST_PLACES):
                yield each, text[max(0, place.start() - _AROUND) : place.end() + _AROUND]

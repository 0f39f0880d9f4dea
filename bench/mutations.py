"""Random damage to bytes, to rows and to HTTP requests."""

import json
from collections.abc import Iterator
from random import Random
from typing import Any
from urllib.parse import quote

from lib.common.values import dump_json, embedded_json
from lib.log.frames import MAGIC
from lib.log.vocabulary import KNOWN_TYPES
from lib.web.routes import ROUTES

from .samples import Rows
from .viewer import TOKEN

_ODD_VALUES: list[Any] = [
    *(None, True, False, 0, -1, 1, 2, 0.5, 1e308, 2**53 - 1, -(2**53) + 1, 10**30),
    *("", " ", "\0", "\n", "\ud800", "ß饕İ", "../..", "C:\\", "{", "[]", "1", "²", "x" * 3000, "user", "text"),
    *([], [None], [[]], [[1, 2]], [{}], ["x"], {}, {"type": []}, {"kind": {}}, {"type": "text"}, {"op": "replace"}),
]
_ODD_BYTES = (
    *(b"\0", b"\xff", b"\n", b"\r\n", b'"', b"\\", b"{", b"}", b"[" * 300, b"]", b",", b"9" * 5000, b"1e999", b"NaN"),
    *(b"\xef\xbb\xbf", b"\xed\xa0\x80", b"\0" * 40, MAGIC, b"\x50\x2a\x4d\x18\x00\x00\x00\x00", b"%", b"%00", b" "),
)
_ODD_WORDS = (
    *("", "0", "1", "-1", "-0", "@0", "@7", "@99999999999999999", "9" * 5000, "0" * 5000 + "1", "²", "٣", "1~1", "."),
    *("..", "\0", "\n", "true", "md", "html", "json", "q", "a", "tools", "reasoning", '"', '" "', "ß", "失", "a b"),
    *("x" * 300, "x" * 5000, "sha256:" + "0" * 64, "a.png", "\0.png", "x" * 5000 + ".png", "~nobody/a.png", "file:["),
)
_PARAMETERS = "q scope sid limit since seq last after slim type format reasoning tools path id inherited".split()
_HEADERS = ("Host", "Origin", "Sec-Fetch-Site", "Content-Length", "Transfer-Encoding", "Expect", "Connection")


def mutate_bytes(rng: Random, data: bytes) -> bytes:
    for _ in range(rng.choice((1, 1, 2, 5))):
        at, size = rng.randint(0, len(data)), rng.choice((1, 1, 3, 16, 400))
        source = rng.randint(0, len(data))
        inserted, removed = rng.choice(
            [
                (bytes(byte ^ 1 << rng.randrange(8) for byte in data[at : at + 1]), 1),
                (rng.randbytes(size), size),
                (rng.choice(_ODD_BYTES), rng.randrange(2)),
                (data[source : source + size], 0),
                (b"", size),
                (b"", len(data)),
            ]
        )
        data = data[:at] + inserted + data[at + removed :]
    return data


def mutate_frames(rng: Random, frames: list[bytes]) -> bytes:
    """Damages frames and joins them. It aims at their first bytes too, which evenly spread damage would seldom hit."""
    frames = list(frames)
    for _ in range(rng.randrange(3)):
        at = rng.randrange(len(frames))
        frames[at] = rng.choice((mutate_bytes(rng, frames[at][:12]) + frames[at][12:], rng.choice(frames), b""))
    return mutate_bytes(rng, b"".join(frames)) if rng.random() < 0.7 else b"".join(frames)


def _places(value: Any) -> Iterator[tuple[Any, Any]]:
    """Each container with each of its keys. Of a list only the ends count, or streams would take all the damage."""
    keys = list(value) if type(value) is dict else {0, len(value) - 1} if type(value) is list and value else ()
    for key in keys:
        yield value, key
        yield from _places(value[key])


def _copy(value: Any) -> Any:
    return json.loads(json.dumps(value))


def _mutate_field(rng: Random, value: Any, donor: Any) -> None:
    if not (places := list(_places(value))):
        return
    holder, key = rng.choice(places)
    other, other_key = rng.choice(list(_places(donor)) or places)
    choice = rng.random()
    if choice < 0.7 and type(holder[key]) is str and type(inner := embedded_json(holder[key])) is dict:
        _mutate_field(rng, inner, donor)
        holder[key] = json.dumps(inner)
    elif choice < 0.65:
        holder[key] = _copy(rng.choice(_ODD_VALUES))
    elif choice < 0.8:
        del holder[key]
    elif choice < 0.9 and type(holder) is dict and type(other) is dict:
        holder[other_key] = _copy(other[other_key])
    else:
        holder[key] = _copy(other[other_key])


def mutate_rows(rng: Random, sound: Rows) -> list[bytes]:
    """Lines that are still JSON, with fields of the wrong type or value, and rows lost, repeated or moved."""
    rows = _copy(sound)
    for _ in range(rng.choice((1, 3, 10, 40, 150))):
        at, choice = rng.randrange(len(rows)), rng.random()
        if choice < 0.85:
            _mutate_field(rng, rows[at], rng.choice(rows))
        elif choice < 0.9:
            rows[at]["type"] = rng.choice(sorted(KNOWN_TYPES))
        elif choice < 0.95:
            rows.insert(at, _copy(rng.choice(rows)))
        elif len(rows) > 1:
            del rows[at]
    return [dump_json(row) + b"\n" for row in rows]


def odd_request(rng: Random, sid: str, keys: list[str]) -> bytes:
    """A request for one of our routes. `keys` are values that the session really has."""

    def word(*usual: str) -> str:
        return quote(rng.choice(usual if rng.random() < 0.6 else _ODD_WORDS), safe="")

    route = rng.choice(ROUTES)
    path = "/".join(
        word(sid) if part == "{sid}" else word(*keys) if part.startswith("{") else part
        for part in route.path.split("/")
    )
    names = rng.sample(_PARAMETERS, rng.randrange(7))
    query = "&".join(f"{name}={word(sid) if name == 'sid' else word(*keys)}" for name in names)
    method = route.method if rng.random() < 0.9 else rng.choice(("HEAD", "POST", "PUT", "get"))
    headers = ["Host: localhost", f"Authorization: Bearer {TOKEN}"]
    headers += [f"{rng.choice(_HEADERS)}: {word('1')}" for _ in range(rng.choice((0, 0, 0, 2)))]
    request = "\r\n".join([f"{method} {path}?{query} HTTP/1.1", *headers, "", ""]).encode()
    return mutate_bytes(rng, request) if rng.random() < 0.3 else request

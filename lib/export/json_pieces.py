"""JSON in pieces, so that a long list is never in memory as a whole."""

from collections.abc import Iterable, Iterator

from ..common.values import dump_json
from .transcript import FORMAT_VERSION, JsonExport, Transcript


def separated(pieces: Iterable[bytes], separator: bytes) -> Iterator[bytes]:
    for index, piece in enumerate(pieces):
        yield separator + piece if index else piece


def as_json(transcript: Transcript) -> Iterator[bytes]:
    cover = transcript.cover
    frame = JsonExport(FORMAT_VERSION, cover.chat, [], cover.notices, cover.omitted, cover.masked is not None)
    before, opening, after = dump_json(frame, indent=2).partition(b'"turns": [')
    yield before + opening
    closing = b""
    turns = (b"\n" + dump_json(exchange.without_items(), indent=2) for exchange in transcript.exchanges())
    for turn in separated(turns, b","):
        yield turn.replace(b"\n", b"\n    ")
        closing = b"\n  "
    yield closing + after + b"\n"

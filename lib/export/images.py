"""The images that an HTML export embeds."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from urllib.parse import unquote

from ..dsh import Call, Home, ImageRefusedError, Session
from ..home.images import IMAGE_TYPES, ImageFile
from .transcript import Exchange, OrderedExchange, Transcript

_ATTACHMENT_ID = re.compile(r"sha256:[0-9a-f]{64}")
_SUFFIXES = "|".join(suffix.removeprefix(".") for suffix in IMAGE_TYPES)
_IMAGE_PATH = re.compile(
    rf"""
    (?: \]\(\s*<?           # a Markdown link or image
      | \]:\s+<?            # a Markdown link definition
      | MEDIA:\s*["'`]?     # the prefixes that models and plugins write
      | @image:\s*["'`]?
    )
    ([^\n<>|"`]{{1,1000}}?\.(?:{_SUFFIXES}))\b
    """,
    re.IGNORECASE | re.VERBOSE,
)
_FILE_SCHEME = re.compile(r"^file://(?:/(?=[A-Za-z]:))?")


class ImageCollector:
    """Notes which images the exchanges name as they pass, and reads them afterwards, one at a time."""

    def __init__(self, home: Home, session: Session, local_images: bool) -> None:
        """Images named by path are read only with `local_images`, since a path may name any file."""
        self._home = home
        self._session = session
        self._local_images = local_images
        self._ids: set[str] = set()
        self._paths: set[str] = set()

    def watching(self, transcript: Transcript) -> Transcript:
        return replace(transcript, exchanges=lambda: map(self._note, transcript.exchanges()))

    def _note(self, exchange: OrderedExchange) -> OrderedExchange:
        self._ids |= _attachment_ids(exchange)
        if self._local_images:
            self._paths |= _image_paths(exchange)
        return exchange

    def read(self) -> Iterator[tuple[str, ImageFile]]:
        """The images that can be read, each with its attachment id or path."""
        sid, cwd = self._session.id, self._session.cwd
        for attachment_id in sorted(self._ids):
            with suppress(ImageRefusedError):
                yield attachment_id, self._home.attachment(attachment_id, sid)
        for path in sorted(self._paths):
            with suppress(ImageRefusedError):
                yield path, self._home.local_image(path, cwd, sid)


def _attachment_ids(exchange: Exchange) -> set[str]:
    attached = [*exchange.images, *exchange.answer_images]
    for call in _with_nested(exchange.calls):
        attached += call.images
    mentioned = _ATTACHMENT_ID.findall(_prose(exchange))
    return {image.id for image in attached if image.id} | set(mentioned)


def _image_paths(exchange: Exchange) -> set[str]:
    """The paths that the text names, both as written and decoded, since the renderer may ask for either."""
    outputs = [call.output or "" for call in _with_nested(exchange.calls)]
    text = "\n".join([_prose(exchange), *outputs])
    paths = set()
    for written in _IMAGE_PATH.findall(text):
        paths.add(written)
        paths.add(_FILE_SCHEME.sub("", unquote(written)))
    return paths


def _prose(exchange: Exchange) -> str:
    thoughts = [thought.text for thought in exchange.reasoning]
    return "\n".join([exchange.question, exchange.answer, *thoughts])


def _with_nested(calls: list[Call]) -> list[Call]:
    flat = []
    for call in calls:
        flat.append(call)
        flat += call.calls
    return flat

"""The images that an HTML export embeds."""

import re
from contextlib import suppress
from urllib.parse import unquote

from ..dsh import Call, Home, ImageRefusedError
from ..home.images import IMAGE_TYPES, ImageFile
from .transcript import Exchange, Transcript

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


def images_of(home: Home, transcript: Transcript, local_images: bool) -> dict[str, ImageFile]:
    """A transcript's images, by attachment id or path. Paths are read only on request, as they may name any file."""
    found: dict[str, ImageFile] = {}
    for exchange in transcript.exchanges:
        for attachment_id in _attachment_ids(exchange).difference(found):
            with suppress(ImageRefusedError):
                found[attachment_id] = home.attachment(attachment_id)
        if local_images:
            for path in _image_paths(exchange).difference(found):
                with suppress(ImageRefusedError):
                    found[path] = home.local_image(path, transcript.chat.cwd)
    return found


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

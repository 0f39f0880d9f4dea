"""An export from start to finish: its data, its format and its file name."""

import re
from dataclasses import dataclass, field, replace
from typing import Literal

from ..dsh import AnyItem, Home, Session
from ..files import rebuilt_files
from ..log.paths import WINDOWS_DEVICES
from ..log.values import dump_json
from .html import as_html
from .markdown import as_markdown
from .patch import as_patch, warnings_about
from .transcript import FORMAT_VERSION, JsonExport, OrderedExchange, Transcript

Format = Literal["md", "html", "json", "patch"]
FORMATS: dict[Format, str] = {
    "md": "text/markdown",
    "html": "text/html",
    "json": "application/json",
    "patch": "text/x-diff",
}
"""Each format's media type. Its name is also its file suffix."""

# Spaces and control characters, what Windows forbids, controls of text direction, and lone surrogates.
_UNSAFE = re.compile(r'[\x00-\x20\x7f-\x9f<>:"/\\|?*\u2028-\u202e\u2066-\u2069\ud800-\udfff]+')
_WINDOWS_DEVICE = re.compile(rf"{WINDOWS_DEVICES} *(\..*)?", re.IGNORECASE)
_MAX_NAME_BYTES = 180


@dataclass(frozen=True, slots=True)
class Options:
    format: Format = "md"
    seq: str | None = None
    reasoning: bool | None = None
    """None, here and for `tools`, takes the format's default: Markdown leaves them out, the others keep them."""
    tools: bool | None = None
    local_images: bool = False


@dataclass(slots=True)
class Download:
    name: str
    media_type: str
    data: bytes
    warnings: list[str] = field(default_factory=list)
    """What it lacks."""


def safe_name(title: str) -> str:
    """A file name without its suffix that Windows accepts too."""
    name = _UNSAFE.sub(" ", title)
    name = name.encode()[:_MAX_NAME_BYTES].decode(errors="ignore")  # the cut may fall inside a character
    name = name.strip(" .-") or "session"
    return f"_{name}" if _WINDOWS_DEVICE.fullmatch(name) else name


def export(home: Home, session: Session, options: Options) -> Download:
    """A session, or the one question that `options.seq` names, as a file."""
    media_type = f"{FORMATS[options.format]}; charset=utf-8"
    if options.format == "patch":
        files, _ = rebuilt_files(home.library, session, options.seq)
        warnings = warnings_about([each.file for each in files])
        return Download(_file_name(session, options), media_type, as_patch(files), warnings)
    return Download(_file_name(session, options), media_type, _content(home, _transcript(session, options), options))


def _transcript(session: Session, options: Options) -> Transcript:
    by_default = options.format != "md"
    with_reasoning = by_default if options.reasoning is None else options.reasoning
    with_tools = by_default if options.tools is None else options.tools

    seqs = None if options.seq is None else [options.seq]
    exchanges = [OrderedExchange.of(*part) for part in session.ordered_transcript(seqs, calls=with_tools)]
    if not with_reasoning:
        exchanges = [_without_reasoning(exchange) for exchange in exchanges]

    listing = session.question_list()
    notices = listing.notices
    if options.seq is not None:
        notices = [notice for notice in notices if str(notice.question) == options.seq]
    return Transcript(listing.chat, exchanges, notices, in_order=with_reasoning or with_tools)


def _without_reasoning(exchange: OrderedExchange) -> OrderedExchange:
    items: list[AnyItem] = [item for item in exchange.items if item.kind != "reasoning"]
    return replace(exchange, reasoning=[], items=items)


def _content(home: Home, transcript: Transcript, options: Options) -> bytes:
    if options.format == "html":
        return as_html(home, transcript, options.local_images)
    if options.format == "json":
        exchanges = [exchange.without_items() for exchange in transcript.exchanges]
        data = JsonExport(FORMAT_VERSION, transcript.chat, exchanges, transcript.notices)
        return dump_json(data, indent=2) + b"\n"
    return as_markdown(transcript).encode("utf-8", "replace")


def _file_name(session: Session, options: Options) -> str:
    stem = safe_name(session.chat().display_title)
    if options.seq is not None:
        stem += f" - {session.answer(options.seq).number}"
    return f"{stem}.{options.format}"

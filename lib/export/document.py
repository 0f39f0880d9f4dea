"""An export from start to finish: its data, its redaction, its format and its file name."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from ..dsh import Home, Session
from ..files import RebuiltFile, rebuilt_files
from ..log.paths import WINDOWS_DEVICES
from ..redact import Redactor, Secret
from ..replies.formats import FORMATS, Format
from .gathering import cover_of, gathered
from .html import as_html
from .images import ImageCollector
from .json_pieces import as_json
from .markdown import as_markdown
from .options import Options
from .patch import as_patch, warnings_about
from .transcript import Cover, OrderedExchange, Transcript

__all__ = ["FORMATS", "Download", "Format", "Options", "Stream", "export", "open_export", "safe_name", "secrets_of"]

# Spaces and control characters, what Windows forbids, controls of text direction, and lone surrogates.
_UNSAFE = re.compile(r'[\x00-\x20\x7f-\x9f<>:"/\\|?*\u2028-\u202e\u2066-\u2069\ud800-\udfff]+')
_WINDOWS_DEVICE = re.compile(rf"{WINDOWS_DEVICES} *(\..*)?", re.IGNORECASE)
_MAX_NAME_BYTES = 180


@dataclass(slots=True)
class Download:
    name: str
    media_type: str
    data: bytes
    warnings: list[str] = field(default_factory=list)
    """What it lacks."""


@dataclass(slots=True)
class Stream:
    """An export whose bytes are made as they are asked for."""

    name: str
    media_type: str
    pieces: Iterable[bytes]
    secrets: list[Secret]
    """What was found in it, masked or not."""
    warnings: list[str] = field(default_factory=list)


def safe_name(title: str) -> str:
    """A file name without its suffix that Windows accepts too."""
    name = _UNSAFE.sub(" ", title)
    name = name.encode()[:_MAX_NAME_BYTES].decode(errors="ignore")  # the cut may fall inside a character
    name = name.strip(" .-") or "session"
    return f"_{name}" if _WINDOWS_DEVICE.fullmatch(name) else name


def export(home: Home, session: Session, options: Options) -> Download:
    """A session, or the one question that `options.seq` names, as a file in memory."""
    with open_export(home, session, options) as stream:
        return Download(stream.name, stream.media_type, b"".join(stream.pieces), stream.warnings)


def secrets_of(home: Home, session: Session, options: Options) -> list[Secret]:
    """What `redact` would mask in this export."""
    with open_export(home, session, options, find_secrets=True) as stream:
        return stream.secrets


@contextmanager
def open_export(home: Home, session: Session, options: Options, *, find_secrets: bool = False) -> Iterator[Stream]:
    """Secrets are looked for if they are to be masked, or on request."""
    redactor = Redactor(options.mask, options.keep)
    redactor.learn_working_folder(session.cwd or "")
    if options.format == "patch":
        yield _patch(home, session, options, redactor)
        return
    with gathered(session, options) as transcript:
        if options.format != "json":
            transcript.cover.chat.home = None  # it is not shown, so the user's name in it is no finding
        if options.redact or find_secrets:
            for exchange in transcript.exchanges():
                redactor.learn(exchange)
            redactor.learn(transcript.cover)
        images = ImageCollector(home, session, options.local_images)
        if options.format == "html":
            transcript = images.watching(transcript)
        if options.redact:
            transcript = _masked(transcript, redactor)
        if options.format == "html":
            named = ((redactor.masked(name) if options.redact else name, image) for name, image in images.read())
            pieces = as_html(transcript, named)
        else:
            pieces = as_json(transcript) if options.format == "json" else as_markdown(transcript)
        yield Stream(_file_name(transcript.cover, options), _media_type(options), pieces, redactor.secrets)


def _masked(transcript: Transcript, redactor: Redactor) -> Transcript:
    def exchanges() -> Iterator[OrderedExchange]:
        return map(redactor.masked, transcript.exchanges())

    cover = replace(redactor.masked(transcript.cover), redacted=True)
    return Transcript(cover, exchanges, transcript.in_order)


def _patch(home: Home, session: Session, options: Options, redactor: Redactor) -> Stream:
    files, _ = rebuilt_files(home.library, session, options.seq)
    warnings = warnings_about([each.file for each in files])
    cover = cover_of(session, options)
    # Whole texts, since a hunk may show the middle of a private key.
    redactor.learn([[each.file.name, each.old, each.new] for each in files if each.file.in_patch])
    redactor.learn(cover.title)
    patch = as_patch(files)
    secrets = redactor.secrets_in(f"{patch.decode()}\n{cover.title}")
    if options.redact:
        cover.title = redactor.masked(cover.title)
        masked = as_patch([_masked_file(each, redactor) for each in files if each.file.in_patch])
        if masked != patch:
            warnings.append("Parts of the patch are masked, so git may refuse it, or write placeholders.")
        patch = masked
    return Stream(_file_name(cover, options), _media_type(options), [patch], secrets, warnings)


def _masked_file(rebuilt: RebuiltFile, redactor: Redactor) -> RebuiltFile:
    file = replace(rebuilt.file, name=redactor.masked(rebuilt.file.name))
    return replace(rebuilt, file=file, old=redactor.masked(rebuilt.old), new=redactor.masked(rebuilt.new))


def _media_type(options: Options) -> str:
    return f"{FORMATS[options.format]}; charset=utf-8"


def _file_name(cover: Cover, options: Options) -> str:
    number = "" if cover.number is None else f" - {cover.number}"
    return f"{safe_name(cover.title)}{number}.{options.format}"

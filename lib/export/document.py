"""An export from start to finish: its data, its redaction, its format and its file name."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from ..common.paths import WINDOWS_DEVICES
from ..dsh import Home, Session
from ..files import rebuilt_change
from ..redact import Redactor, Secret
from ..replies.formats import FORMATS
from ..replies.refusals import CredentialInPatchError
from ..sessions.learning import learn_from_logs
from .gathering import cover_of, gathered
from .html import as_html
from .images import ImageCollector
from .json_pieces import as_json
from .markdown import as_markdown
from .options import Options
from .patch import as_patch, secrets_by_file
from .patch_notes import notes_about
from .transcript import Cover, Masking, OrderedExchange, Transcript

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
    """Sentences for the user on what a patch leaves out, guesses or leaves unmasked."""


@dataclass(slots=True)
class Stream:
    """An export whose bytes are made as they are asked for."""

    name: str
    media_type: str
    pieces: Iterable[bytes]
    secrets: list[Secret]
    """The secrets that were found in it, masked or not."""
    warnings: list[str] = field(default_factory=list)


def safe_name(title: str) -> str:
    """A file name without its suffix that Windows accepts too."""
    name = _UNSAFE.sub(" ", title)
    name = name.encode()[:_MAX_NAME_BYTES].decode(errors="ignore")  # the cut may fall inside a character
    name = name.lstrip(" -").rstrip(" .-") or "session"
    return f"_{name}" if _WINDOWS_DEVICE.fullmatch(name) else name


def export(home: Home, session: Session, options: Options) -> Download:
    """A session, or the one question that `options.seq` names, as a file in memory."""
    with open_export(home, session, options) as stream:
        return Download(stream.name, stream.media_type, b"".join(stream.pieces), stream.warnings)


def secrets_of(home: Home, session: Session, options: Options) -> list[Secret]:
    """The secrets that can be masked in this export, personal details included."""
    options = replace(options, redact=True)
    if options.format == "patch":
        redactor = _redactor(home, session, options)
        rebuilt = rebuilt_change(home.library, session, options.seq, wait=True)
        secrets_by_file(rebuilt, redactor)
        redactor.survey([cover_of(session, options).title, notes_about(rebuilt.change)])
        return redactor.secrets
    with open_export(home, session, options) as stream:
        return stream.secrets


@contextmanager
def open_export(home: Home, session: Session, options: Options) -> Iterator[Stream]:
    """Open an export as a stream, which must be read inside the `with` block. Raises CredentialInPatchError."""
    if options.format == "patch":
        yield _patch(home, session, options)
        return
    with gathered(session, options) as transcript:
        if options.format != "json":
            transcript.cover.chat.home = None  # it is not shown, so the user's name in it must not be reported
        # After the gathering, so that what a running session has added meanwhile is learnt from too.
        redactor = _redactor(home, session, options)
        masking = None if options.redact is False else _survey(transcript, redactor, options)
        images = ImageCollector(home, session, options.local_images)
        if options.format == "html":
            transcript = images.watching(transcript)
        if masking:
            transcript = _masked(transcript, redactor, masking)
        if options.format == "html":
            named = ((redactor.masked(name) if masking else name, image) for name, image in images.read())
            pieces = as_html(transcript, named)
        else:
            pieces = as_json(transcript) if options.format == "json" else as_markdown(transcript)
        yield Stream(_file_name(transcript.cover, options), _media_type(options), pieces, redactor.secrets)


def _redactor(home: Home, session: Session, options: Options) -> Redactor:
    personal = bool(options.redact)
    redactor = Redactor(options.mask, options.keep, personal=personal)
    if options.redact is not False:
        learn_from_logs(redactor, home.library, session.id, personal)
    return redactor


def _survey(transcript: Transcript, redactor: Redactor, options: Options) -> Masking | None:
    """Lists the export's secrets in the redactor, and says what is to be masked."""
    for exchange in transcript.exchanges():
        redactor.learn(exchange)
    redactor.learn(transcript.cover)
    # A second pass, since an early exchange may hold what only a later one gives away.
    for exchange in transcript.exchanges():
        redactor.survey(exchange)
    redactor.survey(transcript.cover)
    if options.redact:
        return "personal"
    return None if all(map(redactor.is_kept, redactor.secrets)) else "credentials"


def _masked(transcript: Transcript, redactor: Redactor, masking: Masking) -> Transcript:
    def exchanges() -> Iterator[OrderedExchange]:
        return map(redactor.masked, transcript.exchanges())

    cover = replace(redactor.masked(transcript.cover), masked=masking)
    return Transcript(cover, exchanges, transcript.in_order)


def _patch(home: Home, session: Session, options: Options) -> Stream:
    """A patch export. Only its file name and its head are masked, since git would write the placeholders into files."""
    rebuilt = rebuilt_change(home.library, session, options.seq, wait=True)
    head = notes_about(rebuilt.change)
    warnings = list(head)
    cover = cover_of(session, options)
    if options.redact is not False:
        redactor = _redactor(home, session, options)
        by_file = secrets_by_file(rebuilt, redactor)
        unsafe = [name for name, secrets in by_file.items() if any(secret.is_credential for secret in secrets)]
        if unsafe:
            raise CredentialInPatchError(unsafe)
        if by_file:
            warnings.append(f"A patch is never masked, so personal details stay in {', '.join(by_file)}.")
        cover.title, head = redactor.masked(cover.title), redactor.masked(head)
    return Stream(_file_name(cover, options), _media_type(options), [as_patch(rebuilt, head)], [], warnings)


def _media_type(options: Options) -> str:
    return f"{FORMATS[options.format]}; charset=utf-8"


def _file_name(cover: Cover, options: Options) -> str:
    title = _UNSAFE.sub(" ", cover.title).lstrip(" .-")  # a leading dot would hide the file
    number = "" if cover.number is None else f" - {cover.number}"
    return f"{safe_name(title)}{number}.{options.format}"

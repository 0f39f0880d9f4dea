"""An export from start to finish: its data, its format and its file name."""

import re
from dataclasses import dataclass

from ..dsh import Home, Session
from ..log.values import dump_json
from .html import as_html
from .markdown import as_markdown
from .transcript import Transcript

FORMATS = {"md": "text/markdown", "html": "text/html", "json": "application/json"}
_UNSAFE = re.compile(r'[\x00-\x20\x7f-\x9f<>:"/\\|?*\u2028-\u202e\u2066-\u2069\ud800-\udfff]+')
_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|com[\d¹²³]|lpt[\d¹²³]) *(\..*)?", re.IGNORECASE)
_MAX_NAME_BYTES = 180


@dataclass(frozen=True, slots=True)
class Options:
    format: str = "md"
    seq: str | None = None
    reasoning: bool | None = None
    """None takes the format's habit: Markdown leaves reasoning and tools out, the others fold them in."""
    tools: bool | None = None
    local_images: bool = False


@dataclass(slots=True)
class Download:
    name: str
    media_type: str
    data: bytes


def safe_name(title: str) -> str:
    """A file name without its suffix that Windows accepts too."""
    name = _UNSAFE.sub(" ", title).encode()[:_MAX_NAME_BYTES].decode(errors="ignore").strip(" .-") or "session"
    return f"_{name}" if _DEVICE.fullmatch(name) else name


def export(home: Home, session: Session, options: Options) -> Download:
    reasoning, tools = (options.format != "md" if wish is None else wish for wish in (options.reasoning, options.tools))
    turns = session.transcript(None if options.seq is None else [options.seq], calls=tools)
    for answer, _ in turns:
        answer.reasoning = answer.reasoning if reasoning else []
    listing = session.question_list()
    notices = [notice for notice in listing.notices if options.seq is None or str(notice.question) == options.seq]
    transcript = Transcript(listing.chat, turns, notices)
    if options.format == "html":
        data = as_html(home, transcript, options.local_images)
    elif options.format == "json":
        data = dump_json(transcript.as_json(), indent=2) + b"\n"
    else:
        data = as_markdown(transcript).encode("utf-8", "replace")
    number = "" if options.seq is None else f" - {turns[0][0].number}"
    name = f"{safe_name(transcript.chat.display_title)}{number}.{options.format}"
    return Download(name, f"{FORMATS[options.format]}; charset=utf-8", data)

"""The route table. A route checks its parameters, calls one function and returns data."""

import os
import re
import shlex
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from http import HTTPStatus
from urllib.parse import quote

from .. import __version__
from ..dsh import Home, NotFoundError
from ..export import FORMATS, Options, export
from ..health import check_session, repair
from ..home.images import ImageFile
from ..search import SCOPES, Searcher
from . import files
from .messages import HttpError, Reply, Request, bad_request

MAX_HITS = 2000
MAX_EVENTS = 5000


@dataclass(slots=True)
class App:
    home: Home
    allow_repair: bool = False
    demo: bool = False
    command: tuple[str, ...] = ("python", "server.py")
    """How the viewer was started, for the commands that the page offers to copy."""
    searcher: Searcher = field(init=False)

    def __post_init__(self) -> None:
        self.searcher = Searcher(self.home)


Handler = Callable[..., object]


@dataclass(frozen=True, slots=True)
class Route:
    method: str
    path: str
    handler: Handler

    def match(self, segments: list[str]) -> list[str] | None:
        """The values of `{names}`; `{name…}` takes all the rest."""
        pattern = self.path[1:].split("/")
        if pattern[-1].endswith("…}") and len(segments) >= len(pattern):
            segments = [*segments[: len(pattern) - 1], "/".join(segments[len(pattern) - 1 :])]
        pairs = list(zip(pattern, segments, strict=False))
        if len(pattern) != len(segments) or any(want != got for want, got in pairs if not want.startswith("{")):
            return None
        return [got for want, got in pairs if want.startswith("{")]


ROUTES: list[Route] = []


def route(path: str, method: str = "GET") -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        ROUTES.append(Route(method, path, handler))
        return handler

    return register


@route("/")
def page(app: App, request: Request) -> object:
    return files.page()


@route("/static/{name…}")
def static_file(app: App, request: Request, name: str) -> object:
    return files.static_file(name)


@route("/api/meta")
def meta(app: App, request: Request) -> object:
    listing = app.home.listing()
    return {
        "home": str(app.home.path),
        "home_exists": app.home.exists,
        "sessions": len(listing.chats),
        "questions": sum(chat.question_count or 0 for chat in listing.chats),
        "workspaces": len(listing.workspaces),
        "loaded": sum(chat.loaded for chat in listing.chats),
        "version": __version__,
        "command": shell_line(app.command),
        "allow_repair": app.allow_repair,
        "demo": app.demo,
    }


@route("/api/chats")
def chats(app: App, request: Request) -> object:
    return app.home.listing(request.params.get("since"))


@route("/api/changes")
def changes(app: App, request: Request) -> object:
    return app.home.changes(request.params.get("sid"))


@route("/api/chats/{sid}/questions")
def questions(app: App, request: Request, sid: str) -> object:
    scope, text = request.choice("scope", SCOPES) or "all", request.params.get("q", "").strip()
    listing = app.home.session(sid).question_list(request.params.get("since"))
    if text:
        matching = app.searcher.questions_matching(text, scope, sid)
        listing.questions = [question for question in listing.questions if question.seq in matching]
    return listing


@route("/api/turn/{sid}/{seq}")
def turn(app: App, request: Request, sid: str, seq: str) -> object:
    return app.home.session(sid).answer(seq)


@route("/api/turn/{sid}/{seq}/calls")
def calls(app: App, request: Request, sid: str, seq: str) -> object:
    ((answer, cards),) = app.home.session(sid).transcript([seq], calls=True)
    return {"calls": cards, "calls_revision": answer.calls_revision}


@route("/api/chats/{sid}/files")
def changed_files(app: App, request: Request, sid: str) -> object:
    return {"files": app.home.session(sid).files(request.params.get("seq"))}


@route("/api/chats/{sid}/children/{child}")
def child_origin(app: App, request: Request, sid: str, child: str) -> object:
    seq, call = app.home.session(sid).origin_of(child)
    return {"seq": seq, "call": call}


@route("/api/search")
def search(app: App, request: Request) -> object:
    text, scope = request.params.get("q", ""), request.choice("scope", SCOPES) or "all"
    limit, inherited = request.count("limit", MAX_HITS) or 200, bool(request.switch("inherited"))
    return app.searcher.search(text, scope, request.params.get("sid"), limit, inherited=inherited)


@route("/api/chats/{sid}/workflow")
def workflow(app: App, request: Request, sid: str) -> object:
    return app.home.session(sid).workflow(request.params.get("since"))


@route("/api/chats/{sid}/workflow/{seq}")
def workflow_turn(app: App, request: Request, sid: str, seq: str) -> object:
    return app.home.session(sid).turn(seq)


@route("/api/step/{sid}/{seq}")
def step(app: App, request: Request, sid: str, seq: str) -> object:
    return app.home.session(sid).step(seq, request.count("last", sys.maxsize))


@route("/api/chats/{sid}/events")
def events(app: App, request: Request, sid: str) -> object:
    after = request.params.get("after")
    if after is not None and not re.fullmatch(r"[@-]?[0-9]{1,17}", after):
        raise bad_request("The parameter after must be a seq, or the `next` of an earlier page.")
    return app.home.session(sid).events(
        after if after is None or after.startswith("@") else int(after),
        request.count("limit", MAX_EVENTS) or 200,
        slim=request.switch("slim") is not False,
        type=request.params.get("type", ""),
    )


@route("/api/chats/{sid}/health")
def health(app: App, request: Request, sid: str) -> object:
    target = ("--", sid) if sid.startswith("-") else (sid,)
    command = shell_line((*app.command, "repair", "--home", str(app.home.path), *target))
    return asdict(check_session(app.home, sid)) | {"command": None if app.home.is_copy else command}


@route("/api/chats/{sid}/repair", "POST")
def repair_session(app: App, request: Request, sid: str) -> object:
    if not app.allow_repair or app.home.is_copy:
        raise HttpError(HTTPStatus.FORBIDDEN, "read_only", "Start the viewer on a DSH home with --allow-repair.")
    return repair(app.home.session(sid).path)


@route("/api/chats/{sid}/export")
def download(app: App, request: Request, sid: str) -> object:
    options = Options(
        request.choice("format", tuple(FORMATS)) or "md",
        request.params.get("seq"),
        request.switch("reasoning"),
        request.switch("tools"),
        bool(request.switch("local_images")),
    )
    file = export(app.home, app.home.session(sid), options)
    disposition = f"attachment; filename=\"session.{options.format}\"; filename*=UTF-8''{quote(file.name, safe='')}"
    return Reply(file.data, file.media_type, {"Content-Disposition": disposition})


@route("/file")
def local_image(app: App, request: Request) -> object:
    cwd = None
    with suppress(NotFoundError):
        cwd = app.home.session(request.params["sid"]).cwd if "sid" in request.params else None
    return _image(app.home.local_image(request.required("path"), cwd))


@route("/attachment")
def attachment(app: App, request: Request) -> object:
    return _image(app.home.attachment(request.required("id")))


def _image(image: ImageFile) -> Reply:
    return Reply(
        image.data,
        image.media_type,
        {"Content-Security-Policy": "sandbox; default-src 'none'; style-src 'unsafe-inline'"},
    )


def shell_line(words: tuple[str, ...]) -> str | None:
    """None if a word cannot be quoted for both cmd and PowerShell: an id comes from the log, and will be pasted."""
    if any(re.search(r"[\x00-\x1f\x7f-\x9f]", word) for word in words):
        return None
    if os.name != "nt":
        return shlex.join(words)
    if any(re.search(r'["“”„`%!]|\$(?!\\)', word) for word in words):
        return None
    line = " ".join(word if re.fullmatch(r"[\w.:\\/-]+", word) else '"' + word.rstrip("\\") + '"' for word in words)
    return f"cmd /c call {line}" if line.startswith('"') else line  # PowerShell would take a quoted start for a string

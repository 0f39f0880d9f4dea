"""The routes that every visit needs: the page, sessions, search, usage, files and images."""

import re
import sys
from contextlib import suppress
from dataclasses import replace
from typing import TypedDict

from .. import __version__, dsh
from ..common.quoting import shell_line
from ..common.values import embedded_json
from ..dsh import (
    CURRENCIES,
    GROUPINGS,
    SCOPES,
    Answer,
    Changes,
    Choices,
    Currency,
    Diff,
    EventPage,
    Filters,
    ImageFile,
    Key,
    Listing,
    NotFoundError,
    Overview,
    Patterns,
    PriceHelp,
    QuestionList,
    Results,
    Session,
    StepDetail,
    Subagents,
    TurnRow,
    UsageReport,
    Workflow,
    patterns_for,
)
from . import files
from .app import App
from .errors import bad_request
from .messages import HttpRequest, HttpResponse
from .replies import (
    CallList,
    ChangedFiles,
    ChildOrigin,
    ItemList,
    Meta,
    Resume,
)
from .routing import RouteTable

DEFAULT_HITS = 200
MAX_HITS = 2000
DEFAULT_EVENTS = 200
MAX_EVENTS = 5000


ROUTES = RouteTable()
route = ROUTES.route


def currency_of(request: HttpRequest) -> Currency:
    return request.choice("currency", CURRENCIES) or "USD"


class Scope(TypedDict):
    since: str | None
    until: str | None
    project: str | None
    zone: str | None


def scope_of(request: HttpRequest) -> Scope:
    get = request.params.get
    return Scope(since=get("since"), until=get("until"), project=get("project"), zone=get("zone"))


def _priced_session(app: App, request: HttpRequest, sid: str) -> Session:
    return app.home.session(sid, currency=currency_of(request))


@route("/")
def page(app: App, request: HttpRequest) -> HttpResponse:
    return files.page()


@route("/static/{name…}")
def static_file(app: App, request: HttpRequest, name: str) -> HttpResponse:
    return files.static_file(name)


@route("/api/meta")
def meta(app: App, request: HttpRequest) -> Meta:
    listing = app.home.listing()
    desktop = app.home.desktop_home()
    return Meta(
        home=str(app.home.path),
        home_exists=app.home.exists,
        sessions=len(listing.chats),
        questions=sum(chat.question_count or 0 for chat in listing.chats),
        workspaces=len(listing.workspaces),
        loaded=sum(chat.loaded for chat in listing.chats),
        version=__version__,
        command=shell_line(app.command),
        allow_repair=app.allow_repair,
        demo=app.demo,
        homes=app.home.homes(),
        desktop_home=str(desktop) if desktop else None,
        desktop_command=shell_line([*app.command, "--home", str(desktop)]) if desktop else None,
    )


@route("/api/chats")
def chats(app: App, request: HttpRequest) -> Listing:
    return app.home.listing(request.params.get("since"), currency=currency_of(request))


@route("/api/changes")
def changes(app: App, request: HttpRequest) -> Changes:
    return app.home.changes(request.params.get("sid"))


@route("/api/chats/{sid}/questions")
def questions(app: App, request: HttpRequest, sid: str) -> QuestionList:
    scope = request.choice("scope", SCOPES) or "all"
    text = request.params.get("q", "").strip()
    listing = _priced_session(app, request, sid).question_list(request.params.get("since"))
    if not text:
        return listing
    matching = app.home.matching_questions(sid, text, scope)
    return replace(listing, questions=[question for question in listing.questions if question.seq in matching])


# These three paths say "turn" for a question with its answer. They were released that way, so they stay.
@route("/api/turn/{sid}/{seq}")
def answer(app: App, request: HttpRequest, sid: str, seq: str) -> Answer:
    return _priced_session(app, request, sid).answer(seq)


@route("/api/turn/{sid}/{seq}/calls")
def calls(app: App, request: HttpRequest, sid: str, seq: str) -> CallList:
    # One reading gives both, so the revision is that of these very calls.
    answer, calls = app.home.session(sid).transcript([seq], calls=True)[0]
    return CallList(calls, answer.calls_revision)


@route("/api/turn/{sid}/{seq}/items")
def items(app: App, request: HttpRequest, sid: str, seq: str) -> ItemList:
    return ItemList(app.home.session(sid).items(seq))


@route("/api/chats/{sid}/subagents")
def subagents(app: App, request: HttpRequest, sid: str) -> Subagents:
    return app.home.subagents(sid, currency=currency_of(request))


@route("/api/chats/{sid}/files")
def changed_files(app: App, request: HttpRequest, sid: str) -> ChangedFiles:
    return ChangedFiles(app.home.session(sid).files(request.params.get("seq")))


# The quoted types would load all of `files/`, which most visits never need.
@route("/api/chats/{sid}/net")
def net(app: App, request: HttpRequest, sid: str) -> "dsh.NetChange":
    return app.home.net_change(sid, request.params.get("seq"), wait=False)


@route("/api/files")
def all_files(app: App, request: HttpRequest) -> "dsh.FileList":
    return app.home.files(request.params.get("q", ""), project=request.params.get("project"), wait=False)


@route("/api/files/history")
def file_history(app: App, request: HttpRequest) -> "dsh.FileHistory":
    return app.home.file_history(request.required("path"), wait=False)


@route("/api/files/diff")
def file_diff(app: App, request: HttpRequest) -> Diff:
    return app.home.file_diff(request.required("path"), request.required("old"), request.required("new"), wait=False)


@route("/api/chats/{sid}/children/{child}")
def child_origin(app: App, request: HttpRequest, sid: str, child: str) -> ChildOrigin:
    seq, call = app.home.session(sid).origin_of(child)
    return ChildOrigin(seq, call)


@route("/api/search")
def search(app: App, request: HttpRequest) -> Results:
    params = request.params
    filters = Filters(
        **scope_of(request),
        action=params.get("action"),
        model=params.get("model"),
        tool=params.get("tool"),
        file=params.get("file"),
        failed=bool(request.switch("failed")),
        spent=bool(request.switch("spent")),
    )
    return app.home.search(
        params.get("q", ""),
        request.choice("scope", SCOPES) or "all",
        sid=params.get("sid"),
        limit=request.count("limit", MAX_HITS) or DEFAULT_HITS,
        inherited=bool(request.switch("inherited")),
        offset=request.count("offset", sys.maxsize, least=0) or 0,
        order=params.get("order") or "newest",
        per=params.get("per") or "question",
        filters=filters,
        currency=currency_of(request),
        wait=False,
        is_abandoned=request.is_abandoned,
    )


@route("/api/search/choices")
def search_choices(app: App, request: HttpRequest) -> Choices:
    return app.home.search_choices(wait=False)


@route("/api/search/patterns")
def search_patterns(app: App, request: HttpRequest) -> Patterns:
    terms = embedded_json(request.required("terms"))
    if type(terms) is not list or not terms or not all(type(term) is str for term in terms):
        raise bad_request("The parameter terms must be a JSON list of texts.")
    return patterns_for(terms)


@route("/api/usage")
def usage(app: App, request: HttpRequest) -> UsageReport:
    by = request.choice("by", GROUPINGS) or "day"
    return app.home.usage(by, **scope_of(request), currency=currency_of(request), wait=False)


@route("/api/overview")
def usage_overview(app: App, request: HttpRequest) -> Overview:
    return app.home.overview(**scope_of(request), currency=currency_of(request), wait=False)


@route("/api/prices")
def prices(app: App, request: HttpRequest) -> PriceHelp:
    models = embedded_json(request.params.get("models", "[]"))
    if type(models) is not list or not all(
        type(each) is list and list(map(type, each)) == [str, str] for each in models
    ):
        raise bad_request("The parameter models must be a JSON list of pairs of a provider and a model.")
    return app.home.price_help(map(tuple, models), currency=currency_of(request))


@route("/api/chats/{sid}/resume")
def resume(app: App, request: HttpRequest, sid: str) -> Resume:
    return Resume(app.home.resume_command(sid))


@route("/api/chats/{sid}/workflow")
def workflow(app: App, request: HttpRequest, sid: str) -> Workflow:
    return _priced_session(app, request, sid).workflow(request.params.get("since"))


@route("/api/chats/{sid}/workflow/{seq}")
def turn(app: App, request: HttpRequest, sid: str, seq: str) -> TurnRow:
    return _priced_session(app, request, sid).turn(seq)


@route("/api/step/{sid}/{seq}")
def step(app: App, request: HttpRequest, sid: str, seq: str) -> StepDetail:
    return _priced_session(app, request, sid).step(seq, request.count("last", sys.maxsize))


@route("/api/chats/{sid}/events")
def events(app: App, request: HttpRequest, sid: str) -> EventPage:
    after = _event_key(request.params.get("after"))
    return app.home.session(sid).events(
        after,
        request.count("limit", MAX_EVENTS) or DEFAULT_EVENTS,
        slim=request.switch("slim") is not False,
        type=request.params.get("type", ""),
    )


def _event_key(after: str | None) -> Key | None:
    """The row that `after` names: a seq, or `@` and a position where no seq is unique to the row."""
    if after is None:
        return None
    if not re.fullmatch(r"[@-]?[0-9]{1,17}", after):
        raise bad_request("The parameter after must be a seq, or the `next` of an earlier page.")
    return after if after.startswith("@") else int(after)


@route("/file")
def local_image(app: App, request: HttpRequest) -> HttpResponse:
    cwd = None
    if "sid" in request.params:
        with suppress(NotFoundError):  # an absolute path needs no session
            cwd = app.home.session(request.params["sid"]).cwd
    return _image(app.home.local_image(request.required("path"), cwd, request.params.get("sid")))


@route("/attachment")
def attachment(app: App, request: HttpRequest) -> HttpResponse:
    return _image(app.home.attachment(request.required("id"), request.params.get("sid")))


def _image(image: ImageFile) -> HttpResponse:
    # An SVG that is opened in a tab of its own may keep its styles, but must run no script.
    policy = "sandbox; default-src 'none'; style-src 'unsafe-inline'"
    return HttpResponse(image.data, image.media_type, {"Content-Security-Policy": policy})

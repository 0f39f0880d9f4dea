"""The routes that tell what agents did."""

import sys

from ..common.values import to_utf8
from ..dsh import ACTION_KINDS, HANDOFF_CHARACTERS, ActionList
from .app import App
from .messages import HttpRequest, HttpResponse
from .reading_routes import currency_of, scope_of
from .routing import RouteTable

ROUTES = RouteTable()
route = ROUTES.route


def _markdown(text: str) -> HttpResponse:
    return HttpResponse(to_utf8(text), "text/plain; charset=utf-8")


@route("/api/actions")
def actions(app: App, request: HttpRequest) -> ActionList:
    kind = request.choice("kind", ACTION_KINDS)
    return app.home.actions(request.params.get("sid") or None, kind=kind, **scope_of(request), wait=False)


@route("/api/digest")
def digest(app: App, request: HttpRequest) -> HttpResponse:
    language = request.params.get("language") or "en"
    return _markdown(app.home.digest(**scope_of(request), currency=currency_of(request), language=language))


@route("/api/chats/{sid}/handoff")
def handoff(app: App, request: HttpRequest, sid: str) -> HttpResponse:
    return _markdown(app.home.handoff(sid, request.count("max_chars", sys.maxsize) or HANDOFF_CHARACTERS))

"""The routes that give a file to save: an export, and a version of a changed file."""

import ntpath
from dataclasses import dataclass
from typing import IO
from urllib.parse import quote

from ..common.spool import spooled
from ..export import FORMATS, Options, Secret, open_export, safe_name, secrets_of
from .app import App
from .messages import HttpRequest, HttpResponse
from .routing import RouteTable

ROUTES = RouteTable()
route = ROUTES.route


@dataclass(slots=True)
class SecretList:
    found: list[Secret]


def _export_options(request: HttpRequest) -> Options:
    return Options(
        format=request.choice("format", FORMATS) or "md",
        seq=request.params.get("seq"),
        reasoning=request.switch("reasoning"),
        tools=request.switch("tools"),
        local_images=bool(request.switch("local_images")),
        redact=request.switch("redact"),
        mask=request.lines("mask"),
        keep=request.lines("keep"),
    )


@route("/api/chats/{sid}/export")
def download(app: App, request: HttpRequest, sid: str) -> HttpResponse:
    options = _export_options(request)
    with open_export(app.home, app.home.session(sid), options) as stream:
        # It is made whole before it is sent, so that a failure is an error and no file that looks complete.
        return _attachment(spooled(stream.pieces), stream.media_type, stream.name, f"session.{options.format}")


@route("/api/chats/{sid}/secrets")
def secrets(app: App, request: HttpRequest, sid: str) -> SecretList:
    return SecretList(secrets_of(app.home, app.home.session(sid), _export_options(request)))


@route("/api/files/version")
def file_version(app: App, request: HttpRequest) -> HttpResponse:
    path = request.required("path")
    text = app.home.file_version(path, request.required("number"), wait=False)
    return _attachment(text.encode(), "text/plain; charset=utf-8", safe_name(ntpath.basename(path)), "version.txt")


def _attachment(data: bytes | IO[bytes], media_type: str, name: str, ascii_name: str) -> HttpResponse:
    disposition = f"attachment; filename=\"{ascii_name}\"; filename*=UTF-8''{quote(name, safe='')}"
    return HttpResponse(data, media_type, {"Content-Disposition": disposition})

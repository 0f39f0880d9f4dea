"""http.server on the loopback address: every response, errors included, has our headers and a known shape."""

import io
import selectors
import shutil
import socket
import socketserver
import sys
import traceback
from collections.abc import Iterator
from email.message import Message
from functools import cached_property
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import quote

from ..common.values import dump_json
from . import reading_routes
from .accounts import is_own_account
from .admission import Admission
from .app import App
from .errors import as_http_error, protocol_error
from .guards import COMMON_HEADERS, check_origin
from .messages import HttpRequest, HttpResponse
from .routing import Route, find_route
from .token import is_public, shows_token, unauthorized

HOST = "127.0.0.1"
_STALL_SECONDS = 30
_SENT_AT_ONCE = 1024 * 1024


def _routes() -> Iterator[Route]:
    """All routes, the reading ones first. The others are imported only if reached, as that would slow every start."""
    yield from reading_routes.ROUTES
    from .routes import ROUTES

    yield from (route for route in ROUTES if route not in reading_routes.ROUTES)


def _dispatch(app: App, method: str, request: HttpRequest) -> HttpResponse:
    route, values = find_route(_routes(), method, request.segments)
    result = route.handler(app, request, *values)
    if isinstance(result, HttpResponse):
        return result
    return HttpResponse(dump_json(result))


class _Handler(BaseHTTPRequestHandler):
    server: "ViewerServer"
    protocol_version = "HTTP/1.1"
    default_request_version = "HTTP/1.0"
    timeout = _STALL_SECONDS
    disable_nagle_algorithm = True

    def _respond(self) -> None:
        if not isinstance(self.headers, Message):  # a request line with no HTTP version has no headers
            self.headers = Message()
        # No route reads a body, and one left unread would be taken for the next request.
        if self.headers.get("Content-Length", "0") != "0" or "Transfer-Encoding" in self.headers:
            self.close_connection = True
        method = "GET" if self.command == "HEAD" else self.command
        try:
            check_origin(method, self.headers, is_page=self.path.partition("?")[0] == "/")
            request = HttpRequest.parse(self.path, self._has_hung_up)
            if not (is_public(request) or shows_token(self.headers, self.server.app.token) or self._needs_no_token):
                raise unauthorized()
            with self.server.admission.turn():
                response = _dispatch(self.server.app, method, request)
        except Exception as error:
            response = HttpResponse.of_error(as_http_error(error))
        self._send(response)
        # Background reading starts after the response, so that it does not slow the first list down.
        if self.path.startswith("/api/"):
            self.server.app.home.read_in_background()

    do_GET = do_HEAD = do_POST = _respond

    @cached_property
    def _needs_no_token(self) -> bool:
        """Whether the client is admitted by its account. It is cached, so the kernel is asked once per connection."""
        own_end = self.connection.getsockname()
        return self.server.app.admits_own_account and is_own_account(self.client_address, own_end)

    def _has_hung_up(self) -> bool:
        """Whether the client has closed the connection, which is then readable but gives no bytes."""
        try:
            with selectors.DefaultSelector() as selector:
                selector.register(self.connection, selectors.EVENT_READ)
                return bool(selector.select(0)) and not self.connection.recv(1, socket.MSG_PEEK)
        except OSError:
            return True

    def _send(self, response: HttpResponse) -> None:
        headers = COMMON_HEADERS | response.headers
        headers["Content-Type"] = response.media_type
        if self.close_connection:
            headers["Connection"] = "close"
        with io.BytesIO(response.body) if isinstance(response.body, bytes) else response.body as body:
            headers["Content-Length"] = str(body.seek(0, io.SEEK_END))
            self.send_response(response.status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            if self.command != "HEAD":
                body.seek(0)
                shutil.copyfileobj(body, self.wfile, _SENT_AT_ONCE)

    def send_error(self, code: int, message: str | None = None, explain: str | None = None) -> None:
        """Sends http.server's own refusals as our JSON errors."""
        self.close_connection = True
        self._send(HttpResponse.of_error(protocol_error(HTTPStatus(code))))

    def version_string(self) -> str:
        return "dsh-chat-viewer"

    def log_message(self, format: str, *args: Any) -> None:
        pass


class ViewerServer(ThreadingHTTPServer):
    request_queue_size = 128
    # On Windows SO_REUSEADDR would let a second server take a busy port without an error.
    allow_reuse_address = sys.platform != "win32"

    def __init__(self, app: App, port: int) -> None:
        self.app = app
        self.admission = Admission()
        super().__init__((HOST, port), _Handler)

    def server_bind(self) -> None:
        """Binds without HTTPServer's look-up of the host's name, which would be an outbound request."""
        if sys.platform == "win32":
            self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_EXCLUSIVEADDRUSE, 1)
        socketserver.TCPServer.server_bind(self)

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), OSError):  # a dropped connection is the client's business
            traceback.print_exc()

    @property
    def url(self) -> str:
        return f"http://{HOST}:{self.server_address[1]}/"

    @property
    def url_with_token(self) -> str:
        return f"{self.url}?token={quote(self.app.token, safe='')}"

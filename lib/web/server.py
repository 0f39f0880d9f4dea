"""http.server on the loopback address: every reply, errors included, has our headers and a known shape."""

import socket
import socketserver
import sys
import traceback
from email.message import Message
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from ..dsh import ImageRefusedError, LogBusyError, NotFoundError
from ..health import RepairRefusedError
from ..log.values import dump_json
from ..search import QueryError
from .guards import COMMON_HEADERS, check_origin
from .messages import HttpError, Reply, Request, bad_request
from .routes import ROUTES, App

HOST = "127.0.0.1"
_STALL_SECONDS = 30
_IMAGE_STATUS = {
    "bad_request": HTTPStatus.BAD_REQUEST,
    "forbidden": HTTPStatus.FORBIDDEN,
    "not_found": HTTPStatus.NOT_FOUND,
    "too_large": HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
}


def _dispatch(app: App, method: str, request: Request) -> Reply:
    matches = [(route, values) for route in ROUTES if (values := route.match(request.segments)) is not None]
    for route, values in matches:
        if route.method == method:
            result = route.handler(app, request, *values)
            return result if isinstance(result, Reply) else Reply(dump_json(result))
    if matches:
        raise HttpError(HTTPStatus.METHOD_NOT_ALLOWED, "method_not_allowed", f"Use {matches[0][0].method} here.")
    raise HttpError(HTTPStatus.NOT_FOUND, "not_found", "There is no such route.")


def _as_http_error(error: Exception) -> HttpError:
    match error:
        case HttpError():
            return error
        case NotFoundError():
            return HttpError(HTTPStatus.NOT_FOUND, "not_found", str(error))
        case QueryError():
            return bad_request(str(error))
        case ImageRefusedError():
            return HttpError(_IMAGE_STATUS[error.code], error.code, str(error))
        case RepairRefusedError():
            return HttpError(HTTPStatus.CONFLICT, error.code, str(error))
        case LogBusyError():
            return HttpError(HTTPStatus.CONFLICT, "log_busy", "The log keeps being replaced. Ask again.")
    traceback.print_exception(error)
    return HttpError(HTTPStatus.INTERNAL_SERVER_ERROR, "internal", "The viewer failed; its console says why.")


class _Handler(BaseHTTPRequestHandler):
    server: "ViewerServer"
    protocol_version = "HTTP/1.1"
    default_request_version = "HTTP/1.0"
    timeout = _STALL_SECONDS
    disable_nagle_algorithm = True

    def _answer(self) -> None:
        if not isinstance(self.headers, Message):  # a request line with no version has no headers
            self.headers = Message()
        # No route reads a body, and one left unread would be taken for the next request.
        if self.headers.get("Content-Length", "0") != "0" or "Transfer-Encoding" in self.headers:
            self.close_connection = True
        method = "GET" if self.command == "HEAD" else self.command
        try:
            check_origin(method, self.headers, is_page=self.path.partition("?")[0] == "/")
            reply = _dispatch(self.server.app, method, Request.parse(self.path))
        except Exception as error:
            reply = Reply.of_error(_as_http_error(error))
        self._send(reply)
        if self.path.startswith("/api/"):  # only now, so that the first list does not share the machine
            self.server.app.home.read_in_background()

    do_GET = do_HEAD = do_POST = _answer

    def _send(self, reply: Reply) -> None:
        self.send_response(reply.status)
        headers = COMMON_HEADERS | reply.headers | {"Content-Type": reply.media_type}
        for name, value in (headers | ({"Connection": "close"} if self.close_connection else {})).items():
            self.send_header(name, value)
        self.send_header("Content-Length", str(len(reply.body)))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(reply.body)

    def send_error(self, code: int, message: str | None = None, explain: str | None = None) -> None:
        """What http.server itself refuses. An unknown method or version is the client's fault too."""
        status = HTTPStatus({501: 405, 505: 400}.get(code, code))
        self.close_connection = True
        self._send(Reply.of_error(HttpError(status, status.name.lower(), status.phrase)))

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
        super().__init__((HOST, port), _Handler)

    def server_bind(self) -> None:
        """HTTPServer's own would look the host's name up, which is an outbound request."""
        if sys.platform == "win32":
            self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_EXCLUSIVEADDRUSE, 1)
        socketserver.TCPServer.server_bind(self)

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), OSError):  # a dropped connection is the client's business
            traceback.print_exc()

    @property
    def url(self) -> str:
        return f"http://{HOST}:{self.server_address[1]}/"

"""The token that keeps other accounts on this computer out.

It counts only in the Authorization header. A browser would send a cookie to every port of 127.0.0.1.
"""

import hmac
import secrets
from email.message import Message
from http import HTTPStatus

from .errors import HttpError
from .messages import HttpRequest


def new_token() -> str:
    return secrets.token_urlsafe(32)


def is_public(request: HttpRequest) -> bool:
    """Whether a request needs no token. The page and its files hold no data, and must load to ask for the token."""
    return request.segments == [""] or request.segments[0] == "static"


def shows_token(headers: Message, token: str) -> bool:
    scheme, _, credentials = str(headers.get("Authorization", "")).strip().partition(" ")
    offered = credentials.strip()
    return scheme.lower() == "bearer" and offered.isascii() and hmac.compare_digest(offered, token)


def unauthorized() -> HttpError:
    message = "Open the address that the viewer printed, or send its token as Authorization: Bearer."
    return HttpError(HTTPStatus.UNAUTHORIZED, "unauthorized", message)

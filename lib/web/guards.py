"""Keeps other sites out. Any page in the user's browser can send requests to a loopback port."""

import re
from email.message import Message
from http import HTTPStatus

from .messages import HttpError

_LOOPBACK_HOST = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:\d{1,5})?", re.IGNORECASE)

COMMON_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "default-src 'none'; frame-ancestors 'none'; sandbox",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


def check_origin(method: str, headers: Message, *, is_page: bool) -> None:
    """A link from elsewhere may open the page itself, which holds no data."""
    hosts = headers.get_all("Host") or []
    if len(hosts) != 1 or not _LOOPBACK_HOST.fullmatch(str(hosts[0]).strip()):  # else DNS rebinding would read all
        raise HttpError(HTTPStatus.FORBIDDEN, "bad_host", "Use 127.0.0.1 or localhost as the host name.")
    site, origin = headers.get("Sec-Fetch-Site"), headers.get("Origin")
    own_origin = str(origin).lower() == f"http://{str(hosts[0]).strip().lower()}"
    foreign = site not in (None, "same-origin", "none") or (origin is not None and not own_origin)
    if (foreign and not is_page) or (method == "POST" and not (own_origin or site == "same-origin")):
        raise HttpError(HTTPStatus.FORBIDDEN, "cross_site", "Only the viewer's own page may make this request.")

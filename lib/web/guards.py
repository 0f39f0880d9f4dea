"""Keeps other sites out. Any page in the user's browser can send requests to a loopback port."""

import re
from email.message import Message
from http import HTTPStatus

from .errors import HttpError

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
    """Raises HttpError for a request that another site may have made."""
    host = _loopback_host(headers)
    site = headers.get("Sec-Fetch-Site")
    origin = headers.get("Origin")
    has_own_origin = origin is not None and str(origin).lower() == f"http://{host}"
    has_other_origin = origin is not None and not has_own_origin

    # A link from elsewhere may open the page itself, which holds no data.
    from_other_site = has_other_origin or site not in (None, "same-origin", "none")
    if from_other_site and not is_page:
        raise _cross_site()

    # A script such as curl sends neither header. It may read, but a write must show where it comes from.
    from_own_page = has_own_origin or site == "same-origin"
    if method == "POST" and not from_own_page:
        raise _cross_site()


def _loopback_host(headers: Message) -> str:
    """The request's one Host header. Any name but loopback's is refused, since DNS rebinding could point it here."""
    hosts = [str(host).strip() for host in headers.get_all("Host") or []]
    if len(hosts) != 1 or not _LOOPBACK_HOST.fullmatch(hosts[0]):
        raise HttpError(HTTPStatus.FORBIDDEN, "bad_host", "Use 127.0.0.1 or localhost as the host name.")
    return hosts[0].lower()


def _cross_site() -> HttpError:
    return HttpError(HTTPStatus.FORBIDDEN, "cross_site", "Only the viewer's own page may make this request.")

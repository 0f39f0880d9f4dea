"""Keeps other accounts on this computer out, if the viewer was started with `--token`."""

import hmac
from dataclasses import dataclass
from email.message import Message
from http import HTTPStatus

from .errors import HttpError
from .messages import HttpRequest


@dataclass(frozen=True, slots=True)
class TokenGuard:
    token: str
    port: int

    @property
    def _cookie_name(self) -> str:
        """A browser keeps one set of cookies for all ports of a host."""
        return f"dsh_viewer_{self.port}"

    def check(self, request: HttpRequest, headers: Message) -> dict[str, str]:
        """The headers that the response gains. Raises HttpError."""
        if request.segments == [""]:
            if not self._is_right(request.params.get("token", "")):
                return {}
            return {"Set-Cookie": f"{self._cookie_name}={self.token}; Path=/; HttpOnly; SameSite=Strict"}
        if request.segments[0] == "static" or any(map(self._is_right, self._offered(headers))):
            return {}
        message = "Open the address that the viewer printed, or send its token as Authorization: Bearer."
        raise HttpError(HTTPStatus.UNAUTHORIZED, "unauthorized", message)

    def _offered(self, headers: Message) -> list[str]:
        scheme, _, credentials = str(headers.get("Authorization", "")).strip().partition(" ")
        offered = [credentials.strip()] if scheme.lower() == "bearer" else []
        # http.cookies gives up at the first odd cookie, and other programs on this host may have set any.
        for cookie in str(headers.get("Cookie", "")).split(";"):
            name, _, value = cookie.strip().partition("=")
            if name == self._cookie_name:
                offered.append(value)
        return offered

    def _is_right(self, offered: str) -> bool:
        return offered.isascii() and hmac.compare_digest(offered, self.token)

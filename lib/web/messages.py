"""HTTP messages: a request with checked parameters, and a response."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import IO, TypeVar
from urllib.parse import parse_qsl, unquote

from ..common.values import dump_json
from .errors import HttpError, bad_request
from .replies import ErrorDetail, ErrorReply, PatchRefusal

_MAX_PARAMETERS = 50
_ON = ("1", "true")
_OFF = ("0", "false")
_WHOLE_NUMBER = re.compile(r"0*([0-9]{1,18})")

Choice = TypeVar("Choice", bound=str)


@dataclass(slots=True)
class HttpResponse:
    body: bytes | IO[bytes]
    """The bytes to send, or a file, which is sent whole and then closed."""
    media_type: str = "application/json; charset=utf-8"
    headers: dict[str, str] = field(default_factory=dict)
    status: HTTPStatus = HTTPStatus.OK

    @staticmethod
    def of_error(error: HttpError) -> "HttpResponse":
        code, message = error.code, str(error)
        reply = ErrorReply(PatchRefusal(code, message, error.files) if error.files else ErrorDetail(code, message))
        headers = {"WWW-Authenticate": "Bearer"} if error.status == HTTPStatus.UNAUTHORIZED else {}
        return HttpResponse(dump_json(reply), headers=headers, status=error.status)


@dataclass(slots=True)
class HttpRequest:
    segments: list[str]
    params: dict[str, str]
    is_abandoned: Callable[[], bool]
    """Whether the client has hung up."""

    @staticmethod
    def parse(target: str, is_abandoned: Callable[[], bool] = lambda: False) -> "HttpRequest":
        """The request for a request line's target, which http.server has decoded as Latin-1."""
        try:
            path, _, query = target.encode("latin-1").decode().partition("?")
            if not path.startswith("/"):
                raise bad_request("The request's target must begin with a slash.")
            # The path is split before it is unquoted, since an id may hold a slash.
            segments = [unquote(segment, errors="strict") for segment in path[1:].split("/")]
            params = dict(parse_qsl(query, errors="strict", max_num_fields=_MAX_PARAMETERS))
        except ValueError:
            message = f"The address must be percent-encoded UTF-8, with at most {_MAX_PARAMETERS} parameters."
            raise bad_request(message) from None
        return HttpRequest(segments, params, is_abandoned)

    def required(self, name: str) -> str:
        if name not in self.params:
            raise bad_request(f"The parameter {name} is missing.")
        return self.params[name]

    def lines(self, name: str) -> tuple[str, ...]:
        """A parameter with one value to a line."""
        return tuple(self.params.get(name, "").splitlines())

    def count(self, name: str, most: int, least: int = 1) -> int | None:
        """A parameter that is a whole number from `least` on. A number above `most` counts as `most`."""
        if name not in self.params:
            return None
        number = _WHOLE_NUMBER.fullmatch(self.params[name])
        if number is None or int(number[1]) < least:
            raise bad_request(f"The parameter {name} must be a whole number from {least} on.")
        return min(most, int(number[1]))

    def switch(self, name: str) -> bool | None:
        """A parameter that is on or off."""
        value = self.choice(name, _ON + _OFF)
        return None if value is None else value in _ON

    def choice(self, name: str, allowed: Iterable[Choice]) -> Choice | None:
        """A parameter that is one of the allowed words."""
        if name not in self.params:
            return None
        words = list(allowed)
        for word in words:
            if word == self.params[name]:
                return word
        raise bad_request(f"The parameter {name} must be one of {', '.join(words)}.")

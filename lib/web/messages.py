"""A request's parameters, checked, and a reply."""

import re
from dataclasses import dataclass, field
from http import HTTPStatus
from urllib.parse import parse_qsl, unquote

from ..log.values import dump_json

_YES, _NO = ("1", "true"), ("0", "false")


class HttpError(Exception):
    def __init__(self, status: HTTPStatus, code: str, message: str) -> None:
        super().__init__(message)
        self.status, self.code = status, code


def bad_request(message: str) -> HttpError:
    return HttpError(HTTPStatus.BAD_REQUEST, "bad_request", message)


@dataclass(slots=True)
class Reply:
    body: bytes
    media_type: str = "application/json; charset=utf-8"
    headers: dict[str, str] = field(default_factory=dict)
    status: HTTPStatus = HTTPStatus.OK

    @staticmethod
    def of_error(error: HttpError) -> "Reply":
        return Reply(dump_json({"error": {"code": error.code, "message": str(error)}}), status=error.status)


@dataclass(slots=True)
class Request:
    segments: list[str]
    params: dict[str, str]

    @staticmethod
    def parse(target: str) -> "Request":
        """The path is split before it is decoded, since an id may hold a slash."""
        try:
            path, _, query = target.encode("latin-1").decode().partition("?")
            if not path.startswith("/"):
                raise bad_request("The request's target must begin with a slash.")
            segments = [unquote(segment, errors="strict") for segment in path[1:].split("/")]
            return Request(segments, dict(parse_qsl(query, errors="strict", max_num_fields=50)))
        except ValueError:
            raise bad_request("The address must be percent-encoded UTF-8, with at most 50 parameters.") from None

    def required(self, name: str) -> str:
        if name not in self.params:
            raise bad_request(f"The parameter {name} is missing.")
        return self.params[name]

    def count(self, name: str, most: int) -> int | None:
        """A number from 1 on; a larger one than `most` counts as that."""
        if name not in self.params:
            return None
        if not re.fullmatch(r"0*[1-9][0-9]{0,17}", self.params[name]):
            raise bad_request(f"The parameter {name} must be a whole number from 1 on.")
        return min(most, int(self.params[name].lstrip("0")))

    def switch(self, name: str) -> bool | None:
        value = self.choice(name, _YES + _NO)
        return None if value is None else value in _YES

    def choice(self, name: str, allowed: tuple[str, ...]) -> str | None:
        value = self.params.get(name)
        if value is not None and value not in allowed:
            raise bad_request(f"The parameter {name} must be one of {', '.join(allowed)}.")
        return value

"""A route, and finding the one that a request asks for."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from http import HTTPStatus
from typing import TypeVar

from .errors import HttpError, not_found

Handler = Callable[..., object]
"""Takes the app, the request and the values in the path. Returns an HttpResponse, or a dataclass to send as JSON."""
AnyHandler = TypeVar("AnyHandler", bound=Handler)


@dataclass(frozen=True, slots=True)
class Route:
    method: str
    path: str
    """The path's pattern: `{name}` stands for one segment, and a final `{name…}` for all the remaining ones."""
    handler: Handler

    def match(self, segments: list[str]) -> list[str] | None:
        """The values of the path's placeholders, or None if the segments are another path."""
        pattern = self.path[1:].split("/")
        last = len(pattern) - 1
        if pattern[last].endswith("…}") and len(segments) > last:
            segments = [*segments[:last], "/".join(segments[last:])]
        if len(segments) != len(pattern):
            return None
        values = []
        for expected, segment in zip(pattern, segments, strict=True):
            if expected.startswith("{"):
                values.append(segment)
            elif segment != expected:
                return None
        return values


class RouteTable(list[Route]):
    def route(self, path: str, method: str = "GET") -> Callable[[AnyHandler], AnyHandler]:
        """A decorator that adds its handler to the table."""

        def register(handler: AnyHandler) -> AnyHandler:
            self.append(Route(method, path, handler))
            return handler

        return register


def find_route(routes: Iterable[Route], method: str, segments: list[str]) -> tuple[Route, list[str]]:
    """The route for a request, with the values in its path. Raises HttpError."""
    other_methods = []
    for route in routes:
        values = route.match(segments)
        if values is None:
            continue
        if route.method == method:
            return route, values
        other_methods.append(route.method)
    if other_methods:
        raise HttpError(HTTPStatus.METHOD_NOT_ALLOWED, "method_not_allowed", f"Use {other_methods[0]} here.")
    raise not_found("There is no such route.")

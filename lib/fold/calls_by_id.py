"""Calls by the ids with which later events name them."""

from .items import CallItem
from .resume_point import ReachesBackError


class CallsById:
    """A map from one kind of id, such as job ids, to the latest call with that id. It ignores non-string ids.

    In a resumed fold, an unknown id may be of an earlier call, so it raises ReachesBackError.
    """

    def __init__(self, is_resumed: bool) -> None:
        self._calls: dict[str, CallItem] = {}
        self._is_resumed = is_resumed

    def get(self, key: object) -> CallItem | None:
        if type(key) is not str:
            return None
        if self._is_resumed and key not in self._calls:
            raise ReachesBackError
        return self._calls.get(key)

    def put(self, key: object, call: CallItem | None) -> None:
        if call and type(key) is str:
            self._calls[key] = call

    def pop(self, key: object) -> CallItem | None:
        call = self.get(key)
        if call:
            del self._calls[str(key)]
        return call

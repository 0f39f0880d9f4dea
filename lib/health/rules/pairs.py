"""Rules for events that refer to earlier ones, or to the header."""

from collections import Counter
from typing import Any

from ...common.values import Json, as_dicts, dig, dump_json
from ...log.events import Event
from ...log.header import ends_inherited_events
from ...log.messages import logged_message, source_kind
from .payloads import CATALOG_ENTRY
from .rule import Position, Rule, on, require


class NestedCalls(Rule):
    def __init__(self, at: Position) -> None:
        super().__init__(at)
        self._root_of: dict[str, str] = {}
        self._running: dict[str, list[Any]] = {}

    @on("tool/ptc-dispatch-start tool/ptc-dispatch")
    def take(self, event: Event) -> None:
        root, parent, own = (event.data[key] for key in ("rootCallId", "parentCallId", "subCallId"))
        if not root:  # an empty call id, which is a finding of its own
            return
        require(parent == root or self._root_of.get(parent) == root, "has a parent from another call")
        call = [root, parent, event.data.get("name"), event.data.get("arguments")]
        if event.type == "tool/ptc-dispatch":
            require(self._running.pop(own, None) == call, "matches no start")
        else:
            require(own not in self._root_of, "repeats an id")
            self._root_of[own] = root
            self._running[own] = call


class Commands(Rule):
    def __init__(self, at: Position) -> None:
        super().__init__(at)
        self._ids: set[str] = set()
        self._seqs: set[int | None] = set()

    @on("command/run")
    def run(self, event: Event) -> None:
        require(event.data["commandId"] not in self._ids, "repeats an id")
        self._ids.add(event.data["commandId"])
        self._seqs.add(event.seq)

    @on("command/done")
    def done(self, event: Event) -> None:
        require(event.data["commandId"] in self._ids, "follows no command/run")
        if "sourceEventSeq" in event.data:
            source = event.data["sourceEventSeq"]
            is_sound = source < event.seq and source not in self._seqs and event.data.get("kind") == "success"
            require(is_sound, "cites an event that it may not")
        self._seqs.add(event.seq)


class Inbox(Rule):
    def __init__(self, at: Position) -> None:
        super().__init__(at)
        self._queues: dict[str, list[bytes]] = {}
        self._waiting: set[bytes] = set()

    @on("agent/inbox/spliced")
    def splice(self, event: Event) -> None:
        queue = self._queues.setdefault(event.data["target"], [])
        start = int(event.data["start"])
        end = start + int(event.data.get("removedCount") or 0)
        require(end <= len(queue), "reaches beyond its queue")
        ids = [dump_json(message.get("id")) for message in event.data["inserted"]]
        self._waiting.difference_update(queue[start:end])
        require(self._waiting.isdisjoint(ids) and len(set(ids)) == len(ids), "queues a message twice")
        self._waiting.update(ids)
        queue[start:end] = ids


class Titles(Rule):
    def __init__(self, at: Position) -> None:
        super().__init__(at)
        self._prompts: set[int | None] = set()

    @on("user/message steering/message")
    def message(self, event: Event) -> None:
        if source_kind(logged_message(event)) == "user":
            self._prompts.add(event.seq)

    @on("session/title session/title-llm-request")
    def title(self, event: Event) -> None:
        cited = event.data["messageSeqs"]
        require(self._prompts.issuperset(cited) and len(set(cited)) == len(cited), "cites what is no earlier prompt")
        if event.type == "session/title":
            is_a_rename = event.data["source"].get("kind") == "user"
            require(is_a_rename != bool(cited), "must cite a prompt, unless it is a rename")


class AddedTools(Rule):
    versions = range(4, 100)

    def __init__(self, at: Position) -> None:
        super().__init__(at)
        self._tools_by_header: dict[int | None, Counter[str]] = {}

    @on("request/header")
    def header(self, event: Event) -> None:
        tools = as_dicts(event.data["header"].get("tools"))
        whole = [
            tool for tool in tools if type(tool.get("description")) is str and type(tool.get("parameters")) is dict
        ]
        self._tools_by_header[event.seq] = Counter(str(tool.get("name")) for tool in whole)

    @on("developer/message")
    def message(self, event: Event) -> None:
        defined = self._tools_by_header.get(event.data.get("headerSeq"), Counter())
        for block in event.data["message"]["content"]:
            if dig(block, "type") == "tool-addition":
                require(defined[block["toolName"]] == 1, "adds a tool that its request does not define")


class OwnEvents(Rule):
    """Checks a fork's marker, and the rules that hold only for a session's own events, not for inherited ones.

    Only at the log's end is it known which events are inherited.
    """

    def __init__(self, at: Position) -> None:
        super().__init__(at)
        self._inherited: int | None = at.header.get("seedLength")
        self._children: Counter[str] = Counter()
        self._has_malformed_child = False
        self._last_foreign_upload = -1

    @on("session/end-seed")
    def marker(self, event: Event) -> None:
        if ends_inherited_events(event):
            require(self.at.header.get("isSeeded"), "marks a fork, but the header does not")
            self._inherited = event.seq
            self._children.clear()
            self._has_malformed_child = False

    @on("subagent/catalog")
    def child(self, event: Event) -> None:
        self._children[str(event.data.get("childId"))] += 1
        self._has_malformed_child |= self.at.flaw(CATALOG_ENTRY, event.data, f"{event.type}: ", event.seq) is not None

    @on("session-log-deepseek/delivery-accepted")
    def upload(self, event: Event) -> None:
        data: Json = event.data
        if data.get("sessionFormatVersion", 0) == self.at.version and data.get("sessionId") != self.at.header["id"]:
            self._last_foreign_upload = event.seq or 0

    def finish(self, events: int) -> None:
        header = self.at.header
        require(self._inherited is not None or not header.get("isSeeded"), "is a fork that lacks its marker")
        require((self._inherited or 0) <= events, "is a fork that has fewer events than it inherited")
        require(max(self._children.values(), default=0) < 2, "lists a subagent twice")
        require(not self._has_malformed_child, "has a malformed entry for a subagent")
        own_from = (self._inherited or 0) if "parentSession" in header else 0
        require(self._last_foreign_upload < own_from, "records the upload of another session")

"""Rules for turns, steps, and the events that must lie inside one."""

from typing import Any

from ...common.values import dig, dump_json
from ...log.events import Event
from .rule import Position, Rule, on, require


class TurnOrder(Rule):
    def __init__(self, at: Position) -> None:
        super().__init__(at)
        self._turns = 0

    @on("turn/start")
    def start_turn(self, event: Event) -> None:
        require(self.at.turn is None or self._is_closed_by_migration(), "comes before the last turn has ended")
        require(event.data["turn"] == self._turns + 1, f"should open turn {self._turns + 1}")
        self._turns += 1
        self.at.turn = self._turns
        self.at.steps_in_turn = 0

    def _is_closed_by_migration(self) -> bool:
        """Whether migration closes the open turn: old releases left one open on a restart, then took a new prompt."""
        before = self.at.previous
        if self.at.version >= 4 or self.at.step is not None or before is None:
            return False
        is_a_splice = before.type == "agent/inbox/spliced"
        return bool(is_a_splice and before.data["target"] == "next-turn" and before.data["inserted"])

    @on("turn/end")
    def end_turn(self, event: Event) -> None:
        require(event.data["turn"] == self.at.turn, "names a turn that is not open")
        require(self.at.step is None, "comes before the last step has ended")
        self.at.turn = None

    @on("step/start")
    def start_step(self, event: Event) -> None:
        require(event.data["turn"] == self.at.turn, "names a turn that is not open")
        require(self.at.step is None, "comes before the last step has ended")
        self.at.steps_in_turn += 1
        require(event.data["step"] == self.at.steps_in_turn, f"should open step {self.at.steps_in_turn}")
        self.at.step = self.at.steps_in_turn

    @on("step/end")
    def end_step(self, event: Event) -> None:
        self.in_step(event)
        self.at.step = None

    @on("assistant/message assistant/attempt assistant/chunk system/message developer/message tool/call")
    def in_step(self, event: Event) -> None:
        named = event.data["turn"], event.data["step"]
        require(named == (self.at.turn, self.at.step), "names a step that is not open")

    @on("request/header request/context tool/ptc-dispatch-start tool/ptc-dispatch")
    def in_turn(self, event: Event) -> None:
        require(self.at.turn is not None, "stands outside any turn")

    @on("tool/result")
    def result(self, event: Event) -> None:
        if event.replaces:
            self.in_turn(event)
        else:
            self.in_step(event)


class SystemPromptFindsAPlace(Rule):
    """Checks that the system prompt has a step to go in, since migration turns that header field into a message."""

    versions = range(3)

    def __init__(self, at: Position) -> None:
        super().__init__(at)
        self._has_had_a_step = False
        self._prompt = ""

    @on("step/start")
    def step(self, event: Event) -> None:
        self._has_had_a_step = True

    @on("user/message steering/message")
    def message(self, event: Event) -> None:
        require(self._has_had_a_step, "comes before the first step")

    @on("request/header")
    def header(self, event: Event) -> None:
        prompt = event.data["header"].get("system", "")
        require(prompt == self._prompt or self.at.step is not None, "changes the system prompt outside a step")
        self._prompt = prompt


class Retries(Rule):
    def __init__(self, at: Position) -> None:
        super().__init__(at)
        self._provider: Any = None
        self._last_of_chain: dict[bytes, tuple[Any, int]] = {}
        self._ids: set[Any] = set()
        self._scheduled: dict[tuple[Any, int], tuple[Any, Any]] = {}

    @on("request/header")
    def header(self, event: Event) -> None:
        self._provider = dig(event.data, "header", "config", "provider")

    @on("llm/retry")
    def schedule(self, event: Event) -> None:
        data = event.data
        place = data.get("turn"), data.get("step")
        require(self.at.turn is not None and place == (self.at.turn, self.at.steps_in_turn), "names another step")
        require(data.get("provider") == self._provider, "names another provider than the request did")
        chain = dump_json([*place, data.get("provider"), data.get("policyKey")])
        chain_id, count = self._last_of_chain.get(chain, (None, 0))
        retry_id = data.get("retryId", chain)  # migration makes one up for the earliest logs
        require(data["retry"] == count + 1, f"should be retry {count + 1}")
        require(retry_id == chain_id if count else retry_id not in self._ids, "has the wrong retryId")
        self._ids.add(retry_id)
        self._last_of_chain[chain] = retry_id, count + 1
        self._scheduled[retry_id, count + 1] = place

    @on("llm/retry-started")
    def start(self, event: Event) -> None:
        data = event.data
        scheduled = self._scheduled.pop((data["retryId"], data["retry"]), None)
        require(scheduled == (data.get("turn"), data.get("step")), "matches no retry that was scheduled")

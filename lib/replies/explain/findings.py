"""The few things that made a turn slow or expensive. An ordinary turn has none."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

from ...fold.arguments import arguments_of
from ...fold.keys import Key
from ...fold.session import SessionFold
from ...fold.timeline import Span, notable_times
from ...fold.turns import Turn
from ...fold.waste import Waste, WasteKind
from ...log.rows import Rows
from ..money import CostOf, PriceNote, set_cost
from .cache import Cause, Miss
from .waste import WastePricer

FindingKind = WasteKind | Literal["person"]


@dataclass(slots=True)
class Evidence:
    """One step's part in a finding."""

    seq: Key
    step: int | None
    tokens: int | None = None
    duration: int | None = None
    """For a cache miss, the pause before it."""
    tool: str | None = None
    summary: str | None = None
    causes: list[Cause] = field(default_factory=list)
    later_calls: int | None = None
    """How many requests held a large result."""


@dataclass(slots=True)
class TurnFinding:
    kind: FindingKind
    count: int
    evidence: list[Evidence]
    tokens: int | None = None
    duration: int | None = None
    cost: float | None = None
    unpriced_tokens: int = 0
    estimated_tokens: int = 0
    price_notes: tuple[PriceNote, ...] = ()


class TurnReview:
    """Explains what made one turn slow or expensive. Read the rows at `positions()`, then pass them to `findings`."""

    def __init__(self, fold: SessionFold, turn: Turn, cost_of: CostOf) -> None:
        self._turn = turn
        self._parts = fold.waste.of(turn)
        self._waste = fold.waste.in_turn(turn, self._parts)
        self._misses = [Miss(fold, step) for step in self._parts.misses]
        self._pricer = WastePricer(fold.waste.requests.runs, fold.waste.requests.state.count, cost_of)

    def positions(self) -> set[int]:
        headers = {pos for miss in self._misses for pos in miss.header_positions()}
        calls = [call for _, call in (*self._parts.large, *self._parts.repeats[:1])]
        return headers | {call.arguments_pos for call in calls if call.arguments_pos is not None}

    def findings(self, spans: list[Span], rows: Rows) -> list[TurnFinding]:
        findings = [self._finding(waste, rows) for waste in self._waste]
        if waits := notable_times("person", self._turn, spans):
            evidence = self._steps_with(waits)
            findings.append(TurnFinding("person", len(evidence), evidence, duration=waits.total()))
        return findings

    def _finding(self, waste: Waste, rows: Rows) -> TurnFinding:
        tokens, cost = self._pricer.price(waste)
        duration = self._parts.retry_times.total() if waste.kind == "retries" else None
        finding = TurnFinding(waste.kind, waste.count, self._evidence(waste.kind, rows), tokens, duration)
        set_cost(finding, cost)
        return finding

    def _evidence(self, kind: WasteKind, rows: Rows) -> list[Evidence]:
        match kind:
            case "cache_misses":
                return [_evidence_of_miss(miss, rows) for miss in self._misses]
            case "large_results":
                return self._large_results(rows)
            case "repeated_failure":
                _, call = self._parts.repeats[0]
                summary = arguments_of(call, rows).summary
                steps = self._parts.repeating_steps
                return [Evidence(step.key, step.number, tool=call.name, summary=summary) for step in steps]
            case "retries":
                return self._steps_with(self._parts.retry_times)

    def _large_results(self, rows: Rows) -> list[Evidence]:
        evidence = []
        for (step, call), result in self._parts.large.items():
            summary, carriers = arguments_of(call, rows).summary, self._pricer.carriers(result)
            evidence.append(Evidence(step.key, step.number, result.tokens, None, call.name, summary, [], carriers))
        return evidence

    def _steps_with(self, times: Counter[Key | None]) -> list[Evidence]:
        steps = [step for step in self._turn.steps if step.key in times]
        return [Evidence(step.key, step.number, duration=times[step.key]) for step in steps]


def _evidence_of_miss(miss: Miss, rows: Rows) -> Evidence:
    step = miss.step
    return Evidence(step.key, step.number, step.missed_tokens, miss.pause, causes=miss.causes(rows))

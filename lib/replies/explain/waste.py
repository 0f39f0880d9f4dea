"""What a session's waste cost."""

from bisect import bisect_right
from dataclasses import replace
from functools import cached_property
from itertools import accumulate, pairwise

from ...fold.model_calls import ModelCallRow
from ...fold.requests import Run
from ...fold.waste import Carried, Waste
from ...log.messages import Usage
from ..money import Cost, CostOf


class WastePricer:
    def __init__(self, runs: list[Run], request_count: int, cost_of: CostOf) -> None:
        self._runs = runs
        self._request_count = request_count
        self._cost_of = cost_of

    def price(self, waste: Waste) -> tuple[int | None, Cost]:
        """The tokens that were wasted, and their cost."""
        if waste.results:
            tokens = sum(result.tokens * self.carriers(result) for result in waste.results)
            return tokens, Cost.sum(map(self._cost_of_carrying, waste.results))
        known = Usage.sum([call.usage for call in waste.calls]).total
        if waste.kind == "cache_misses":
            return known, Cost.sum(map(self._extra_cost, waste.calls))
        return known, self._cost_of(waste.calls)

    def carriers(self, result: Carried) -> int:
        """How many requests held a result."""
        return (self._request_count if result.end is None else result.end) - result.first

    def _extra_cost(self, missed: ModelCallRow) -> Cost:
        """How much more some tokens cost than they would have from the cache."""
        tokens = missed.usage.total or 0
        paid = self._cost_of([missed])
        if_cached = self._cost_of([replace(missed, usage=Usage(cache_read=tokens))])
        if paid.amount is None or if_cached.amount is None or paid.unpriced_tokens:
            return Cost(None, tokens, 0, paid.notes | if_cached.notes)
        return replace(paid, amount=paid.amount - if_cached.amount)

    def _cost_of_carrying(self, result: Carried) -> Cost:
        """Its first request sent it uncached. The others sent it as they sent the rest of their prompt."""
        end = result.first + self.carriers(result)
        first_time = self._cost_of([_one_token(self._runs[self._run_at(result.first)], is_cached=False)])
        later = self._up_to(end).less(self._up_to(result.first + 1))
        return Cost.sum([first_time, later]).times(result.tokens)

    def _run_at(self, request: int) -> int:
        return bisect_right(self._runs, request, key=lambda run: run.first) - 1

    def _up_to(self, request: int) -> Cost:
        """What one token cost in all requests before this one. Running sums keep many results from being slow."""
        index = self._run_at(request)
        within = self._unit_costs[index].times(request - self._runs[index].first)
        return Cost.sum([self._sums_before[index], within])

    @cached_property
    def _unit_costs(self) -> list[Cost]:
        return [self._cost_of([_one_token(run, is_cached=run.is_cached)]) for run in self._runs]

    @cached_property
    def _sums_before(self) -> list[Cost]:
        lengths = (following.first - run.first for run, following in pairwise(self._runs))
        costs = (unit.times(length) for unit, length in zip(self._unit_costs, lengths, strict=False))
        return list(accumulate(costs, lambda total, cost: Cost.sum([total, cost]), initial=Cost()))


def _one_token(run: Run, *, is_cached: bool) -> ModelCallRow:
    usage = Usage(cache_read=1) if is_cached else Usage(uncached_input=1)
    return ModelCallRow(None, "reply", run.provider, run.model, run.time, run.band, usage)

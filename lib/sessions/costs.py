"""Puts money beside the tokens of a session's replies."""

from collections.abc import Iterable
from typing import Protocol

from ..costs.rates import Cost, Pricing
from ..fold.model_calls import Spent
from ..fold.summary import Summary
from ..replies.workflow import StepRow, TurnRow


class Priced(Protocol):
    cost: float | None
    unpriced_tokens: int


def set_cost(reply: Priced, cost: Cost) -> None:
    reply.cost = cost.rounded
    reply.unpriced_tokens = cost.unpriced_tokens


def cost_of_spent(spent: Spent, pricing: Pricing) -> Cost:
    return pricing.cost_of(spent.provider, spent.model, spent.time, spent.usage)


def cost_of_sessions(summaries: Iterable[Summary], pricing: Pricing) -> Cost:
    return Cost.sum(cost_of_spent(spent, pricing) for summary in summaries for spent in summary.spending)


def costs_by_question(summary: Summary, numbers: Iterable[int], pricing: Pricing) -> dict[int | None, Cost]:
    """An inherited question has cost this session nothing."""
    costs: dict[int | None, Cost] = {number: Cost() for number in numbers}
    for spent in summary.spending:
        if spent.question in costs:
            costs[spent.question].add(cost_of_spent(spent, pricing))
    return costs


def price_step(step: StepRow, pricing: Pricing) -> Cost:
    """Its reply and its failed attempts."""
    cost = pricing.cost_of(step.provider, step.model, step.replied, step.usage)
    for attempt in step.attempts:
        cost.add(pricing.cost_of(step.provider, step.model, attempt.time, attempt.usage))
    set_cost(step, cost)
    return cost


def price_turn(turn: TurnRow, by_subagents: list[Spent], pricing: Pricing) -> None:
    costs = [price_step(step, pricing) for step in (*turn.all_steps(), *turn.compactions)]
    costs += [cost_of_spent(spent, pricing) for spent in by_subagents]
    set_cost(turn, Cost.sum(costs))

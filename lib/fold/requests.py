"""A session's requests whose prompt size is logged, numbered in order, and which of them lost the provider's cache."""

from bisect import bisect_right
from dataclasses import dataclass, field, replace

from .model_calls import band_of, quarter_of
from .turns import Step


@dataclass(slots=True)
class Run:
    """Successive requests of one turn, in all of which a token that was sent before costs the same."""

    first: int
    """The number of its first request. It lasts until the next run's."""
    provider: str | None
    model: str | None
    time: int | None
    band: int
    is_cached: bool


@dataclass(slots=True)
class RequestState:
    """What the next request is compared with."""

    count: int = 0
    prompt: int = 0
    provider: str | None = None
    with_cache: list[str | None] = field(default_factory=list)
    """The providers that are seen to have a cache. Some adapters leave out a count of zero."""


class Requests:
    def __init__(self, earlier: RequestState) -> None:
        self.state = replace(earlier)
        self.runs: list[Run] = []
        self._skipped = earlier.count
        self._steps: list[Step] = []
        self._of_last_run: object = None
        """The turn and the terms of the last run. A request with the same ones belongs to it."""

    def take(self, step: Step) -> None:
        """Take a step that has just replied, and set its `missed_tokens`."""
        usage, state = step.usage, self.state
        prompt = usage.prompt if usage else None
        if usage is None or not prompt:
            return
        if step.provider not in state.with_cache and (usage.cache_read is not None or usage.cache_write is not None):
            state.with_cache = [*state.with_cache, step.provider]
        cached, reusable = usage.cache_read or 0, min(state.prompt, prompt)
        if 2 * cached < reusable and (step.provider in state.with_cache or state.provider in state.with_cache):
            step.missed_tokens = reusable - cached
        self._extend_runs(step, is_cached=bool(cached) and not step.missed_tokens)
        self._steps.append(step)
        state.count, state.prompt, state.provider = state.count + 1, prompt, step.provider

    def _extend_runs(self, step: Step, *, is_cached: bool) -> None:
        terms = step.provider, step.model, quarter_of(step.replied), band_of(step.usage), is_cached
        if (step.turn, terms) != self._of_last_run:
            self._of_last_run = step.turn, terms
            self.runs.append(Run(self.state.count, *terms))

    def number_after(self, pos: int) -> int:
        """The number of the first request that was answered after this row, or will be."""
        return self._skipped + bisect_right(self._steps, pos, key=lambda step: step.reply_pos or 0)

    def step(self, number: int) -> Step | None:
        index = number - self._skipped
        return self._steps[index] if 0 <= index < len(self._steps) else None

    def before(self, step: Step) -> Step | None:
        return self.step(self.number_after(step.reply_pos or 0) - 2)

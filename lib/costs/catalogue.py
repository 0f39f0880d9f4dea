"""Other providers' rates, and the makers' list prices. `scripts/catalogue.py` writes the data."""

import json
import re
from functools import cache
from pathlib import Path
from typing import Any

from .price_file import built_in_prices
from .rates import Price, Rates

_DEEPSEEK = "deepseek-official"
_MAKERS: dict[str, str | tuple[str, ...]] = {
    "ant-ling": "",
    "anthropic": "",
    "google": "",
    "kimi-coding": "kimi-",
    "meta": "",
    "minimax": "",
    "mistral": ("codestral", "devstral", "magistral", "ministral", "mistral", "open-m", "pixtral", "voxtral"),
    "moonshotai": "",
    "openai": "",
    "xai": "",
    "xiaomi": "",
    "zai": "",
    "zai-coding-cn": "",
}
"""The providers that make models, each with how the names of its own begin: some sell others' too."""
_LOCAL = re.compile(
    r"ollama|lm[-_ ]?studio|llama[-_. ]?(cpp|server|swap)|llamafile|vllm|sglang|kobold|gpt4all|xinference|本地|本机"
    r"|model[-_ ]?runner|text[-_ ]?generation[-_ ]?webui|oobabooga|local(?!e|i[sz])|(?<![a-z])(o?mlx|jan)(?![a-z])"
    r"|127\.0\.0\.1",
    re.IGNORECASE,
)
_PASSES_ON = re.compile("cloud|proxy|gateway|relay|router|代理|中转", re.IGNORECASE)


@cache
def _data() -> Any:
    return json.loads(Path(__file__).with_name("catalogue.json").read_bytes())


def catalogue_date() -> str:
    return str(_data()["as_of"])


def _prices(tiers: list[Any]) -> list[Price]:
    return [Price("USD", Rates(*rates), prompt_above=above) for above, *rates in tiers]


def provider_prices(provider: str | None, model: str | None) -> list[Price]:
    """What a provider itself charges for a model."""
    in_table = built_in_prices().prices.get((provider, model))
    return in_table or _prices(_data()["providers"].get(provider, {}).get(model, []))


def _split(model: str) -> tuple[str, str]:
    """A reseller's prefix, such as `hf:moonshotai/`, and the name after it."""
    name = re.split("[/:]", model)[-1]
    return model.removesuffix(name), name.casefold()


def list_prices(model: str | None) -> list[Price]:
    """What the maker charges for the model with just this name."""
    _, name = _split(model or "")
    return built_in_prices().prices.get((_DEEPSEEK, name)) or _prices(_tiers_by_name().get(name, []))


@cache
def _tiers_by_name() -> dict[str, list[Any]]:
    providers = _data()["providers"]
    return {
        model.casefold(): tiers
        for maker, beginnings in _MAKERS.items()
        for model, tiers in providers[maker].items()
        if model.startswith(beginnings)
    }


def is_local(provider: str | None, model: str | None) -> bool:
    """Whether the names say that the model runs on the user's own machine."""
    prefix, _ = _split(model or "")
    return any(_LOCAL.search(name) and not _PASSES_ON.search(name) for name in (provider or "", prefix))

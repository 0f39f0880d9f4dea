"""Reads a price file, whose format is in docs/costs.md. A mistake is named by its entry and key."""

import os
import sys
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, date, datetime
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any

from ..common.times import QUARTER_HOUR
from ..fold.model_calls import BANDS
from .rates import CURRENCIES, Peak, Price, PriceList, Rates, Route

FORMAT_VERSION = 1
MAX_FILE_BYTES = 256 * 1024
_MAX_NAMES = 100
_MAX_RATE = 1e9
_MAX_HOLIDAY_DAYS = 31
_FIRST_DAY = date(1970, 1, 1)


class PriceFileError(ValueError):
    """A price file cannot be used. The message names the file, and where in it the mistake is."""


def user_price_file() -> Path:
    """Where the command line looks for the user's own rates."""
    if configured := os.environ.get("XDG_CONFIG_HOME"):
        base = Path(configured)
    elif sys.platform == "win32":
        base = Path(os.environ.get("APPDATA") or os.path.expanduser("~/AppData/Roaming"))
    else:
        base = Path(os.path.expanduser("~/Library/Application Support" if sys.platform == "darwin" else "~/.config"))
    return base / "dsh-chat-viewer" / "prices.toml"


@cache
def built_in_prices() -> PriceList:
    return read_price_file(Path(__file__).with_name("deepseek.toml"))


def read_price_file(path: Path) -> PriceList:
    """Raises PriceFileError."""
    text = _text_of(path)
    try:
        return _price_list(tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        raise PriceFileError(f"{path} is not valid TOML: {error}") from None
    except PriceFileError as mistake:
        raise PriceFileError(f"{path}: {mistake}") from None
    except (RecursionError, ValueError):
        raise PriceFileError(f"{path} holds a value that is too long or nests too deeply.") from None


def _text_of(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise PriceFileError(f"{path} cannot be read: {error.strerror}") from None
    if len(data) > MAX_FILE_BYTES:
        raise PriceFileError(f"{path} is larger than a price file may be ({MAX_FILE_BYTES // 1024} KB).")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise PriceFileError(f"{path} is not UTF-8. Save it in that encoding.") from None


@dataclass(frozen=True, slots=True)
class _Place:
    """Where a value stands: in which `[[price]]`, if any, and under which keys."""

    price: int | None = None
    keys: tuple[str, ...] = ()

    def at(self, key: str) -> "_Place":
        return _Place(self.price, (*self.keys, key))

    def wrong(self, problem: str) -> PriceFileError:
        keys = ".".join(self.keys)
        if self.price is None:
            return PriceFileError(f"{keys} {problem}.")
        entry = f"[[price]] number {self.price + 1}"
        return PriceFileError(f"in {entry}, {keys} {problem}." if keys else f"{entry} {problem}.")


def _price_list(document: dict[str, Any]) -> PriceList:
    top = _Place()
    if type(document.get("version")) is not int or document["version"] != FORMAT_VERSION:
        raise top.at("version").wrong(f"must be {FORMAT_VERSION}, the only one that this viewer reads")
    _table(document, top, ["version", "as_of", "cny_per_usd", "holidays", "price"])
    as_of = document.get("as_of")
    if as_of is not None and type(as_of) is not date:
        raise top.at("as_of").wrong("must be a day such as 2026-12-26, without quotes")
    entries = document.get("price", [])
    if type(entries) is not list:
        raise top.at("price").wrong("must be written [[price]]")
    ratio = _ratio(document["cny_per_usd"], top.at("cny_per_usd")) if "cny_per_usd" in document else None
    holidays = _holidays(document.get("holidays", []), top.at("holidays"))
    prices: dict[Route, list[Price]] = {}
    seen = set()
    for index, entry in enumerate(entries):
        for (provider, model), price in _prices(entry, _Place(index), holidays):
            key = provider, model, price.currency, price.start, price.prompt_above
            if key in seen:
                raise _Place(index).wrong(f"repeats an earlier one for {provider} / {model}")
            seen.add(key)
            prices.setdefault((provider, model), []).append(price)
    return PriceList(as_of, prices, ratio)


def _prices(value: object, place: _Place, holidays: frozenset[int]) -> Iterable[tuple[Route, Price]]:
    entry = _table(value, place, ["providers", "models", "from", "prompt_above", "usd", "cny", "peak"])
    providers = _names(entry.get("providers"), place.at("providers"))
    models = _names(entry.get("models"), place.at("models"))
    start = _start(entry["from"], place.at("from")) if "from" in entry else None
    peak = _peak(entry["peak"], place.at("peak"), holidays) if "peak" in entry else None
    above = entry.get("prompt_above", 0)
    if type(above) is not int or above not in BANDS:
        raise place.at("prompt_above").wrong(f"must be one of {', '.join(map(str, BANDS))}")
    keys = {currency: currency.lower() for currency in CURRENCIES if currency.lower() in entry}
    if not keys:
        raise place.wrong("needs rates in usd or cny")
    prices = [Price(currency, _rates(entry[key], place.at(key)), start, peak, above) for currency, key in keys.items()]
    return product(product(providers, models), prices)


def _table(value: object, place: _Place, keys: Iterable[str]) -> dict[str, Any]:
    """The value as a table. An unknown key is refused, so that a misspelt one does not pass for a missing one."""
    known = list(keys)
    if type(value) is not dict:
        raise place.wrong(f"must be a table with the keys {', '.join(known)}")
    for key in value:
        if key not in known:
            raise place.at(key).wrong(f"is unknown. The keys here are {', '.join(known)}")
    return value


def _names(value: object, place: _Place) -> list[str]:
    names = [value] if type(value) is str else value
    if type(names) is not list or not 0 < len(names) <= _MAX_NAMES or not all(type(name) is str for name in names):
        raise place.wrong(f"must be a name in quotes, or a list of up to {_MAX_NAMES}")
    return list(dict.fromkeys(names))


def _number(value: object, place: _Place) -> float:
    if (type(value) is not int and type(value) is not float) or not 0 <= value <= _MAX_RATE:
        raise place.wrong("must be a number from 0 on, without quotes")
    return value


def _rates(value: object, place: _Place) -> Rates:
    table = _table(value, place, Rates._fields)
    return Rates(**{key: _number(rate, place.at(key)) for key, rate in table.items()})


def _start(value: object, place: _Place) -> int:
    if type(value) is date:
        value = datetime(value.year, value.month, value.day, tzinfo=UTC)
    if type(value) is not datetime or value.tzinfo is None:
        raise place.wrong("must be a day, or a time with its zone such as 2026-08-16T16:00:00Z, without quotes")
    start = int(value.timestamp() * 1000)
    if start % QUARTER_HOUR:
        raise place.wrong("must be a whole quarter of an hour")
    return start


def _ratio(value: object, place: _Place) -> float:
    if (ratio := _number(value, place)) < 1 / _MAX_RATE:
        raise place.wrong("must be more than 0")
    return ratio


def _holidays(spans: object, place: _Place) -> frozenset[int]:
    if type(spans) is not list or not all(map(_is_span_of_days, spans)):
        raise place.wrong("must list first and last days, at most a month apart, such as [[2026-10-01, 2026-10-07]]")
    numbered = [[(day - _FIRST_DAY).days for day in span] for span in spans]
    return frozenset(day for first, last in numbered for day in range(first, last + 1))


def _is_span_of_days(span: object) -> bool:
    if type(span) is not list or [type(day) for day in span] != [date, date]:
        return False
    return bool(0 <= (span[1] - span[0]).days <= _MAX_HOLIDAY_DAYS)


def _peak(value: object, place: _Place, holidays: frozenset[int]) -> Peak:
    table = _table(value, place, ["factor", "hours", "weekends"])
    weekends = table.get("weekends", False)
    if type(weekends) is not bool:
        raise place.at("weekends").wrong("must be true or false")
    spans = table.get("hours")
    if type(spans) is not list or not all(map(_is_span_of_hours, spans)):
        raise place.at("hours").wrong("must list spans of whole hours in UTC, such as [[1, 4], [6, 10]]")
    hours = frozenset(hour for first, end in spans for hour in range(first, end))
    return Peak(_number(table.get("factor"), place.at("factor")), hours, weekends, holidays)


def _is_span_of_hours(span: object) -> bool:
    return type(span) is list and [type(hour) for hour in span] == [int, int] and 0 <= span[0] < span[1] <= 24

"""The user's price file, followed as it changes, and entries for it."""

import json
import os
import threading
import time
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from ..common.periods import QueryError
from ..home.folders import stamp_of
from .catalogue import catalogue_date
from .price_file import FORMAT_VERSION, PriceFileError, read_price_file, user_price_file
from .pricing import Pricing
from .rates import CURRENCIES, Currency, Peak, PriceList, Route


@dataclass(slots=True)
class PriceHelp:
    """What it takes to correct some models' prices."""

    path: str
    exists: bool
    entries: str
    """TOML to add to the file, with the rates that are used now."""
    cny_per_usd: float
    catalogue_as_of: str


class OwnPrices:
    """The rates in force. A mistake in the file raises PriceFileError at first; later, the last good rates stay."""

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._lock = threading.Lock()
        self.mistake: str | None = None
        self._stamp = stamp_of(str(path)) if path else None
        self._use(self._read())

    def _read(self) -> PriceList:
        is_optional = self._path == user_price_file().absolute()
        if self._path is None or (is_optional and not os.path.exists(self._path)):
            return PriceList()
        return read_price_file(self._path)

    def _use(self, own: PriceList) -> None:
        self._pricings = {currency: Pricing(own, currency) for currency in CURRENCIES}
        self.revision = f"{zlib.crc32(ascii((own.prices, own.cny_per_usd)).encode()):x}"
        """A value that changes with the rates."""

    def look_again(self) -> None:
        if self._path is None:
            return
        with self._lock:
            stamp = stamp_of(str(self._path))
            # With a mistake it is read each time: it may have been locked by the editor that saved it.
            if stamp == self._stamp and self.mistake is None:
                return
            self._stamp = stamp
            try:
                self._use(self._read())
                self.mistake = None
            except PriceFileError as mistake:
                self.mistake = str(mistake)

    def pricing(self, currency: Currency) -> Pricing:
        """Raises QueryError."""
        if currency not in CURRENCIES:
            raise QueryError(f"currency must be one of {', '.join(CURRENCIES)}.")
        self.look_again()
        return self._pricings[currency]

    def help_for(self, routes: Iterable[Route], currency: Currency) -> PriceHelp:
        pricing = self.pricing(currency)
        path = self._path or user_price_file()
        stamp = stamp_of(str(path))
        head = [] if stamp and stamp.size else [f"version = {FORMAT_VERSION}\n"]
        entries = [each for route in dict.fromkeys(routes) if None not in route for each in _entries(route, pricing)]
        text = "\n".join(head + entries) if entries else ""
        return PriceHelp(str(path), stamp is not None, text, pricing.cny_per_usd, catalogue_date())


def _entries(route: Route, pricing: Pricing) -> list[str]:
    """An entry for each tier. Pasted unchanged, they give today's rates, and no price where there was none."""
    provider, model = map(_toml_string, route)
    head, currency = f"[[price]]\nproviders = {provider}\nmodels = {model}\n", pricing.currency.lower()
    entries = []
    for quote in pricing.quotes_at(route, int(time.time() * 1000)):
        price = quote.price
        rates = (f"{kind} = {round(rate, 4):g}" for kind, rate in quote.rates._asdict().items() if rate is not None)
        tier = f"prompt_above = {price.prompt_above}\n" if price.prompt_above else ""
        entries.append(f"{head}{tier}{currency} = {{ {', '.join(rates)} }}\n{_peak_line(price.peak)}")
    return entries or [f"{head}{currency} = {{}}  # {{ input = 1, cache_read = 0.1, cache_write = 1, output = 4 }}\n"]


def _peak_line(peak: Peak | None) -> str:
    if peak is None:
        return ""
    firsts = [hour for hour in sorted(peak.hours) if hour - 1 not in peak.hours]
    ends = [hour + 1 for hour in sorted(peak.hours) if hour + 1 not in peak.hours]
    hours = [list(span) for span in zip(firsts, ends, strict=True)]
    return f"peak = {{ factor = {peak.factor:g}, hours = {hours}, weekends = {json.dumps(peak.weekends)} }}\n"


def _toml_string(text: str | None) -> str:
    """A name from a log as a TOML string. All that is not printable is escaped, so that what is pasted was seen."""
    quoted = json.dumps(text, ensure_ascii=False)
    return "".join(each if each.isprintable() else f"\\U{ord(each):08x}" for each in quoted)

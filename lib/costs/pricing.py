"""Which rates hold for a model call, and what its tokens cost by them."""

from collections.abc import Iterable
from dataclasses import dataclass

from ..fold.model_calls import BANDS, ModelCallRow
from ..replies.money import Cost, PriceNote, PriceReason
from .catalogue import is_local, list_prices, provider_prices
from .price_file import built_in_prices
from .rates import Currency, Price, PriceList, Rates, Route

_TOKENS_PER_RATE = 1_000_000


@dataclass(frozen=True, slots=True)
class Quote:
    """A price in the currency that was asked for."""

    price: Price
    rates: Rates
    estimates: frozenset[PriceNote]
    """Why it is only an estimate, if it is."""


@dataclass(frozen=True, slots=True)
class _Offer:
    """All quotes for one provider's model, in the order in which they are tried."""

    quotes: list[Quote]
    if_none: frozenset[PriceNote]
    if_lacking: frozenset[PriceNote]

    def quote_for(self, time: int | None, band: int) -> Quote | None:
        for quote in self.quotes:
            price = quote.price
            if time is None and price.depends_on_time:
                return None
            if price.prompt_above <= band and (price.start is None or price.start <= (time or 0)):
                return quote
        return None


class Pricing:
    """Prices in one currency: the user's own, else the provider's, else the maker's list price."""

    def __init__(self, own: PriceList, currency: Currency) -> None:
        self.currency = currency
        self._own = own
        self._offers: dict[Route, _Offer] = {}

    def cost_of(self, calls: Iterable[ModelCallRow]) -> Cost:
        """The one function that turns tokens into money."""
        cost = Cost()
        for call in calls:
            usage, time = call.usage, call.time
            offer = self._offers.get((call.provider, call.model)) or self._offer(call.provider, call.model)
            quote = offer.quote_for(time, call.band)
            if quote is None:
                cost.add_unpriced(usage.total or 0, offer.if_none)
                continue
            factor = quote.price.peak.factor_at(time) if quote.price.peak and time is not None else 1
            counts = usage.uncached_input, usage.cache_read, usage.cache_write, usage.output
            for tokens, rate in zip(counts, quote.rates, strict=True):
                if tokens and rate is None:
                    cost.add_unpriced(tokens, offer.if_lacking)
                elif tokens and rate is not None:
                    cost.amount = (cost.amount or 0) + tokens * rate * factor / _TOKENS_PER_RATE
                    if quote.estimates:
                        cost.add_estimated(tokens, quote.estimates)
        return cost

    def quotes_at(self, route: Route, time: int) -> list[Quote]:
        """The quotes in force, one for each tier, from the smallest prompts on."""
        offer = self._offer(*route)
        return list(dict.fromkeys(filter(None, (offer.quote_for(time, band) for band in BANDS))))

    def _offer(self, provider: str | None, model: str | None) -> _Offer:
        def notes(*reasons: PriceReason) -> frozenset[PriceNote]:
            return frozenset(PriceNote(provider, model, reason) for reason in reasons)

        quotes = self._quotes(self._own.prices.get((provider, model), []), notes(), notes("converted"))
        lack: PriceReason = "no_price"
        if prices := provider_prices(provider, model):
            quotes += self._quotes(prices, notes(), notes("converted"))
        elif is_local(provider, model):
            lack = "local"
        else:
            quotes += self._quotes(list_prices(model), notes("list_price"), notes("list_price", "converted"))
        offer = self._offers[provider, model] = _Offer(quotes, notes(lack), notes("no_rate"))
        return offer

    def _quotes(self, prices: list[Price], as_is: frozenset[PriceNote], converted: frozenset[PriceNote]) -> list[Quote]:
        """One source's prices: first those in this currency, and of those the latest and the highest tier first."""

        def precedence(price: Price) -> tuple[bool, float, int]:
            start = float("-inf") if price.start is None else price.start
            return price.currency == self.currency, start, price.prompt_above

        return [
            Quote(price, price.rates, as_is)
            if price.currency == self.currency
            else Quote(price, self._converted(price.rates), converted)
            for price in sorted(prices, key=precedence, reverse=True)
        ]

    @property
    def cny_per_usd(self) -> float:
        return self._own.cny_per_usd or built_in_prices().cny_per_usd or 1

    def _converted(self, rates: Rates) -> Rates:
        factor = self.cny_per_usd if self.currency == "CNY" else 1 / self.cny_per_usd
        return Rates(*(None if rate is None else rate * factor for rate in rates))

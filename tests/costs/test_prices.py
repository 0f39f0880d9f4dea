"""What a model call costs, and the price file."""

from datetime import datetime

import pytest

from lib.costs.price_file import PriceFileError, built_in_prices, read_price_file
from lib.costs.pricing import Pricing
from lib.costs.rates import PriceList
from lib.dsh import Usage
from lib.fold.model_calls import ModelCallRow

from ..support import run_cli, simple_log

MILLION = 1_000_000


def at(text):
    return int(datetime.fromisoformat(f"{text}+00:00").timestamp() * 1000)


def call(provider, model, time, usage):
    return [ModelCallRow(1, "reply", provider, model, time, 0, usage)]


def rates(pricing, model, time, provider="deepseek-official"):
    """The cost of a million cached, uncached and output tokens."""
    usages = Usage(cache_read=MILLION), Usage(uncached_input=MILLION), Usage(output=MILLION, reasoning=MILLION)
    return tuple(pricing.cost_of(call(provider, model, time and at(time), usage)).rounded for usage in usages)


@pytest.mark.parametrize(
    ("model", "time", "usd", "cny"),
    [
        ("deepseek-v4-flash", "2026-08-14T02:00", (0.0028, 0.14, 0.28), (0.02, 1, 2)),
        ("deepseek-v4-pro", "2026-08-16T15:59", (0.003625, 0.435, 0.87), (0.025, 3, 6)),
        ("deepseek-v4-pro", "2026-08-16T16:00", (0.022, 0.66, 1.98), (0.15, 4.5, 13.5)),
        ("deepseek-v4-flash", "2026-08-17T00:59", (0.007, 0.22, 0.66), (0.05, 1.5, 4.5)),
        ("deepseek-v4-flash", "2026-08-17T01:00", (0.014, 0.44, 1.32), (0.1, 3, 9)),
        ("deepseek-v4-flash", "2026-08-22T02:00", (0.014, 0.44, 1.32), (0.1, 3, 9)),
        ("deepseek-v4-flash", "2026-08-29T02:00", (0.007, 0.22, 0.66), (0.05, 1.5, 4.5)),
        ("deepseek-v4-flash-vision-exp", "2026-09-10T03:59", (0.014, 0.44, 1.32), (0.1, 3, 9)),
        ("deepseek-flash", "2026-09-10T04:00", (0.003, 0.15, 0.6), (0.02, 1, 4)),
        ("deepseek-flash", "2026-12-25T09:59", (0.006, 0.3, 1.2), (0.04, 2, 8)),
        ("deepseek-flash", "2026-12-25T10:00", (0.003, 0.15, 0.6), (0.02, 1, 4)),
        ("deepseek-flash", "2026-12-27T06:00", (0.003, 0.15, 0.6), (0.02, 1, 4)),
        ("deepseek-flash", "2026-09-30T02:00", (0.006, 0.3, 1.2), (0.04, 2, 8)),
        ("deepseek-flash", "2026-10-01T02:00", (0.003, 0.15, 0.6), (0.02, 1, 4)),
        ("deepseek-flash", "2026-10-07T09:59", (0.003, 0.15, 0.6), (0.02, 1, 4)),
        ("deepseek-flash", "2026-10-08T01:00", (0.006, 0.3, 1.2), (0.04, 2, 8)),
        ("deepseek-flash", "2026-10-10T02:00", (0.003, 0.15, 0.6), (0.02, 1, 4)),
        ("deepseek-v4-pro", "2027-06-09T06:00", (0.022, 0.66, 1.98), (0.15, 4.5, 13.5)),
        ("deepseek-v4-pro", "2026-12-28T06:00", (0.044, 1.32, 3.96), (0.3, 9, 27)),
    ],
)
def test_deepseek_s_rates_by_day_and_hour(model, time, usd, cny):
    assert rates(Pricing(PriceList(), "USD"), model, time) == usd
    assert rates(Pricing(PriceList(), "CNY"), model, time, "deepseek-account") == cny


@pytest.mark.parametrize(
    ("provider", "model", "time", "expected"),
    [
        ("deepseek-official", "deepseek-v5", at("2026-12-26T12:00"), (None, 3 * MILLION)),
        ("deepseek-official", "deepseek-flash", None, (None, 3 * MILLION)),
        ("deepseek-official", "deepseek-flash", at("2026-12-26T12:00"), (0.15, 2 * MILLION)),
    ],
)
def test_tokens_with_no_price_are_counted_not_guessed(provider, model, time, expected):
    usage = Usage(uncached_input=MILLION, cache_write=2 * MILLION)
    cost = Pricing(PriceList(), "USD").cost_of(call(provider, model, time, usage))
    assert (cost.rounded, cost.unpriced_tokens) == expected


OWN = """version = 1

[[price]]
providers = "reseller"
models = ["big"]
usd = { input = 2, cache_read = 1, output = 3 }

[[price]]  # a discount
providers = ["deepseek-official"]
models = "deepseek-flash"
from = 2026-12-01

[price.usd]
input = 0
output = 0.5
"""


@pytest.mark.parametrize("saved", [OWN, "\ufeff" + OWN.replace("\n", "\r\n\r\n").replace(" = ", "=")])
def test_a_user_s_file_adds_rates_and_overrides_them_from_its_date(tmp_path, saved):
    (tmp_path / "p.toml").write_bytes(saved.encode())
    own = read_price_file(tmp_path / "p.toml")
    usd, cny = Pricing(own, "USD"), Pricing(own, "CNY")
    assert rates(usd, "big", None, "reseller") == (1, 2, 3)
    assert rates(cny, "big", None, "reseller") == (6.78, 13.56, 20.34)
    assert rates(usd, "deepseek-flash", "2026-11-30T23:59") == (0.003, 0.15, 0.6)
    assert rates(usd, "deepseek-flash", "2026-12-01T02:00") == (None, 0, 0.5)
    assert rates(cny, "deepseek-flash", "2026-12-01T12:00") == (None, 0, 3.39)


def test_the_file_s_own_ratio_converts_both_ways(tmp_path):
    (tmp_path / "p.toml").write_text("cny_per_usd = 8\n" + OWN.replace("usd = {", "cny = {"), encoding="utf-8")
    own = read_price_file(tmp_path / "p.toml")
    assert rates(Pricing(own, "USD"), "big", None, "reseller") == (0.125, 0.25, 0.375)
    assert rates(Pricing(own, "CNY"), "kimi-k3", None, "moonshotai") == (2.4, 24, 120)


def test_the_built_in_ratio_is_what_deepseek_s_two_lists_imply():
    def latest(currency):
        pricing = Pricing(PriceList(), currency)
        return sum(sum(rates(pricing, model, "2099-01-01T00:00")) for model in ("deepseek-flash", "deepseek-v4-pro"))

    assert built_in_prices().cny_per_usd == round(latest("CNY") / latest("USD"), 2)


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("version = 1", "version = 2", ": version must be 1"),
        ("version = 1", "version = 1\ncny_per_usd = 0", ": cny_per_usd must be more than 0"),
        ("version = 1", "version = 1\nholidays = [2026-10-01]", ": holidays must list first and last days"),
        ("version = 1", "", ": version must be 1"),
        ("input = 2", "input = -2", "in [[price]] number 1, usd.input must be a number"),
        ("input = 2", "input = nan", "in [[price]] number 1, usd.input must be a number"),
        ("input = 2", "imput = 2", "in [[price]] number 1, usd.imput is unknown"),
        ("input = 0", 'input = "0"', "number 2, usd.input must be a number"),
        ("output = 0.5", "output = true", "number 2, usd.output must be a number"),
        ('models = "deepseek-flash"', "", "number 2, models must be a name"),
        ("from = 2026-12-01", "from = 2026-12-01T08:00:00", "number 2, from must be a day"),
        ("from = 2026-12-01", "from = 2026-12-01T08:01:00Z", "number 2, from must be a whole quarter"),
        ("from = 2026-12-01", "peak = { factor = 2, hours = [[4, 1]] }", "number 2, peak.hours must list"),
        ("usd = {", "eur = {", "in [[price]] number 1, eur is unknown"),
        ("usd = { input = 2, cache_read = 1, output = 3 }", "", "[[price]] number 1 needs rates"),
        ("[[price]]\n", "[[prices]]\n", ": prices is unknown"),
        ('["big"]', "[big]", "(at line 5, column 11)"),
        ("output = 0.5\n", "output =", "(at end of document)"),
    ],
)
def test_a_mistake_is_named_by_its_entry_and_key(tmp_path, old, new, expected):
    (tmp_path / "p.toml").write_text(OWN.replace(old, new), encoding="utf-8")
    with pytest.raises(PriceFileError) as error:
        read_price_file(tmp_path / "p.toml")
    assert expected in str(error.value)


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (OWN.encode("utf-16"), "is not UTF-8"),
        (b"#" * 300_000, "is larger than"),
        (b"a=" + b"[" * 5000, "too deeply"),
        ((OWN + OWN.removeprefix("version = 1")).encode(), "[[price]] number 3 repeats"),
    ],
    ids=["UTF-16", "large", "deep", "repeated"],
)
def test_a_file_that_cannot_be_used_says_why(tmp_path, data, expected):
    (tmp_path / "p.toml").write_bytes(data)
    with pytest.raises(PriceFileError) as error:
        read_price_file(tmp_path / "p.toml")
    assert expected in str(error.value)


def test_the_commands_read_the_user_s_file_unless_another_is_named(home, tmp_path):
    simple_log().write(home)
    own = tmp_path / "user-config" / "dsh-chat-viewer" / "prices.toml"
    own.parent.mkdir(parents=True)
    own.write_text("version = 7")
    (tmp_path / "p.toml").write_text(OWN)
    refused = run_cli("usage", "--home", home)
    assert (refused.returncode, refused.stderr.startswith(f"{own}: version")) == (2, True)
    assert run_cli("usage", "--home", home, "--prices", tmp_path / "p.toml").returncode == 0
    assert "cannot be read" in run_cli("--prices", tmp_path / "none.toml", "--home", home).stderr
    assert run_cli("check", "--home", home).returncode == 0

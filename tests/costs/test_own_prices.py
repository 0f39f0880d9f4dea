"""The price file while the viewer runs, and the entries that it offers for it."""

import json
import tomllib
from datetime import UTC, datetime

import pytest

from lib.demo.builder import LogBuilder
from lib.dsh import Home, user_price_file

from .test_catalogue import spent


def save(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def test_the_file_is_followed_as_it_comes_goes_wrong_and_goes(home):
    spent("shop", "gpt-5.6-terra").write(home)
    path = user_price_file()
    with Home(home, prices=path) as viewer:

        def state():
            total, changes = viewer.usage().total, viewer.changes()
            return total.cost, total.estimated_tokens, changes.prices, changes.price_mistake

        before = state()
        assert before[:2] == (0.036, 31_000)

        entries = viewer.price_help([("shop", "gpt-5.6-terra")]).entries
        save(path, entries.replace("output = 12", "output = 2"))
        corrected = state()
        assert (corrected[:2], corrected[3]) == ((0.026, 0), None)
        assert corrected[2] != before[2]
        assert "version" not in viewer.price_help([("shop", "other")]).entries

        save(path, entries.replace("output", "outptu"))
        assert state()[:3] == corrected[:3]
        assert "usd.outptu is unknown" in state()[3]

        path.unlink()
        assert state() == before


@pytest.mark.parametrize(
    ("model", "tokens", "cost"),
    [
        ("gpt-5.6-sol", 400_000, 3.2),
        ("gpt-5.6-sol", 100_000, 0.4),
        ("deepseek-v4-flash", 10**6, 0.3),
        ("mine", 5, None),
    ],
)
def test_an_entry_that_is_pasted_unchanged_keeps_tiers_peak_hours_and_the_lack_of_a_price(home, model, tokens, cost):
    at_a_peak = int(datetime(2026, 12, 22, 2, tzinfo=UTC).timestamp() * 1000)
    log = LogBuilder("s", time=at_a_peak, provider="shop", model=model)
    log.ask("Go.").reply("Done.", usage={"inputTokens": tokens}).end().write(home)
    with Home(home, prices=user_price_file()) as viewer:
        assert viewer.usage().total.cost == pytest.approx(cost)
        save(user_price_file(), viewer.price_help([("shop", model)]).entries)
        total = viewer.usage().total
        assert (total.cost, total.estimated_tokens, viewer.changes().price_mistake) == (pytest.approx(cost), 0, None)


@pytest.mark.parametrize("name", ['a"\n[[price]]', "模型\\x", "\x1b[31m\x7f\u202e", "𝕏"])
def test_an_entry_holds_any_logged_id_as_text(home, serve, name):
    reply = serve(home).get("prices", models=json.dumps([[name, name]]), currency="CNY")
    (entry,) = tomllib.loads(reply["entries"])["price"]
    assert entry == {"providers": name, "models": name, "cny": {}}
    assert all(line.isprintable() for line in reply["entries"].splitlines())
    assert (reply["path"], reply["exists"]) == (str(user_price_file()), False)


@pytest.mark.parametrize("models", ["x", "{}", '[["a"]]', '[["a", 1]]'])
def test_the_route_refuses_other_models_than_pairs(home, serve, models):
    assert serve(home).ask("prices", models=models).status == 400

"""Prices for other providers' models, with no set-up. The rates are those of pi-ai's own files."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import lib.costs
from lib.demo.builder import LogBuilder
from lib.dsh import Home
from lib.fold.model_calls import BANDS
from scripts.catalogue import RELEASE, catalogue_text

from ..support import run_cli
from .test_prices import MILLION, at

CATALOGUE = json.loads(Path(lib.costs.__file__).with_name("catalogue.json").read_text(encoding="utf-8"))
ROOT = Path(__file__).parents[2]
A_SATURDAY = at("2026-12-26T12:00")
USAGE = {"inputTokens": 10_000, "cacheReadTokens": 20_000, "outputTokens": 1000}


def spent(provider, model, *usages, sid="s"):
    log = LogBuilder(sid, time=A_SATURDAY, provider=provider, model=model).ask("Go.")
    for usage in usages or [USAGE]:
        log.reply("Done.", usage=usage)
    return log.end()


def total_of(home, currency="USD"):
    with Home(home) as viewer:
        return viewer.usage(currency=currency).total


@pytest.mark.parametrize(
    ("provider", "model", "cost", "reasons"),
    [
        ("openai", "gpt-5.6-terra", 0.036, []),
        ("amazon-bedrock", "us.openai.gpt-5.6-terra", 0.0396, []),
        ("opencode-go", "deepseek-v4-pro", 0.00902, []),
        ("deepseek", "deepseek-flash", 0.00216, []),
        ("my-reseller", "gpt-5.6-terra", 0.036, ["list_price"]),
        ("my-reseller", "GPT-5.6-Sol", 0.068, ["list_price"]),
        ("opencode-go", "deepseek-v4-flash", 0.00216, ["list_price"]),
        ("synthetic", "hf:moonshotai/Kimi-K3", 0.051, ["list_price"]),
        ("qwen-token-plan", "glm-5.2", 0.0236, ["list_price"]),
        ("ollama-cloud", "kimi-k3", 0.051, ["list_price"]),
        ("local-proxy", "kimi-k3", 0.051, ["list_price"]),
        ("janus", "kimi-k3", 0.051, ["list_price"]),
        ("qwen-token-plan", "qwen3.8-max", None, ["no_price"]),
        ("my-reseller", "gpt-5.6", None, ["no_price"]),
        ("my-reseller", "gpt-5.6-terra-fast", None, ["no_price"]),
        ("my-reseller", "deepseek-v4-flash:free", None, ["no_price"]),
        ("my-reseller", "zai-glm-5-2", None, ["no_price"]),
        ("ollama", "deepseek-v4-flash", None, ["local"]),
        ("myLocalModels", "deepseek-v4-flash", None, ["local"]),
        ("本机", "deepseek-v4-flash", None, ["local"]),
        ("docker-model-runner", "deepseek-v4-flash", None, ["local"]),
        ("LM Studio", "moonshotai/kimi-k3", None, ["local"]),
        ("my-llama.cpp", "glm-5.2", None, ["local"]),
        ("litellm", "ollama/glm-5.2", None, ["local"]),
    ],
)
def test_a_call_has_its_providers_rate_else_its_makers(home, provider, model, cost, reasons):
    spent(provider, model).write(home)
    total = total_of(home)
    assert (total.cost, [note.reason for note in total.price_notes]) == (cost, reasons)
    assert total.estimated_tokens == (31_000 if reasons == ["list_price"] else 0)
    assert total.unpriced_tokens == (31_000 if cost is None else 0)


def test_a_tier_goes_by_each_requests_whole_prompt(home):
    at_the_limit = {"inputTokens": 2000, "cacheReadTokens": 270_000, "outputTokens": 1000}
    above = {**at_the_limit, "inputTokens": 2001}
    spent("openai", "gpt-5.6-terra", at_the_limit, at_the_limit, above).write(home)
    low, high = (2000 * 2 + 270_000 * 0.2 + 1000 * 12) / MILLION, (2001 * 4 + 270_000 * 0.4 + 1000 * 18) / MILLION
    assert total_of(home).cost == pytest.approx(2 * low + high)
    with Home(home) as viewer:
        (turn,) = viewer.session("s").workflow().turns
    assert [step.cost for step in turn.steps] == pytest.approx([low, low, high])


def test_a_dollar_rate_is_converted_and_counts_as_estimated(home):
    spent("openai", "gpt-5.6-terra").write(home)
    spent("deepseek-official", "deepseek-flash", sid="own").write(home)
    total = total_of(home, "CNY")
    assert (total.cost, total.estimated_tokens) == (pytest.approx(0.036 * 6.78 + 0.0144), 31_000)
    assert [(note.provider, note.reason) for note in total.price_notes] == [("openai", "converted")]


def test_a_kind_of_token_that_the_catalogue_has_no_rate_for_is_not_free(home):
    spent("moonshotai", "kimi-k3", {"inputTokens": 1000, "cacheWriteTokens": 500}).write(home)
    total = total_of(home)
    assert (total.cost, total.unpriced_tokens, total.price_notes[0].reason) == (0.003, 500, "no_rate")


def test_the_command_marks_an_estimate_and_says_why(home):
    spent("my-reseller", "gpt-5.6-terra").write(home)
    done = run_cli("usage", "--home", home)
    assert done.stdout.splitlines()[-1].endswith("≈ 0.0360")
    assert "my-reseller / gpt-5.6-terra is at its maker's list price" in done.stderr


def test_calls_are_summed_only_within_the_tiers_of_every_model():
    models = [tiers for provider in CATALOGUE["providers"].values() for tiers in provider.values()]
    assert {tier[0] for tiers in models for tier in tiers} == set(BANDS)


def test_the_notices_name_the_catalogues_release_and_date():
    notices = (ROOT / "THIRD_PARTY_NOTICES.md").read_text(encoding="utf-8")
    assert CATALOGUE["source"] == RELEASE
    assert RELEASE in notices
    assert CATALOGUE["as_of"] in notices


def test_the_script_keeps_chat_models_that_have_a_price():
    rates = {"input": 1, "output": 4, "cacheRead": 0.1, "cacheWrite": 0}
    models = [
        {"id": "tiered", "cost": {**rates, "tiers": [{**rates, "input": 2, "inputTokensAbove": 200_000}]}},
        {"id": "plan", "cost": dict.fromkeys(rates, 0)},
        {"id": "painter", "type": "image", "cost": rates},
    ]
    files = {".manifest": {"generatedAt": "2026-10-15T19:00:55Z"}, "p": {"api": {each["id"]: each for each in models}}}
    made = json.loads(catalogue_text(files))
    assert made["providers"] == {"p": {"tiered": [[0, 1, 0.1, None, 4], [200_000, 2, 0.1, None, 4]]}}


def test_the_catalogue_is_not_read_for_deepseeks_own_models(home):
    spent("deepseek-official", "deepseek-flash").write(home)
    program = (
        "import sys; opened = []; sys.addaudithook(lambda name, args: name == 'open' and opened.append(str(args[0])))\n"
        "from lib.dsh import Home; assert Home(sys.argv[1]).usage().total.cost\n"
        "print([path for path in opened if path.endswith('catalogue.json')])"
    )
    done = subprocess.run([sys.executable, "-c", program, home], cwd=ROOT, capture_output=True, text=True, check=True)
    assert done.stdout.strip() == "[]"

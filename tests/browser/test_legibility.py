"""Contrast of at least 4.5:1, no text under 12px, and a name for every control."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from lib.demo.builder import LogBuilder

from .samples import every_card

AUDIT = (Path(__file__).parent / "audit.js").read_text(encoding="utf-8")


def audit(page):
    for _ in range(4):  # folds inside folds
        page.evaluate("for (const fold of document.querySelectorAll('details')) fold.open = true")
        page.wait_for_timeout(150)
    page.evaluate(f"() => {{ {AUDIT} }}")
    result = page.evaluate("audit()")
    assert result["measured"] > 30
    assert result["problems"] == []


@pytest.mark.parametrize(("theme", "locale"), [("light", "en-US"), ("dark", "zh-CN")])
def test_every_state_is_legible(home, show, theme, locale):
    log, child = every_card(home)
    for end in "completed", "aborted", "blocked", "max-tokens", "interrupted":
        log.ask(end).reply("lost").end(end)
    page = show(log.ask("running"), child, LogBuilder("blank"), at="/2", live=True, theme=theme, locale=locale)
    page.locator(".calls > summary").click()
    expect(page.locator(".card").first).to_be_visible()
    audit(page)
    page.locator(".modes button").last.click()
    page.locator(".run").first.click()
    expect(page.locator(".card:not(.stand-in)").first).to_be_visible()
    audit(page)
    page.locator(".modes button").first.click()
    page.locator("#questions input[type=search]").fill("quote")
    page.locator(".hit").click()
    expect(page.locator("mark.current")).to_be_visible()
    audit(page)
    page.locator(".tabs a").nth(1).click()
    page.locator(".step > summary").click()
    expect(page.locator(".request")).to_be_visible()
    audit(page)
    page.locator(".tabs a").nth(2).click()
    page.locator(".session-bar button").nth(1).click()
    expect(page.locator(".finding").first).to_be_visible()
    audit(page)

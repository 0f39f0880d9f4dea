"""Best match first, a hit for each call, and the hand-over, in the page."""

import pytest
from playwright.sync_api import expect

from lib.demo.builder import LogBuilder, Tool

from ..activity.test_actions import bash
from ..search.test_ranking import TABLE
from ..support import put

DAY = 86_400_000


def search(page, text):
    page.get_by_role("searchbox", name="Search", exact=True).fill(text)
    return page.locator(".hit")


def test_the_best_match_comes_first_and_the_newest_is_a_click_away(show):
    old = LogBuilder("old").exchange("Why is the cache cold?", "No idea.").exchange("And?", "Old cache.")
    page = show(old, LogBuilder("new", time=old.time + DAY).exchange("Why slow?", "New cache."))
    snippets = search(page, "cache").locator(".snippet")
    expect(snippets).to_have_text(["Why is the cache cold?", "New cache.", "Old cache."])
    page.get_by_role("button", name="Best first").click()
    by_date = ["New cache.", "Why is the cache cold?", "Old cache."]
    expect(snippets).to_have_text(by_date)
    page.reload()
    expect(snippets).to_have_text(by_date)
    expect(page.get_by_role("button", name="Newest first")).to_be_visible()


def test_each_call_is_a_hit_that_opens_its_own_card(show):
    tools = [
        Tool("run_code", {"code": "// digits\nrows.push(1)"}),
        bash("git push a"),
        bash("git push b", "no\n[exit code: 1]"),
    ]
    page = show(LogBuilder("s").ask("Go.").reply(tools=tools).end())
    page.get_by_role("combobox", name="Search in").select_option("commands")
    hits = search(page, "git push")
    expect(hits.locator(".snippet")).to_have_text(["git push a", "git push b", "// digits rows.push(1)"])
    expect(hits.nth(1).locator(".badge")).to_have_text("exit 1")
    for command in "git push a", "git push b":
        page.keyboard.press("Enter")
        expect(page.locator(".hit[aria-current] .snippet")).to_have_text([command])
        expect(page.locator(".card[open] mark.current")).to_be_visible()
        expect(page.locator(".card:has(mark.current)")).to_contain_text(command)

    page.get_by_role("combobox", name="Search in").select_option("tools")
    expect(search(page, '"exit code"').locator(".hit-question")).to_have_text(["git push b"])


def test_a_phrase_across_cells_is_found_and_marked(show):
    page = show(LogBuilder("s").exchange("Show.", TABLE))
    search(page, '"Now\t1 min\t20"').click()
    expect(page.locator("table mark")).to_have_text(["Now", "1 min", "20"])


def test_the_hand_over_is_in_the_menu_and_in_health_of_a_log_beyond_repair(home, serve, visit, browser):
    if browser.browser_type.name == "firefox":
        pytest.skip("Firefox lets no test read the clipboard")
    log = LogBuilder("s").exchange("First?", "One.").exchange("Second?", "Two.").exchange("Third?", "Three.")
    frames = log.chunks()
    put(log, home, b"".join([*frames[:3], *frames[4:]]))
    page = visit(f"{serve(home).url}#/s")
    for opener in "More", "Health":
        page.evaluate("navigator.clipboard.writeText('')")
        page.locator("#session-head").get_by_role("button", name=opener).click()
        page.get_by_role("button", name="Copy hand-over").click()
        expect(page.get_by_role("button", name="Copied")).to_be_visible()
        assert "## The last reply\n\n```text\nThree.\n```" in page.evaluate("navigator.clipboard.readText()")
        page.keyboard.press("Escape")

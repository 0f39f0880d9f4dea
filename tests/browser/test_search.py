import threading

import pytest
from playwright.sync_api import expect

from lib.demo.builder import LogBuilder, Tool
from lib.search import Searcher

from ..support import simple_log


@pytest.fixture
def page(show):
    code = "```\n" + "filler\n" * 60 + "深处的饕餮\n```"
    log = (
        LogBuilder("old", time=1000)
        .title("Older")
        .ask("q")
        .reply("", "一只饕餮", [Tool("bash", {"command": "a"}), Tool("bash", {"command": "b"}, "x\n" * 50 + "饕餮")])
    )
    log.reply(f"先说**饕**餮，再说饕餮。\n\n{code}\n\n[link](https://example.com/hidden)").end()
    return show(simple_log().title("Newer").exchange("饕餮?", "a"), log)


def search(page, text):
    page.get_by_label("Search", exact=True).fill(text)


def test_a_result_lands_on_the_match_and_steps_into_a_folded_block(page):
    search(page, "餮")
    expect(page.locator(".hit-group h3")).to_have_text(["Newer", "Older"])
    expect(page.locator(".search-status")).to_have_text("2 results")
    expect(page.locator(".hit mark").first).to_have_text("餮")
    page.locator(".hit").last.click()
    expect(page.locator("#find")).to_contain_text("1 of 3")
    page.get_by_label("Previous match").click()
    expect(page.locator(".block.whole mark.current")).to_be_in_viewport()
    page.get_by_label("Sessions to search").select_option("session")
    expect(page.locator(".hit-group h3")).to_have_text(["Older"])


@pytest.mark.parametrize(
    ("text", "scope", "holder"),
    [("饕餮", "reasoning", ".reasoning"), ("饕餮", "tools", ".card[data-call='2']"), ("com/hidden", "a", ".source")],
)
def test_what_holds_the_match_is_unfolded(page, text, scope, holder):
    page.get_by_label("Search in").select_option(scope)
    search(page, text)
    page.locator(".hit").click()
    expect(page.locator(f"{holder} mark.current")).to_be_in_viewport()


def test_no_hits_offers_the_wider_scope(page):
    search(page, "一只")
    page.get_by_role("button", name="Search the reasoning").click()
    expect(page.locator(".hit")).to_have_count(1)


def test_it_waits_for_an_ime_drops_stale_replies_and_fills_in(page, browser, monkeypatch):
    if browser.browser_type.name != "chromium":
        pytest.skip("only Chromium can be told to compose text")
    asked, release, real = [], threading.Event(), Searcher.search

    def slow_and_partial(searcher, text, *args, **options):
        asked.append(text)
        if text == "answer":
            release.wait(60)
        results = real(searcher, text, *args, **options)
        if not release.is_set():
            results.complete, results.searched, results.sessions = False, 1240, 3000
        return results

    monkeypatch.setattr(Searcher, "search", slow_and_partial)
    with page.expect_request("**/api/search*"):
        search(page, "answer")
    page.get_by_label("Search", exact=True).select_text()
    ime = page.context.new_cdp_session(page)
    ime.send("Input.imeSetComposition", {"text": "taotie", "selectionStart": 6, "selectionEnd": 6})
    page.wait_for_timeout(400)
    ime.send("Input.insertText", {"text": "饕餮"})
    expect(page.locator(".search-status")).to_contain_text("1,240 of 3,000")
    release.set()
    expect(page.locator(".search-status")).to_have_text("2 results")
    assert set(asked) == {"answer", "饕餮"}


def test_enter_waits_for_the_results_which_then_keep_up_with_the_logs(home, page):
    search(page, "先说")
    page.keyboard.press("Enter")
    expect(page.locator("mark.current")).to_have_text("先说")
    LogBuilder("later").exchange("先说这个", "a").write(home)
    expect(page.locator(".hit")).to_have_count(2)
    page.locator(".session", has_text="Newer").click()
    expect(page.locator(".question-row").first).to_be_visible()

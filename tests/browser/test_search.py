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


def test_no_hits_says_how_many_the_other_scopes_have(page):
    search(page, "一只")
    expect(page.locator(".elsewhere button")).to_have_text(["Search the reasoning1", "Search everything1"])
    search(page, "nowhere")
    expect(page.locator(".elsewhere")).to_have_text("The other scopes have nothing either.")


def test_chips_narrow_without_a_query_and_survive_a_reload_and_back(show):
    failing = LogBuilder("failing", cwd="/code/shop").title("Failing").ask("Build it")
    failing.reply(tools=[Tool("bash", {"command": "ls"}), Tool("bash", {"command": "make"}, "[exit code: 2]")]).end()
    page = show(simple_log().title("Sound"), failing)

    def expect_the_search():
        expect(page.locator(".hit")).to_have_count(1)
        expect(page.locator(".hit .row-meta")).to_contain_text("bashexit 2Build it")
        expect(page.get_by_label("Search in")).to_have_value("commands")
        expect(page.get_by_label("Tool", exact=True)).to_have_value("bash")
        expect(page.get_by_role("button", name="Failed", exact=True)).to_have_attribute("aria-pressed", "true")

    page.get_by_role("button", name="Filters", exact=True).click()
    page.get_by_label("Search in").select_option("commands")
    page.get_by_label("Tool", exact=True).select_option("bash")
    expect(page.locator(".hit")).to_have_count(5)
    page.get_by_role("button", name="Failed", exact=True).click()
    expect_the_search()
    page.locator(".hit").click()
    expect(page.locator(".card[data-call='2'][open]")).to_be_in_viewport()
    page.get_by_role("link", name="Workflow").click()
    expect(page.locator(".tabs [aria-current]")).to_have_text("Workflow")
    page.reload()
    expect_the_search()
    page.locator(".session", has_text="Sound").click()
    expect(page.locator(".question-row:visible")).to_have_count(3)
    page.go_back()
    expect_the_search()
    expect(page.locator("#questions .filter:visible")).to_have_count(2)
    page.get_by_role("button", name="Filters", exact=True).click()
    page.get_by_label("Project").select_option(label="app")
    page.locator(".empty").get_by_role("button", name="Clear the filters").click()
    expect(page.locator(".question-row:visible")).to_have_count(1)


def test_dates_can_be_entered(page):
    search(page, "饕餮")
    expect(page.locator("#questions .filters")).to_be_hidden()
    page.get_by_role("button", name="Filters", exact=True).click()
    page.get_by_label("Time", exact=True).select_option(label="Between dates")
    page.get_by_label("From", exact=True).fill("2020-01-01")
    expect(page.locator(".hit-group h3")).to_have_text(["Newer"])
    page.get_by_label("To", exact=True).fill("2019-01-01")
    expect(page.locator("#questions .callout")).to_have_text("The first date lies after the second.")


def test_every_hit_can_be_reached(show):
    log = LogBuilder("s")
    for number in range(1, 451):
        log.exchange(f"word {number}", "a")
    page = show(log)
    search(page, "word")
    expect(page.locator(".search-status")).to_have_text("450 results")
    page.wait_for_function(
        """() => {
          const scroller = document.querySelector("#questions .pane-scroll:not([hidden])");
          scroller.scrollTop = scroller.scrollHeight;
          return scroller.textContent.includes("word 450");
        }"""
    )
    expect(page.locator(".more-hits")).to_have_count(0)


def test_an_open_search_of_output_keeps_up_and_is_tried_again_while_the_server_is_away(home, serve, visit):
    log = simple_log()
    log.write(home)
    viewer = serve(home)
    page = visit(f"{viewer.url}#/s?s.q=fresh&s.scope=tools")
    expect(page.locator(".search-status")).to_have_text("0 results")
    log.ask("More").reply(tools=[Tool("bash", {"command": "cat"}, "fresh output")]).write(home)
    expect(page.locator(".hit")).to_have_count(1)
    page.route("**/api/**", lambda route: route.abort())
    search(page, "echo")
    expect(page.locator("#questions .callout")).to_contain_text("being tried again")
    page.unroute("**/api/**")
    expect(page.locator(".hit")).to_have_count(3)
    expect(page.locator("#questions .callout")).to_have_count(0)

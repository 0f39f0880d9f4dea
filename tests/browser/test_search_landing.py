"""From a hit to its match, in both modes."""

import pytest
from playwright.sync_api import expect

from lib.demo.builder import LogBuilder, Tool, text_block

from .reading import both_modes, switch_to, with_token


def open_first_hit(page, text, scope="all"):
    page.get_by_label("Search in").select_option(scope)
    page.get_by_label("Search", exact=True).fill(text)
    page.get_by_label("Search", exact=True).press("Enter")


def expect_match(page, text, holder="#reader"):
    marks = page.locator(f"{holder} mark.current")
    expect(marks.first).to_be_in_viewport()
    page.wait_for_function(
        "text => [...document.querySelectorAll('mark.current')].map((mark) => mark.textContent).join('') === text",
        arg=text,
    )


def varied_log():
    file = {"type": "file", "attachment": {"name": "times.csv"}}
    log = LogBuilder("s").title("Quince").exchange("First", "a").ask([text_block("Look"), file])
    log.say("Obey the almanac.", "agent-instructions")
    log.say("Only **mugs** are left.", "agent-message")
    tools = [
        Tool("bash", {"command": "ls"}, "pytest\n\x1b[91merror\x1b[0m\x1b[90m TS2322"),
        Tool("bash", {"command": "pytest"}, '{"city": "\\u5317\\u4eac", "at": "C:\\\\Users"}'),
    ]
    log.reply(
        "见[文档](https://a.example/x)了解 re\u0301sume\u0301", "See [it](https://b.example/y) and $\\zeta$.", tools
    )
    return log.end("error", error={"message": "Insufficient Balance"}).compact("所有**请求**都返回", 3, 3)


@both_modes
def test_every_kind_of_hit_opens_on_its_match(show, mode):
    page = switch_to(show(varied_log()), mode)
    for text, scope, marked, holder in [
        ("见文档了解", "all", "见文档了解", ".reply"),
        ("résumé", "all", "re\u0301sume\u0301", ".reply"),
        ("b.example", "reasoning", "b.example", ".source"),
        ("zeta", "reasoning", "zeta", ".source"),
        ('"error TS2322"', "tools", "error TS2322", ".card[data-call='1']"),
        ("北京", "tools", "\\u5317\\u4eac", ".card[data-call='2']"),
        ("c:\\users", "tools", "C:\\\\Users", ".card[data-call='2']"),
        ("pytest", "commands", "pytest", ".card[data-call='2']"),
        ("times.csv", "everything", "times.csv", ".question"),
        ('"only mugs"', "everything", "Only mugs", ".message"),
        ("balance", "everything", "Balance", ".callout"),
        ("请求都", "everything", "请求都", ".compaction"),
        ("quince", "everything", "Quince", "h1"),
        ("almanac", "everything", "almanac", ".context"),
    ]:
        open_first_hit(page, text, scope)
        expect_match(page, marked, holder)
        expect(page.locator("#find")).to_contain_text("1 of 1")


def test_the_source_shows_for_one_hit_only(show):
    page = show(varied_log())
    open_first_hit(page, "a.example")
    expect_match(page, "a.example", ".source")
    open_first_hit(page, "了解")
    expect_match(page, "了解", ".prose")
    expect(page.locator(".source:visible")).to_have_count(0)


@both_modes
def test_words_that_stand_together_are_preferred_and_the_address_names_the_match(show, visit, mode):
    answer = "\n\n".join(
        [f"A retry, number {n}, {'and so on ' * 9}" for n in range(20)] + ["The retry limit.", "retry"]
    )
    page = switch_to(show(LogBuilder("s").exchange("q", answer)), mode)
    open_first_hit(page, "retry limit")
    expect(page.locator("#find")).to_contain_text("21 of 23")
    page.get_by_label("Next match").click()
    expect(page.locator("#find")).to_contain_text("22 of 23")
    elsewhere = visit(with_token(page.url))
    expect(elsewhere.locator("#find")).to_contain_text("22 of 23")
    expect_match(elsewhere, "limit")


@both_modes
def test_matches_are_marked_in_every_card(show, mode):
    reads = [Tool("read", {"file_path": f"{n}.json"}, f"<{n}>") for n in range(1, 218)]
    page = switch_to(show(LogBuilder("s").ask("q").reply(tools=reads).end()), mode)
    open_first_hit(page, "210.json .json", "tools")
    expect_match(page, "210.json", ".card[data-call='210']")
    open_first_hit(page, ".json", "tools")
    expect_match(page, ".json", ".card[data-call='1']")
    page.get_by_label("Previous match").click()
    expect_match(page, ".json", ".card[data-call='217']")


def test_the_bar_says_when_a_text_has_too_many_matches_to_mark(show):
    page = show(LogBuilder("s").exchange("q", "ox, and so on. " * 1200 + "zebu " + "filler " * 9 + "ox zebu"))
    open_first_hit(page, "ox zebu")
    expect(page.locator("#find")).to_contain_text("1,000 of 1,000; more are unmarked")


@pytest.mark.parametrize("questions", [1, 3])
def test_enter_opens_the_first_result_even_if_its_question_is_open(show, questions):
    log = LogBuilder("s")
    for number in range(1, questions + 1):
        log.exchange("q", f"word{number}")
    page = show(log)
    box = page.get_by_label("Search", exact=True)
    box.fill("word")
    expect(page.locator(".hit")).to_have_count(questions)
    for number in range(1, questions + 1):
        box.press("Enter")
        expect(page.locator(".prose:has(mark.current)")).to_have_text(f"word{number}")

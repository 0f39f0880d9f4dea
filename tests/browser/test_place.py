"""The reader's place is kept."""

import pytest
from playwright.sync_api import expect

from lib.demo.builder import LogBuilder, Tool

from .reading import LONG, both_modes, chosen, expect_top, hold, switch_to, top_of, wait_for_polls

OUTPUT = "\n".join(f"line {number}" for number in range(60))


def open_first_card(page):
    if page.locator(".calls").count():
        page.locator(".calls > summary").click()
    page.locator(".card:not(.stand-in) > summary").first.click()
    expect(page.locator(".card[open] .card-body")).to_be_visible()


@both_modes
@pytest.mark.parametrize("said", ["short", LONG], ids=["short", "long"])
def test_the_card_being_read_stays_still_as_the_answer_grows(home, show, mode, said):
    log = LogBuilder("s").ask("q").reply(said, tools=[Tool("bash", {"command": "make"})])
    page = switch_to(show(log, live=True), mode)
    open_first_card(page)
    top = top_of(page.locator(".card"))
    log.reply("a new line\n\n" * 15 + "the last", tools=[Tool("bash", {"command": "again"})]).write(home)
    expect(page.locator(".card")).to_have_count(2)
    expect_top(page, ".card[open]", "make", top)


def test_the_next_question_does_not_replace_a_turn_with_an_open_card(home, show):
    log = LogBuilder("s").ask("first").reply(tools=[Tool("bash", {"command": "make"})])
    page = switch_to(show(log, live=True), "Answer")
    open_first_card(page)
    log.reply("Done.").end().exchange("second", "a").write(home)
    expect(page.locator(".answer")).to_have_text("Done.")
    expect(page.locator(".card[open]")).to_be_visible()
    expect(chosen(page)).to_have_text("1")


def test_closed_todos_and_changed_files_stay_closed(home, show):
    def work(name):
        todos = {"todos": [{"content": name, "status": "pending"}]}
        plan = Tool("todo_write", todos, during=[("todo/write", todos)])
        return [plan, Tool("write", {"file_path": name, "content": "x\n"})]

    log = LogBuilder("s").ask("q").reply(tools=work("a.py"))
    page = show(log, live=True)
    for section in ".todos", ".files":
        page.locator(f"{section} > summary").click()
    log.reply(tools=work("b.py")).write(home)
    expect(page.locator(".files > summary")).to_contain_text("2 files")
    expect(page.locator(".todos")).to_contain_text("b.py")
    expect(page.locator(".section[open]")).to_have_count(0)


def test_opening_the_calls_during_a_refresh_does_not_scroll_to_the_end(home, show):
    log = LogBuilder("s").ask("q").reply("short", tools=[Tool("bash", {"command": "make"})] * 50)
    page = show(log, live=True)
    expect(page.locator(".answer")).to_have_text("short")
    wait_for_polls(page, 3)  # the first poll refreshes too, and would wait for the calls that are held back
    release = hold(page, "**/calls")
    page.locator(".calls > summary").click()
    log.reply("more", tools=[Tool("bash", {"command": "last"})]).write(home)
    expect(page.locator(".answer")).to_contain_text("more")
    release()
    expect(page.locator(".card")).to_have_count(51)
    expect(page.locator("#reader")).to_have_js_property("scrollTop", 0)


@both_modes
def test_reload_back_and_another_language_return_to_the_same_place(show, mode):
    tools = [Tool("bash", {"command": f"make t{number}."}, OUTPUT) for number in range(40)]
    log = LogBuilder("s").exchange("first", LONG).ask("second").reply("line\n\n" * 9, tools=tools).reply("Done.").end()
    page = switch_to(show(log.exchange("third", LONG)), mode)
    page.keyboard.press("j")
    expect(page.locator(".question", has_text="second")).to_be_in_viewport()
    page.locator(".calls > summary, .run").click()
    card = page.locator(".card:not(.stand-in)", has_text="make t12.")
    card.locator("summary").first.click()
    card.get_by_role("button", name="Show all").click()
    card.evaluate("card => { card.scrollIntoView(); reader.scrollTop += 300 }")
    expect(chosen(page)).to_have_text("2")
    top = top_of(card)

    def leave_and_return(link):
        link.click()
        expect(page.locator(".card[open]")).not_to_be_in_viewport()
        page.go_back()

    for move in (
        page.reload,
        lambda: leave_and_return(page.locator(".question-row").first),
        lambda: leave_and_return(page.get_by_role("link", name="Events")),
    ):
        move()
        expect_top(page, ".card[open]:has(.whole)", "make t12.", top)
        expect(chosen(page)).to_have_text("2")
    page.get_by_role("button", name="中文").click()
    expect(page.locator("html")).to_have_attribute("lang", "zh-CN")
    expect_top(page, ".card[open]:has(.whole)", "make t12.", top)


@both_modes
@pytest.mark.parametrize("key", ["PageDown", "Space"])
def test_paging_keys_scroll_after_a_load_and_after_a_click_on_a_question(show, mode, key):
    page = switch_to(show(LogBuilder("s").exchange("first", LONG).exchange("second", f"again\n\n{LONG}")), mode)
    page.reload()
    expect(page.get_by_text("paragraph 0").first).to_be_in_viewport()
    page.evaluate("reader.addEventListener('scrollend', () => { window.hasScrolled = true })")
    page.keyboard.press(key)
    page.wait_for_function("() => window.hasScrolled && reader.scrollTop > 400")
    page.locator(".question-row").last.click()
    expect(page.get_by_text("again")).to_be_in_viewport()
    page.keyboard.press(key)
    expect(page.get_by_text("again")).not_to_be_in_viewport()

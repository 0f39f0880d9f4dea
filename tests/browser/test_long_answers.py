"""Reading a long answer: its remarks, and the arrow keys."""

from playwright.sync_api import expect

from lib.demo.builder import LogBuilder, Tool

from .reading import LONG, chosen, go


def with_remarks(count):
    log = LogBuilder("s").ask("q")
    for number in range(count):
        log.reply(f"remark {number}", tools=[Tool("bash", {"command": "ls"})])
    return log


def test_the_closing_reply_leads_and_a_search_opens_the_remarks(show):
    page = show(with_remarks(3).reply("The result.").end())
    expect(page.locator(".reply:visible")).to_have_text(["The result."])
    expect(page.locator(".remarks > summary")).to_have_text("3 remarks on the way")
    go(page, "#/s/2?find=remark+2")
    expect(page.locator("mark.current")).to_be_in_viewport()


def test_a_turn_without_a_closing_reply_leads_with_its_last_text(show):
    page = show(with_remarks(4).end("aborted"))
    expect(page.locator(".reply:visible")).to_have_text(["remark 3"])


def test_two_remarks_are_not_folded(show):
    page = show(with_remarks(2).reply("The result.").end())
    expect(page.locator(".reply:visible")).to_have_count(3)


def test_remarks_on_screen_stay_when_the_turn_ends(home, show):
    log = with_remarks(4)
    page = show(log, live=True)
    expect(page.locator(".reply:visible")).to_have_count(4)
    log.reply("The result.").end().write(home)
    expect(page.locator(".reply:visible")).to_have_count(5)


def test_an_arrow_scrolls_to_the_end_before_it_steps_and_a_step_back_returns(show):
    page = show(LogBuilder("s").exchange("one", LONG).exchange("two", "short"))
    page.locator(".question-row").first.click()
    expect(page.get_by_text("paragraph 79")).to_be_attached()
    page.keyboard.press("ArrowDown")
    page.wait_for_function("() => reader.scrollTop >= 30")
    expect(chosen(page)).to_have_text("1")
    page.keyboard.press("End")
    page.wait_for_function("() => reader.scrollHeight - reader.scrollTop - reader.clientHeight < 1")
    page.keyboard.press("ArrowDown")
    expect(page.locator(".answer")).to_have_text("short")
    page.keyboard.press("ArrowUp")
    expect(page.get_by_text("paragraph 79")).to_be_in_viewport()

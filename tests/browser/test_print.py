"""What is on paper. The page gets the events of printing, and is read as it is laid out for that."""

import pytest
from playwright.sync_api import expect

from lib.demo.builder import Tool, store_image, text_block
from lib.demo.report import bar_chart

from ..support import simple_log
from .reading import LONG, exported, hold, switch_to, top_of
from .test_long_answers import with_remarks


def on_paper(page):
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    page.emulate_media(media="print")
    text = page.locator("body").inner_text()
    page.emulate_media(media="screen")
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    return text


def press_print(page):
    page.evaluate("window.isPrinting = false; window.print = () => { isPrinting = true }; null")
    page.keyboard.press("Control+p")
    page.wait_for_function("() => isPrinting")


def test_the_key_prints_a_whole_session_in_order_and_keeps_the_place(home, show):
    log = simple_log(questions=150).ask([text_block("last"), store_image(home, bar_chart((60,)), "up.png")])
    log.reply(tools=[Tool("bash", {"command": f"step {number}"}) for number in range(5)]).reply("end").end()
    page = switch_to(show(log), "In order")
    page.evaluate("reader.scrollTop = 200")
    second = page.locator(".transcript:not(.printout) .question", has_text="question 2").first
    top = top_of(second)
    press_print(page)
    assert page.locator(".printout img").evaluate("image => image.naturalWidth") == 80
    lines = on_paper(page).splitlines()
    assert [line for line in lines if line.startswith("answer ")] == [f"answer {n}" for n in range(1, 151)]
    assert [line for line in lines if line.startswith("step ")] == [f"step {n}" for n in range(5)]
    assert not any("lacks" in line for line in lines)
    expect(page.locator(".printout")).to_have_count(0)
    assert top_of(second) == top


def test_a_print_by_the_browsers_menu_says_what_it_lacks(show):
    page = show(simple_log(questions=150))
    hold(page, "**/api/turn/s/*/items")
    page.route("**/api/turn/s/2/items", lambda route: route.continue_())
    switch_to(page, "In order")
    expect(page.locator(".transcript .reply")).to_have_text(["answer 1"])
    text = on_paper(page)
    assert "lacks 149 of the session’s 150 questions" in text
    assert text.index("answer 1") < text.index("Questions 2–150 are not printed.")


def test_a_question_that_cannot_be_fetched_is_named_on_paper(show):
    page = show(simple_log())
    page.route("**/api/turn/s/13/items", lambda route: route.abort())
    press_print(switch_to(page, "In order"))
    text = on_paper(page)
    assert text.index("answer 1") < text.index("Question 2 is not printed.") < text.index("answer 3")


@pytest.mark.parametrize("where", ["page", "export"])
def test_folded_remarks_are_printed(home, show, serve, visit, tmp_path, where):
    page = show(with_remarks(4).reply("The result.").end())
    if where == "export":
        page = visit(exported(serve(home), tmp_path, tools=0, reasoning=0))
    expect(page.get_by_text("remark 3")).to_be_hidden()
    expect(page.get_by_text("The result.")).to_be_visible()
    assert "remark 3" in on_paper(page)
    expect(page.get_by_text("remark 3")).to_be_hidden()


def test_a_long_list_prints_all_its_rows(show):
    page = show(simple_log(questions=25).exchange("last", LONG), at="/events")
    expect(page.locator(".event").first).to_be_visible()
    assert page.locator(".event", has_text="turn/end").count() < 26
    assert on_paper(page).count("turn/end") == 26

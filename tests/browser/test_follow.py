import shutil

import pytest
from playwright.sync_api import expect

from lib.demo.builder import LogBuilder, Tool

from ..support import Viewer, rows_of, simple_log
from .reading import both_modes, switch_to, wait_for_polls

LONG = "\n\n".join(f"paragraph {number}" for number in range(80))


def test_new_sessions_questions_and_text_appear_for_a_reader_at_the_end(home, show):
    log = LogBuilder("s", version=0).ask("first").attempt("a growing")
    page = show(log, live=True)
    expect(page.locator(".answer")).to_have_text("a growing")
    expect(page.locator(".session .dot")).to_be_visible()
    log.attempt(" answer").write(home)
    expect(page.locator(".answer")).to_have_text("a growing answer")
    log.reply("whole").end().ask("second").reply(LONG).write(home)
    expect(page.get_by_text("paragraph 79")).to_be_in_viewport()
    simple_log("other").title("Brand new").write(home)
    expect(page.locator("#sessions")).to_contain_text("Brand new")


def test_scroll_selection_focus_and_open_cards_survive(home, show):
    slow = Tool("bash", {"command": "slow"}, None, call_id="c")
    log = LogBuilder("s").ask("q").reply(LONG, tools=[Tool("bash", {"command": "quick"}), slow])
    page = show(log, live=True)
    page.locator(".calls > summary").click()
    for card in 0, 1:
        page.locator(".card > summary").nth(card).click()
    page.evaluate(
        "reader.scrollTop = 500; getSelection().selectAllChildren(document.querySelectorAll('.answer p')[20])"
    )
    log.result(Tool("bash", {}, "at last"), "c", rows_of(log, "tool/call")[1]["seq"]).end_step().reply("more").end()
    log.exchange("next", "a").write(home)
    expect(page.locator(".question-row")).to_have_count(2)
    expect(page.locator(".card[open]")).to_contain_text(["quick", "at last"])
    expect(page.locator(".card > summary").nth(1)).to_be_focused()
    assert page.evaluate("[Math.abs(reader.scrollTop - 500) < 40, String(getSelection()).trim()]") == [
        True,
        "paragraph 20",
    ]


def test_the_switch_and_a_hidden_tab_stop_the_following(home, show):
    log = simple_log(questions=1)
    page = show(log, live=True)
    hide = "hidden => { Object.defineProperty(document, 'hidden', { value: hidden, configurable: true }); "
    hide += "document.dispatchEvent(new Event('visibilitychange')) }"
    for count, rest in enumerate(
        [lambda on: page.get_by_role("switch").set_checked(not on), lambda on: page.evaluate(hide, on)], 1
    ):
        expect(page.locator(".question-row")).to_have_count(count)
        rest(True)
        page.wait_for_timeout(1000)
        log.exchange("more", "a").write(home)
        page.wait_for_timeout(1000)
        assert page.locator(".question-row").count() == count
        rest(False)
    expect(page.locator(".question-row")).to_have_count(3)


def test_a_log_that_shrinks_is_migrated_or_deleted(home, show):
    page = show(simple_log(version=0))
    page.locator(".question-row").nth(1).click()
    simple_log(version=0, questions=2).write(home)
    expect(page.locator(".question-row")).to_have_count(2)
    path = LogBuilder("s").exchange("migrated", "anew").write(home)
    expect(page.locator(".question-row")).to_contain_text(["migrated"])
    page.locator(".question-row").click()
    expect(page.locator(".answer")).to_have_text("anew")
    shutil.rmtree(path.parent)
    expect(page.get_by_text("This session is not here")).to_be_visible()
    expect(page.locator(".session")).to_have_count(0)


def test_ten_tabs_all_follow(home, show):
    log = simple_log(questions=1)
    first = show(log, live=True)
    tabs = [first, *(first.context.new_page() for _ in range(9))]
    for tab in tabs[1:]:
        tab.goto(first.url)
    log.exchange("more", "a").write(home)
    for tab in tabs:
        expect(tab.locator(".question-row")).to_have_count(2)


def test_a_stopped_server_gives_a_notice_and_then_reconnects(home, serve, visit):
    log = simple_log(questions=1)
    log.write(home)
    first = Viewer(home)
    page = visit(first.url + "#/s")
    expect(page.locator(".answer")).to_have_text("answer 1")
    first.close()
    page.context.set_offline(True)  # a server on a thread cannot drop its open connections as a process would
    expect(page.locator("#banner")).to_contain_text("has stopped")
    expect(page.locator(".answer")).to_have_text("answer 1")
    log.exchange("meanwhile", "a").write(home)
    serve(home, port=first.port)
    page.context.set_offline(False)
    expect(page.locator(".question-row")).to_have_count(2)
    expect(page.locator("#banner")).to_be_empty()


@both_modes
def test_following_goes_on_after_the_reasoning_is_opened_until_the_reader_scrolls(home, show, mode):
    log = LogBuilder("s").ask("q").reply("", LONG, [Tool("bash", {})])
    page = switch_to(show(log, live=True), mode)
    page.locator(".reasoning > summary, .thinking > summary").click()
    expect(page.get_by_text("paragraph 79", exact=True)).to_be_attached()
    log.reply("Found it.", "next thought", [Tool("bash", {})]).write(home)
    expect(page.get_by_text("Found it.")).to_be_in_viewport()
    page.evaluate("reader.scrollTop = 0")
    wait_for_polls(page, 1)
    log.reply("Done.").end().write(home)
    expect(page.locator("#session-head .badge")).to_have_count(0)
    wait_for_polls(page, 2)
    assert page.evaluate("reader.scrollTop") == 0


@pytest.mark.parametrize("ending", ["reply", "failure", "approval"])
def test_a_reader_at_the_end_of_the_cards_is_shown_what_appears_above_them(home, show, ending):
    log = LogBuilder("s").ask("q").reply("Looking.", tools=[Tool("bash", {"command": f"try {n}"}) for n in range(50)])
    page = show(log, live=True)
    page.locator(".calls > summary").click()
    expect(page.locator(".card")).to_have_count(50)
    page.evaluate("reader.scrollTop = reader.scrollHeight")
    log.reply("Still looking.", tools=[Tool("bash", {"command": "once more"})]).write(home)
    expect(page.get_by_text("once more")).to_be_in_viewport()
    if ending == "reply":
        log.reply(f"{LONG}\n\nAt last.").end()
    elif ending == "failure":
        log.end("error", error={"message": "At last."})
    else:
        asked = ("approval/asked", {"callId": "$call", "reason": "At last."})
        log.reply(tools=[Tool("bash", {}, None, during=[asked])])
    log.write(home)
    wait_for_polls(page, 3)
    expect(page.get_by_text("At last.")).to_be_in_viewport()
    (log.end("aborted") if ending == "approval" else log).exchange("next", "Following still.").write(home)
    expect(page.locator(".answer")).to_have_text("Following still.")

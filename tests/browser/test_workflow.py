import re
import threading

from playwright.sync_api import expect

from lib.demo.builder import LogBuilder, Tool
from lib.dsh import Session

from ..support import rows_of, simple_log
from .samples import many_calls


def test_a_failed_turn(demo, visit):
    page = visit(demo.url + "#/session-c55e20b7-upgrade")
    page.get_by_role("link", name="Its turn").click()
    expect(page.locator("a.turn-row .state")).to_have_text("failed")
    page.locator(".timeline rect.failed").first.click()
    expect(page.locator(".response .attempts li")).to_contain_text(["busy", "Insufficient Balance"])
    expect(page.locator(".request")).to_contain_text("no request header")
    page.get_by_role("link", name="Question 1").click()
    expect(page.locator(".question")).to_contain_text("Upgrade the TLS")


def test_what_was_sent_after_a_compaction(demo, visit):
    page = visit(demo.url + "#/session-3f9a1c52-limiter/workflow")
    expect(page.locator(".spent")).to_contain_text(re.compile("replies.*compaction.*subagents"))
    expect(page.locator(".measure.record")).to_have_count(2)
    page.locator(".prompt-chart g:has(line.compacted)").click()
    messages = page.locator(".step[open] .message > summary")
    expect(messages).to_contain_text(
        ["system", re.compile("compact-checkpoint.*new", re.DOTALL), "Write the changelog"]
    )
    expect(messages).to_have_count(3)
    page.get_by_text("Tool definitions").click()
    tree = page.locator(".step[open] .json-tree")
    expect(tree.locator(".json-key")).to_have_text(["bash", "read", "edit"])
    tree.get_by_text("bash").click()
    expect(tree).to_contain_text("Run a shell command.")


def test_a_running_tool_is_followed(home, show):
    log = LogBuilder("s").ask("q").reply(tools=[Tool("bash", {"command": "slow"}, None, call_id="c")])
    page = show(log, at="/workflow", live=True)
    page.locator(".step > summary").click()
    expect(page.locator(".step .tools .card")).to_have_attribute("data-status", "running")
    log.result(Tool("bash", {}), "c", rows_of(log, "tool/call")[0]["seq"]).end_step().reply("done").end().write(home)
    expect(page.locator(".step[open] .tools .card")).to_have_attribute("data-status", "ok")
    expect(page.locator(".step")).to_have_count(2)
    expect(page.locator("a.turn-row .state")).to_have_text("completed")


def test_the_217_call_turn(show):
    page = show(many_calls(), at="/workflow")
    expect(page.locator(".step > summary").first).to_contain_text("read ×217")
    page.get_by_role("button", name="Unfold all").click()
    expect(page.locator(".step .tools .card")).to_have_count(217)
    page.get_by_role("button", name="Fold all", exact=True).click()
    page.locator(".step > summary").last.click()
    page.get_by_role("button", name="Show 159 earlier messages").click()
    expect(page.locator(".step[open] .list-head")).to_contain_text("messages[219]218 new")


def test_a_turn_of_1000_steps_is_windowed(show):
    log = LogBuilder("s").ask("q")
    for _ in range(1000):
        log.reply(tools=[Tool("x", {})])
    page = show(log.end(), at=f"/workflow?step={rows_of(log, 'step/start')[899]['seq']}")
    expect(page.locator(".step[open] > summary")).to_contain_text("Step 900")
    expect(page.locator(".step[open] .request")).to_be_in_viewport()
    assert page.locator(".step").count() < 60


def test_events_from_a_notice_with_the_filter_and_the_slim_switch(show):
    log = simple_log(version=0, questions=1)
    log.event("plugin:a/b", {"secret": 7}, ignorable=True)
    page = show(log)
    page.get_by_role("link", name="See the events").click()
    page.locator(".event > summary").click()
    expect(page.locator(".json-tree")).to_contain_text("secret: 7")
    page.get_by_label("Filter by type").fill("")
    expect(page.locator(".events [role=status]")).to_contain_text(re.compile(r"kB of .* saved|B of .* saved"))
    page.get_by_role("switch", name="Slim").uncheck()
    expect(page.locator(".event")).to_have_count(len(log.rows) - 1)


def test_addresses_and_keys_stay_in_the_workflow(show):
    log = simple_log()
    page = show(log, at=f"/workflow/0?m={rows_of(log, 'user/message')[1]['data']['id']}")
    expect(page.locator(".chain h2")).to_have_text("Turn 2")
    page.keyboard.press("j")
    expect(page.locator(".chain h2")).to_have_text("Turn 3")
    page.evaluate("location.hash = '#/s/workflow/9999'")
    expect(page.get_by_text("no such turn")).to_be_visible()


def test_a_log_that_grows_does_not_cancel_a_click(home, show, monkeypatch):
    log, release, turn = simple_log(), threading.Event(), Session.turn
    page = show(log, at="/workflow", live=True)
    expect(page.locator(".chain h2")).to_have_text("Turn 3")
    monkeypatch.setattr(Session, "turn", lambda *args: (release.wait(60), turn(*args))[1])
    page.locator("a.turn-row").first.click()
    log.exchange("more", "a").write(home)
    expect(page.locator(".question-row")).to_have_count(4)
    release.set()
    expect(page.locator("a.turn-row")).to_have_count(4)
    expect(page.locator(".chain h2")).to_have_text("Turn 1")

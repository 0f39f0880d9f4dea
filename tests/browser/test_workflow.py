import re
import threading

from playwright.sync_api import expect

from lib.demo.builder import LogBuilder, Tool
from lib.dsh import Session

from ..health.test_salvage import without_frame
from ..replies.test_explain import prune
from ..support import BUSY, make_recent, put, rows_of, simple_log
from .reading import wait_for_polls
from .samples import many_calls


def test_a_failed_turn(demo, visit):
    page = visit(demo.url + "#/session-c55e20b7-upgrade")
    page.get_by_role("link", name="Its turn").click()
    expect(page.locator("a.turn-row .state")).to_have_text("failed")
    page.locator(".timeline rect.failed").first.click()
    expect(page.locator(".response .attempts li")).to_contain_text(["busy", "Insufficient Balance"])
    expect(page.locator(".request")).to_contain_text("Upgrade the TLS")
    page.get_by_role("link", name="Question 1").click()
    expect(page.locator(".question")).to_contain_text("Upgrade the TLS")


def test_a_request_without_a_header_says_so(show):
    page = show(LogBuilder("s").exchange("Why?", "Because."), at="/workflow")
    page.get_by_text("Step 1", exact=True).click()
    expect(page.locator(".request")).to_contain_text("no request header")


def test_what_was_sent_after_a_compaction(demo, visit):
    page = visit(demo.url + "#/session-3f9a1c52-limiter/workflow")
    expect(page.locator(".summary dt")).to_have_text(["Total time", "Tokens", "Cost"])
    page.locator(".summary summary").click()
    expect(page.locator(".spent")).to_contain_text(re.compile("replies.*compaction.*subagents"))
    expect(page.locator(".measure.record")).to_have_count(2)
    page.locator(".prompt-chart g:has(line.compacted)").click()
    messages = page.locator(".step[open] .sent > summary")
    expect(messages).to_contain_text(
        ["system", re.compile("compact-checkpoint.*new", re.DOTALL), "Write the changelog"]
    )
    expect(messages).to_have_count(3)
    page.locator(".request").get_by_text("Tool definitions").click()
    tree = page.locator(".step[open] .json-tree").first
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
    expect(page.locator("a.turn-row .state")).to_have_text("")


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
    wait_for_polls(page, 3)  # the first poll refreshes too, and would wait for the turn that is held back
    monkeypatch.setattr(Session, "turn", lambda *args: (release.wait(60), turn(*args))[1])
    page.locator("a.turn-row").first.click()
    log.exchange("more", "a").write(home)
    expect(page.locator(".question-row")).to_have_count(4)
    release.set()
    expect(page.locator("a.turn-row")).to_have_count(4)
    expect(page.locator(".chain h2")).to_have_text("Turn 1")


def test_a_turn_opens_with_its_findings_which_lead_to_their_steps(show):
    log = LogBuilder("s").ask("q")
    failing = Tool("bash", {"command": "make <b>all</b>"}, "no\n[exit code: 2]")
    for _ in range(7):
        log.reply(tools=[failing], usage={"inputTokens": 180_000, "cacheReadTokens": 0})
    page = show(log.end(), at="/workflow")
    headlines = page.locator(".turn-findings .sentence")
    expect(headlines).to_contain_text(["lost 6 times, and 1.1M tokens", "failed 7 times:bash make <b>all</b>"])
    expect(page.locator(".step .badge.warn")).to_have_text(["Cache miss"] * 6)
    expect(page.locator(".step > summary", has_text="deepseek-flash")).to_have_count(1)
    expect(page.locator(".workflow")).not_to_contain_text("completed")
    page.get_by_role("button", name="3 more").click()
    page.locator("[data-kind=cache_misses]").get_by_role("link", name="Step 7").click()
    expect(page.locator(".step[open] > summary")).to_contain_text("Step 7")
    expect(page.locator(".step[open] .context-size")).to_contain_text(re.compile("180K tokens.*estimated"))
    expect(page.locator(".step[open] .tools .card-time").first).to_have_text("≈5 tok")


def test_an_opened_step_is_in_the_address(show):
    page = show(simple_log(), at="/workflow")
    page.locator(".step > summary").last.click()
    expect(page).to_have_url(re.compile(r"step=\d+"))
    page.reload()
    expect(page.locator(".step[open] > summary")).to_contain_text("Step 2")
    page.locator(".step[open] > summary").click()
    expect(page).not_to_have_url(re.compile("step="))


def test_a_compaction_between_turns_opens_its_request(demo, visit):
    page = visit(demo.url + "#/session-3f9a1c52-limiter/workflow")
    page.get_by_role("link", name="Compaction between turns").click()
    expect(page.locator(".step[open] .request")).to_contain_text("summed up")
    expect(page.locator(".step[open] .response")).to_contain_text("The refill is capped")
    expect(page.locator(".step[open] .context-size")).to_contain_text("of 128K tokens")


def test_earlier_messages_add_up_and_a_new_summary_stays_in_view(show):
    log = LogBuilder("s").start_turn()
    first = log.say("q")
    log.say([{"type": "file", "attachment": {"name": "报告.pdf"}}])
    log.reply(tools=[Tool("x", {})] * 500).compact("All is well.", first, first).reply("done").end()
    page = show(log, at=f"/workflow?step={rows_of(log, 'step/start')[1]['seq']}")
    rows, head = page.locator(".step[open] .sent"), page.locator(".step[open] .list-head")
    expect(rows.first.locator(".card-body")).to_contain_text("All is well.")
    for shown, hidden in (61, 442), (261, 242), (461, 42):
        expect(rows).to_have_count(shown)
        expect(head).to_contain_text("502 new")
        page.get_by_role("button", name=f"Show {hidden} earlier messages").click()
    expect(rows).to_have_count(503)
    expect(rows.nth(1)).to_contain_text("[file] 报告.pdf")


def test_in_a_long_session_the_mark_stands_at_the_call_after_the_compaction(show):
    log = LogBuilder("s").start_turn()
    first = log.say("q")
    for _ in range(301):
        log.reply("a")
    page = show(log.compact("short", first, first).reply("b").reply("c").end(), at="/workflow")
    expect(page.locator(".prompt-chart g:has(line.compacted) title")).to_contain_text("Step 302")
    expect(page.locator(".prompt-chart g:has(rect.compaction) title")).to_contain_text("Compaction")


def test_the_call_after_a_pruning_has_a_mark(show):
    log = LogBuilder("s").ask("q").reply(tools=[Tool("bash", {"command": "cat big"}, "long")]).reply("a")
    prune(log, rows_of(log, "tool/result")[0])
    page = show(log.reply("b").reply("c").end(), at="/workflow")
    expect(page.locator(".prompt-chart g:has(line.pruned) title")).to_contain_text("Step 3")
    expect(page.locator(".chain").get_by_text("After pruning")).to_have_count(1)


def test_the_table_of_turns_does_not_catch_the_wheel(show):
    page = show(simple_log(questions=40), at="/workflow", height=700)
    expect(page.locator("a.turn-row .number")).to_have_text([str(number) for number in range(31, 41)])
    page.locator("a.turn-row").first.hover()
    page.mouse.wheel(0, 200)
    page.wait_for_function("() => document.getElementById('reader').scrollTop > 100")
    page.get_by_role("button", name="Show all 40 turns").click()
    page.get_by_role("link", name=re.compile(r"^3 question 3 ")).click()
    expect(page.locator(".chain h2")).to_be_in_viewport()
    expect(page.locator("a.turn-row")).to_have_count(10)


def test_followed_events_come_out_as_after_a_reload(home, show):
    log = LogBuilder("s", version=0).ask("q").attempt("lost", BUSY, retry=1).reply("the answer " * 30).end()
    rows = make_recent(log).rows
    message = rows.index(rows_of(log, "assistant/message")[0])
    batches = [rows[:1], rows[1 : message - 3], rows[message - 3 : message], rows[message:]]
    log.batches = batches[:2]
    page = show(log, at="/events", live=True)
    status = page.locator(".events [role=status]")
    expect(status).to_contain_text(f"{message - 4} events")
    log.batches = batches[:3]
    log.write(home)
    expect(status).to_contain_text(f"{message - 1} events")
    log.batches = batches
    log.write(home)
    expect(page.locator(".event").last).to_contain_text("turn/end")
    followed = status.inner_text(), page.locator(".event").all_inner_texts()
    page.reload()
    expect(page.locator(".event").last).to_contain_text("turn/end")
    assert (status.inner_text(), page.locator(".event").all_inner_texts()) == followed


def test_the_events_totals_say_what_they_cover_and_a_failed_filter_leaves_no_rows(show):
    page = show(simple_log(questions=40), at="/events")
    expect(page.locator(".events [role=status]")).to_contain_text("300 events loaded so far")
    page.route("**/events?*", lambda route: route.abort())
    page.get_by_label("Filter by type").fill("TURN/END")
    expect(page.locator(".events .callout")).to_be_visible()
    expect(page.locator(".event")).to_have_count(0)
    page.unroute("**/events?*")
    page.get_by_role("button", name="Try again").click()
    expect(page.locator(".event")).to_have_count(40)


def test_lost_rows_are_marked_in_the_totals_at_their_turn_and_at_their_step(home, serve, visit):
    log = simple_log()
    put(log, home, without_frame(log, "echo 2"))
    page = visit(serve(home).url + "#/s/workflow")
    expect(page.locator(".summary")).to_contain_text("these figures may be too low")
    marked = page.locator("a.turn-row", has_text="rows lost")
    expect(marked).to_contain_text(["question 2"])
    expect(page.locator(".chain .notice")).to_have_count(0)
    marked.click()
    expect(page.locator(".chain .notice")).to_contain_text("A part of the log is missing")
    expect(page.locator(".step", has_text="rows lost").locator("strong")).to_have_text(["Step 1"])

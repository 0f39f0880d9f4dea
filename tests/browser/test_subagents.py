"""The table of a session's subagents, and subagents whose parent's log is missing."""

import re

from playwright.sync_api import expect

from lib.demo.builder import LogBuilder, Tool

from ..support import BUSY, make_recent, simple_log
from .reading import both_modes, switch_to
from .test_legibility import audit

ROWS = "a.subagent-row"


def subagent(sid, parent, task, *, order=0, **options):
    """A subagent that has been given its task."""
    log = LogBuilder(sid, parentSession=parent, origin="subagent", time=1_790_000_000_000 + order, **options)
    log.event("subagent/descriptor", {"version": 3, "mode": "continuable", "label": task})
    return log.ask(f"Please: {task}")


def finish(log, *, failed=False, tools=()):
    log.reply(f"Report of {log.id}", tools=tools, usage={"inputTokens": 1000, "outputTokens": 200})
    return log.end("error", error=BUSY) if failed else log.end()


def brood(parent, count):
    """Every seventh fails, from the first on."""
    return [finish(subagent(f"c{n}", parent, f"Task {n}", order=n), failed=n % 7 == 0) for n in range(count)]


def test_the_table_gives_each_subagent_and_the_total_and_leads_to_the_child(show):
    write = Tool("write", {"file_path": "a.py", "content": "a"}, milliseconds=60_000)
    page = show(
        simple_log(),
        finish(subagent("a", "s", "Write it", order=1), tools=[write]),
        finish(subagent("b", "s", "<b>Test</b> it", order=2), failed=True),
        finish(subagent("a1", "a", "Look it up", order=3)),
    )
    page.get_by_role("link", name="Subagents 3").click()
    expect(page).to_have_url(re.compile("#/s/subagents$"))
    rows = page.locator(ROWS)
    expect(rows.locator(".task .line")).to_have_text(["Write it", "Look it up", "<b>Test</b> it"])
    expect(rows.locator(".result")).to_have_text(["completed", "completed", "failed"])
    expect(rows.first.locator(".figure")).to_have_text(["1 min 1 s", "1.2K", "$0.0003", "1"])
    expect(rows.nth(1).locator(".task")).to_have_attribute("data-depth", "1")
    expect(page.locator(".total > span")).to_have_text(
        ["Total of all 3 subagents", "1 failed", "1 min 2 s", "3.6K", "$0.0008", "1"]
    )
    audit(page)
    rows.nth(2).click()
    expect(page.locator(".answer")).to_have_text("Report of b")
    expect(page.locator(".tabs a")).to_have_text(["Conversation", "Workflow", "Events"])


def test_a_session_without_subagents_says_so_at_that_address(show):
    page = show(simple_log(), at="/subagents")
    expect(page.locator("#reader")).to_have_text("This session has no subagents")


def test_the_failed_ones_are_one_click_away_and_have_an_address(show):
    page = show(simple_log(), *brood("s", 54), at="/subagents")
    expect(page.locator(".outcome-links a")).to_have_text(["All 54", "failed 8", "completed 46"])
    page.get_by_role("link", name="failed 8").click()
    failed = [f"Task {n}" for n in (0, 7, 14, 21, 28, 35, 42, 49)]
    expect(page.locator(f"{ROWS} .task")).to_have_text(failed)
    page.reload()
    expect(page.locator(f"{ROWS} .task")).to_have_text(failed)


def test_a_blocked_subagent_counts_as_failed_in_the_link_as_in_the_total(show):
    page = show(simple_log(), *brood("s", 2), subagent("b", "s", "Push", order=5).end("blocked"), at="/subagents")
    page.get_by_role("link", name="failed 2").click()
    expect(page.locator(f"{ROWS} .result")).to_have_text(["failed", "blocked"])
    expect(page.locator(".total .result")).to_have_text("2 failed")


def test_a_long_table_keeps_few_rows_and_back_and_reload_return_to_the_same_ones(show):
    page = show(simple_log(), *brood("s", 300), at="/subagents")
    expect(page.locator(".outcome-links a")).to_have_text(["All 300", "failed 43", "completed 257"])
    page.evaluate("reader.scrollTop = 7100")
    row = page.locator(ROWS, has_text="Task 200")
    expect(row).to_be_in_viewport()
    expect(page.locator(".total")).to_be_in_viewport()
    assert page.locator(ROWS).count() < 80
    row.click()
    expect(page.locator(".answer")).to_have_text("Report of c200")
    for move in page.go_back, page.reload:
        move()
        expect(row).to_be_in_viewport()
        expect(page.locator("#reader")).to_have_js_property("scrollTop", 7100)


def test_the_table_follows_the_children_while_the_parent_writes_nothing(home, show):
    child = subagent("a", "s", "Write it")
    page = show(simple_log(), child, at="/subagents", live=True)
    expect(page.locator(f"{ROWS} .result")).to_have_text(["running"])
    finish(child, failed=True).write(home)
    make_recent(subagent("b", "s", "Try again", order=1)).write(home)
    expect(page.locator(f"{ROWS} .result")).to_have_text(["failed", "running"])
    expect(page.locator(".tabs [aria-current]")).to_have_text("Subagents 2")


def test_subagents_of_a_missing_parent_share_a_row_that_opens_their_table(home, show):
    elsewhere = finish(subagent("far", "gone", "Far away", order=9, cwd="/code/worktree"))
    page = show(simple_log(), *brood("gone", 2), elsewhere, finish(subagent("x", "lost", "Alone")))
    expect(page.locator(".orphans")).to_have_count(2)
    expect(page.get_by_role("link", name="1 subagent whose parent is gone")).to_be_visible()
    group = page.get_by_role("link", name="3 subagents whose parent is gone")
    group.click()
    expect(page.locator("h1")).to_have_text("Subagents of a session that is gone")
    expect(group).to_have_attribute("aria-current", "page")
    expect(page.locator(f"{ROWS} .task")).to_have_text(["Task 0", "Task 1", "Far away"])

    page.locator(ROWS).first.click()
    expect(page.locator(".session[aria-current] .row-title")).to_have_text("Task 0")
    page.get_by_role("link", name="Subagent of a session that is gone").click()
    expect(page.locator(ROWS)).to_have_count(3)
    finish(subagent("new", "gone", "Late", order=10)).write(home)
    expect(page.locator(ROWS)).to_have_count(4)

    page.evaluate("location.hash = '#/gone'")
    page.get_by_role("link", name="See its subagents").click()
    expect(page.locator(ROWS)).to_have_count(4)


def test_a_subagent_that_is_its_own_ancestor_stays_reachable(show):
    page = show(*(finish(subagent(sid, parent, sid)) for sid, parent in (("a", "b"), ("b", "a"), ("c", "c"))))
    expect(page.locator(".session")).to_have_count(3)
    page.get_by_role("link", name="Subagents 1").click()
    expect(page.locator(f"{ROWS} .task")).to_have_text(["b"])


def test_the_tabs_and_the_table_fit_a_phone(show):
    page = show(simple_log(), *brood("s", 3), at="/subagents", width=320)
    expect(page.locator(ROWS)).to_have_count(3)
    for part in page.locator(f".session-bar :is(a, button), {ROWS} > span").all():
        expect(part).to_be_in_viewport(ratio=1)


def test_the_table_says_why_one_failed_and_sorts_by_a_column(show):
    slow = Tool("bash", {}, milliseconds=60_000)
    page = show(
        simple_log(), *brood("s", 2), finish(subagent("z", "s", "Slow", order=5), tools=[slow]), at="/subagents"
    )
    tasks = page.locator(f"{ROWS} .task")
    expect(page.locator(f"{ROWS} .reason")).to_have_text([BUSY["message"]])
    head = page.locator(".subagent-row.head")
    head.get_by_role("link", name="Task").click()
    expect(tasks).to_have_text(["Slow", "Task 0", "Task 1"])
    head.locator(".figure a").first.click()
    page.get_by_role("link", name="completed 2").click()
    page.reload()
    expect(tasks).to_have_text(["Slow", "Task 1"])
    head.locator("[aria-current]").click()
    expect(tasks).to_have_text(["Task 1", "Slow"])


@both_modes
def test_a_card_follows_its_child_and_says_why_it_failed(home, show, mode):
    start = Tool("subagent", {"description": "Count", "prompt": "Count."}, "started subagent a")
    child = subagent("a", "s", "Count")
    page = switch_to(
        show(LogBuilder("s").ask("q").reply(tools=[start]).reply("Started.").end(), child, live=True), mode
    )
    if mode == "Answer":
        page.locator(".calls > summary").click()
    card = page.locator(".card:not(.stand-in)")
    expect(card.locator("> summary .badge")).to_have_text(["running"])
    card.locator("> summary").click()
    child.reply("Halfway there.", tools=[Tool("bash", {})]).write(home)
    expect(card).to_contain_text("Halfway there.")
    child.end("error", error=BUSY).write(home)
    expect(card.locator("> summary .badge")).to_have_text(["subagent failed"])
    expect(card).to_have_attribute("data-status", "failed")
    expect(card.locator(".callout")).to_have_text(BUSY["message"])


def test_a_subagent_that_no_call_names_leads_to_what_ran_when_it_was_created(show):
    parent = simple_log().ask("Fan out").reply(tools=[Tool("bash", {}), Tool("fan_out", {}, milliseconds=60_000)])
    in_call = LogBuilder("a", parentSession="s", origin="subagent", time=parent.time - 30_000).exchange("one", "a")
    parent.reply("Done.").end().exchange("And again", "Done again.")
    in_none = LogBuilder("b", parentSession="s", origin="subagent", time=parent.time).exchange("two", "b")
    page = show(in_call, in_none, parent.exchange("Thanks", "Welcome."))
    page.get_by_role("link", name="Subagent of").click()
    expect(page.locator(".question")).to_have_text("Fan out")
    expect(page.locator("[data-targeted] .card-name")).to_have_text("fan_out")
    page.evaluate("location.hash = '#/b'")
    page.get_by_role("link", name="Subagent of").click()
    expect(page.locator(".question")).to_have_text("And again")
